package dev.aer1.postgres.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DriverSettingsTest {
  private static DriverSettings read(String url, String variable) {
    return DriverSettings.ofJdbcUrl(
        "jdbc:postgresql:" + url,
        Map.of(),
        name ->
            Optional.ofNullable(variable)
                .filter(one -> one.startsWith(name + "="))
                .map(one -> one.substring(name.length() + 1)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sslmode=verify-full      | PGSSLMODE=disable        | {sslmode=verify-full}
          ssl=true                 | PGSSLMODE=disable        | {ssl=true, sslmode=verify-full}
          ssl_Mode=verify-full     |                          | {sslmode=verify-full}
          sslmode=require          | PGSSLROOTCERT=ca.pem     | {sslmode=verify-ca, sslrootcert=ca.pem}
          targetServerType=primary | PGTARGETSESSIONATTRS=any | {targetServerType=primary}
          load_balance_hosts=random| PGUSER=me                | {loadBalanceHosts=true, user=me}
          sslsni=1&ofAPlugin=a+b   | PGHOST=other             | {ofAPlugin=a b}
          """)
  void translatesForTheDriverAndRanksTheUrlFirst(String query, String variable, String expected) {
    DriverSettings settings = read("//db/jobs?" + query, variable);

    assertThat(new TreeMap<>(settings.properties())).hasToString(expected);
    assertThat(settings.url()).isEqualTo("jdbc:postgresql://db/jobs");
  }

  @Test
  void givesPgportToEachHostWithoutAPort() {
    assertThat(read("//a,b:1,[::1]/jobs", "PGPORT=6432").url())
        .isEqualTo("jdbc:postgresql://a:6432,b:1,[::1]:6432/jobs");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          //db/jobs?host=hunter2                               |                     | host cannot
          //db/jobs?sslcrl=hunter2                             |                     | sslcrl cannot
          //db/jobs?ssl_min_protocol_version=TLSv1.3           |                     | only be: TLSv1.2
          //db/jobs?target_session_attrs=standby               |                     | only be: any
          //db/jobs?channel_binding=require&channelBinding=disable |                 | two values
          //db/jobs?sslrootcert=system&sslmode=require         |                     | needs sslmode
          //db/jobs?password=%hunter2                          |                     | %25
          //db/jobs                                            | PGHOSTADDR=hunter2  | PGHOSTADDR cannot
          //db/jobs                                            | PGSERVICE=hunter2   | PGSERVICE cannot
          //db/jobs                                            | PGREQUIRESSL=1      | PGREQUIRESSL cannot
          //db/jobs                                            | PGPORT=1/hunter2    | not one port
          jobs                                                 | PGHOST=hunter2      | must name a host
          """)
  void refusesWhatItCannotHonourWithoutQuotingIt(String url, String variable, String complaint) {
    assertThatThrownBy(() -> read(url, variable))
        .hasMessageContaining(complaint)
        .hasMessageNotContaining("unter2")
        .hasNoCause();
  }
}
