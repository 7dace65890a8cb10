package dev.aer1.springai.boot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.journal.store.JobLines.Version;
import dev.aer1.testing.PostgresServer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

class ConfiguredStoreTest {
  private static ConfiguredStore open(String url, String password) {
    Map<String, String> properties =
        Map.of(
            "aer1.postgres.url", url,
            "aer1.postgres.username", PostgresServer.USER,
            "aer1.postgres.password", password);
    return ConfiguredStore.open(
        new Binder(new MapConfigurationPropertySource(properties))
            .bind("aer1", Aer1Properties.class)
            .get());
  }

  @Test
  void worksThroughPgBouncerAndIgnoresNoSettingOfLibpq() throws Exception {
    try (PostgresServer server = PostgresServer.start()) {
      String url = server.newDatabaseBehindPgBouncer().replaceFirst("\\?.*", "");
      for (int start = 0; start < 5; start++) {
        try (ConfiguredStore configured = open(url, server.password())) {
          assertThat(configured.store().append("job", Version.EMPTY, List.of())).isPresent();
        }
      }

      assertThatThrownBy(() -> open(url + "?channel_binding=require", server.password()))
          .isInstanceOf(SettingException.class)
          .hasMessageFindingMatch("(?i)channel binding");
      assertThatThrownBy(() -> open(url + "?sslcrl=revoked.pem", server.password()))
          .hasMessageContaining("sslcrl cannot be honoured");
    }
  }
}
