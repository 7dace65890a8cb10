package dev.aer1.postgres.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What to give the JDBC driver so that it connects as the URL and libpq's variables ask. A setting
 * that it cannot honour is refused with an {@link IllegalArgumentException}, which quotes no value.
 */
public final class DriverSettings {
  private static final String SCHEME = "jdbc:postgresql:";
  private static final Pattern HOSTS = Pattern.compile("//([^/?]+)/[^/?]");

  private final Function<String, Optional<String>> environment;
  private final Map<String, String> properties = new HashMap<>();
  private final String url;

  /**
   * Takes a URL that has been split.
   *
   * @param address the JDBC URL of the hosts and the database
   * @param parameters the rest, by libpq's names or the driver's. They outrank the environment
   */
  public DriverSettings(
      String address,
      Map<String, String> parameters,
      Function<String, Optional<String>> environment) {
    this.environment = environment;
    this.url = withPorts(address);
    parameters.forEach(this::put);
    if (Set.of("", "true")
        .contains(properties.getOrDefault("ssl", "no").toLowerCase(Locale.ROOT))) {
      properties.putIfAbsent("sslmode", "verify-full"); // So that PGSSLMODE cannot weaken it.
    }
    for (LibpqSetting setting : LibpqSetting.ALL) {
      if (!setting.variable().isEmpty() && !properties.containsKey(setting.property())) {
        environment.apply(setting.variable()).ifPresent(v -> put(setting, setting.variable(), v));
      }
    }
    checkCertificatesAsLibpqDoes();
    if ("require".equals(properties.get("channelBinding"))) {
      // Some drivers that know the setting let a server evade it by asking for another method.
      properties.putIfAbsent("requireAuth", "scram-sha-256");
    }
    requireKnownToDriver();
  }

  /**
   * Takes a whole JDBC URL.
   *
   * @param defaults parameters that the URL's own outrank
   */
  public static DriverSettings ofJdbcUrl(
      String url, Map<String, String> defaults, Function<String, Optional<String>> environment) {
    String[] parts = url.strip().split("\\?", 2);
    Map<String, String> parameters = new HashMap<>(defaults);
    for (String parameter : parts.length == 1 ? new String[0] : parts[1].split("&", -1)) {
      String[] pair = parameter.split("=", 2);
      if (!pair[0].isEmpty()) {
        parameters.put(pair[0], pair.length == 1 ? "" : decode(pair[1]));
      }
    }
    // A driver that wraps PostgreSQL's may look for parameters of its own in the URL.
    String address = parts[0].startsWith(SCHEME) ? parts[0] : url.strip();
    return new DriverSettings(address, parameters, environment);
  }

  /** Returns the JDBC URL. */
  public String url() {
    return url;
  }

  /** Returns the properties to connect with. */
  public Map<String, String> properties() {
    return Map.copyOf(properties);
  }

  /**
   * Returns {@link #properties} with a limit on the time to connect and log in, as libpq's {@code
   * connect_timeout} is. The store sets its own limit on each statement.
   */
  public Map<String, String> propertiesWithTimeouts() {
    Map<String, String> all = new HashMap<>(properties);
    all.putIfAbsent("socketTimeout", all.computeIfAbsent("connectTimeout", unset -> "4"));
    return all;
  }

  private static String decode(String value) {
    try {
      return URLDecoder.decode(value, UTF_8);
    } catch (IllegalArgumentException quotesTheValue) {
      throw new IllegalArgumentException("the URL has a % that is not written as %25");
    }
  }

  private void put(String key, String value) {
    LibpqSetting.named(key)
        .ifPresentOrElse(setting -> put(setting, key, value), () -> properties.put(key, value));
  }

  private void put(LibpqSetting setting, String source, String value) {
    String word = setting.translate(source, value);
    if (!setting.property().isEmpty()) {
      String earlier = properties.put(setting.property(), word);
      if (earlier != null && !earlier.equals(word)) {
        throw new IllegalArgumentException("the URL gives " + setting.name() + " two values");
      }
    }
  }

  /** Gives the port of PGPORT to each host that has none. */
  private String withPorts(String address) {
    Matcher hosts = HOSTS.matcher(address);
    if (!hosts.find()) {
      for (String variable : List.of("PGHOST", "PGPORT", "PGDATABASE")) {
        if (environment.apply(variable).isPresent()) {
          throw new IllegalArgumentException(
              variable + " is set, so the URL must name a host and a database");
        }
      }
    }
    Optional<String> port = environment.apply("PGPORT");
    if (port.isEmpty()) {
      return address;
    }
    String all =
        Stream.of(hosts.group(1).split(","))
            .map(host -> host.matches(".*:\\d+") ? host : host + ":" + requirePort(port.get()))
            .collect(Collectors.joining(","));
    return address.substring(0, hosts.start(1)) + all + address.substring(hosts.end(1));
  }

  private static String requirePort(String port) {
    if (!port.matches("\\d{1,5}")) {
      throw new IllegalArgumentException("PGPORT is not one port. Give the ports in the URL.");
    }
    return port;
  }

  /** Under sslmode=require the driver would ignore the root certificate. */
  private void checkCertificatesAsLibpqDoes() {
    if (properties.remove("sslrootcert", "system")) {
      if (!properties.computeIfAbsent("sslmode", unset -> "verify-full").equals("verify-full")) {
        throw new IllegalArgumentException("sslrootcert=system needs sslmode=verify-full");
      }
      properties.putIfAbsent("sslfactory", "org.postgresql.ssl.DefaultJavaSSLFactory");
    } else if (properties.containsKey("sslrootcert")) {
      properties.replace("sslmode", "require", "verify-ca");
    }
  }

  /** An older driver would ignore what a later one honours. */
  private void requireKnownToDriver() {
    Set<String> known;
    try {
      String any = SCHEME + "any";
      known =
          Stream.of(DriverManager.getDriver(any).getPropertyInfo(any, new Properties()))
              .map(property -> property.name)
              .collect(Collectors.toSet());
    } catch (SQLException e) {
      throw new IllegalArgumentException("there is no JDBC driver for PostgreSQL", e);
    }
    for (LibpqSetting setting : LibpqSetting.ALL) {
      String value = properties.get(setting.property());
      boolean demands = value != null && !Set.of("disable", "prefer", "postgres").contains(value);
      if (demands && !known.contains(setting.property())) {
        throw new IllegalArgumentException(
            setting.name() + " needs a later version of org.postgresql:postgresql");
      }
    }
  }
}
