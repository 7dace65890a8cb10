package dev.aer1.postgres.internal;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A connection setting of libpq. The JDBC driver silently ignores most of these names and nearly
 * all of their variables.
 *
 * @param variable its environment variable, or empty
 * @param property the driver's name for it, or empty if the driver has nothing like it
 * @param values the driver's word for each value, or empty if they are the same. Without a
 *     property, the values that ask for what the driver does anyway
 */
record LibpqSetting(String name, String variable, String property, Map<String, String> values) {
  static final List<LibpqSetting> ALL =
      List.of(
          honoured("user", "PGUSER", "user"),
          honoured("password", "PGPASSWORD", "password"),
          honoured("options", "PGOPTIONS", "options"),
          honoured("application_name", "PGAPPNAME", "ApplicationName"),
          honoured("connect_timeout", "PGCONNECT_TIMEOUT", "connectTimeout"),
          honoured("sslmode", "PGSSLMODE", "sslmode"),
          honoured("sslrootcert", "PGSSLROOTCERT", "sslrootcert"),
          honoured("sslcert", "PGSSLCERT", "sslcert"),
          honoured("sslkey", "PGSSLKEY", "sslkey"),
          honoured("sslpassword", "", "sslpassword"),
          honoured("sslnegotiation", "PGSSLNEGOTIATION", "sslNegotiation"),
          honoured("channel_binding", "PGCHANNELBINDING", "channelBinding"),
          honoured("require_auth", "PGREQUIREAUTH", "requireAuth"),
          honoured("gssencmode", "PGGSSENCMODE", "gssEncMode"),
          honoured("gsslib", "PGGSSLIB", "gsslib"),
          honoured("krbsrvname", "PGKRBSRVNAME", "kerberosServerName"),
          new LibpqSetting(
              "target_session_attrs",
              "PGTARGETSESSIONATTRS",
              "targetServerType",
              Map.of(
                  "any", "any",
                  "read-write", "primary",
                  "primary", "primary",
                  "read-only", "secondary",
                  "prefer-standby", "preferSecondary")),
          new LibpqSetting(
              "load_balance_hosts",
              "PGLOADBALANCEHOSTS",
              "loadBalanceHosts",
              Map.of("disable", "false", "random", "true")),
          // The URL's own host, port and database outrank their variables, as in libpq.
          refused("host", ""),
          refused("port", ""),
          refused("dbname", ""),
          refused("hostaddr", "PGHOSTADDR"),
          refused("service", "PGSERVICE"),
          refused("passfile", ""), // The driver reads PGPASSFILE itself.
          refused("requirepeer", "PGREQUIREPEER"),
          refused("requiressl", "PGREQUIRESSL", "0"),
          refused("sslcrl", "PGSSLCRL"),
          refused("sslcrldir", "PGSSLCRLDIR"),
          refused("sslcertmode", "PGSSLCERTMODE", "allow"),
          refused("sslcompression", "PGSSLCOMPRESSION", "0"),
          refused("sslsni", "PGSSLSNI", "1"),
          refused("sslkeylogfile", ""),
          refused("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION", "TLSv1.2"),
          refused("ssl_max_protocol_version", "PGSSLMAXPROTOCOLVERSION", "TLSv1.3"),
          refused("min_protocol_version", "PGMINPROTOCOLVERSION", "3.0"),
          refused("max_protocol_version", "PGMAXPROTOCOLVERSION", "3.0", "3.2", "latest"),
          refused("gssdelegation", "PGGSSDELEGATION", "0"),
          refused("scram_client_key", ""),
          refused("scram_server_key", ""),
          refused("oauth_issuer", ""),
          refused("oauth_client_id", ""),
          refused("oauth_client_secret", ""),
          refused("oauth_scope", ""));

  private static LibpqSetting honoured(String name, String variable, String property) {
    return new LibpqSetting(name, variable, property, Map.of());
  }

  private static LibpqSetting refused(String name, String variable, String... harmless) {
    return new LibpqSetting(
        name, variable, "", Stream.of(harmless).collect(Collectors.toMap(v -> v, v -> v)));
  }

  /** Finds a setting by either name, also where a slip of case or underscores would hide it. */
  static Optional<LibpqSetting> named(String key) {
    return ALL.stream()
        .filter(setting -> same(key, setting.name) || same(key, setting.property))
        .findFirst();
  }

  /**
   * Returns the driver's word for a value.
   *
   * @param source the parameter or the variable that gave it
   */
  String translate(String source, String value) {
    if (!property.isEmpty() && (values.isEmpty() || source.equals(property))) {
      return value;
    }
    String word = values.get(value);
    if (word == null) {
      String allowed = String.join(", ", new TreeSet<>(values.keySet()));
      throw new IllegalArgumentException(
          source
              + " cannot be honoured by the JDBC driver. "
              + (values.isEmpty() ? "Remove it." : "It can only be: " + allowed + "."));
    }
    return word;
  }

  private static boolean same(String key, String name) {
    return key.replaceAll("[_-]", "").equalsIgnoreCase(name.replace("_", ""));
  }
}
