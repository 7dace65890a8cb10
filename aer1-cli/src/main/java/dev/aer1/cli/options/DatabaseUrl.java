package dev.aer1.cli.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.cli.shell.Failure;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A PostgreSQL URL, in libpq's form or JDBC's, split so that no message need quote it. Where an
 * unencoded password could be taken for another part, which a message might name, it is refused.
 */
public final class DatabaseUrl {
  private static final Pattern FORM =
      Pattern.compile(
          "(?<jdbc>jdbc:)?postgres(?:ql)?://(?:(?<user>[^:/?]*)(?::(?<password>[^/?]*))?@)?"
              + "(?<hosts>(?:(?:[\\w.-]++|\\[[0-9a-fA-F:.]++])(?::\\d{1,5})?,?)++)"
              + "/(?<name>[^/?@&=;:\\s]+)(?:\\?(?<query>.*))?");

  /** A URL up to its closing quote or else a space, unless it is the form that we show users. */
  private static final Pattern IN_TEXT =
      Pattern.compile("postgres(?:ql)?:/(?!/USER:PASSWORD@)(?:.*?(?='(?:[,.\\s]|$))|\\S*)");

  private final String text;
  private final String hosts;
  private final String name;
  private final Map<String, String> properties = new HashMap<>();

  public DatabaseUrl(String text) {
    this.text = text.strip();
    Matcher url = FORM.matcher(this.text);
    if (!url.matches()) {
      throw malformed();
    }
    hosts = url.group("hosts");
    name = url.group("name");
    for (String part : List.of("user", "password")) {
      if (url.group(part) != null) {
        put(part, url.group(part), false);
      }
    }
    String query = Objects.requireNonNullElse(url.group("query"), "");
    for (String parameter : query.split("&", -1)) {
      int equals = parameter.indexOf('=');
      if (equals > 0) {
        put(
            parameter.substring(0, equals),
            parameter.substring(equals + 1),
            url.group("jdbc") != null);
      } else if (!parameter.isEmpty()) {
        throw malformed();
      }
    }
  }

  /** Blanks the database URLs in a message, such as one that followed a mistyped option. */
  public static String hideIn(String message) {
    return IN_TEXT.matcher(message).replaceAll("postgresql://...");
  }

  /** Returns the JDBC URL of the host and the database alone. */
  public String address() {
    return "jdbc:postgresql://" + hosts + "/" + name;
  }

  /** Returns the user, the password and the driver's other settings. */
  public Map<String, String> properties() {
    return properties;
  }

  /**
   * Returns the whole URL, for a file of settings. Such files get shared, so it holds no secret.
   */
  String forSettings() {
    if (properties.keySet().stream()
        .anyMatch(key -> key.toLowerCase(Locale.ROOT).endsWith("password"))) {
      throw new Failure(
          "the database's URL holds a password, which would be written into the settings. Put it in ~/.pgpass instead.");
    }
    return text;
  }

  @Override
  public String toString() {
    return "the database " + name + " on " + hosts;
  }

  private void put(String key, String value, boolean plusIsSpace) {
    boolean stray = value.contains("password=") || (!key.equals("user") && value.contains("@"));
    if (stray && !key.endsWith("password")) {
      throw malformed();
    }
    try {
      properties.put(
          key, URLDecoder.decode(plusIsSpace ? value : value.replace("+", "%2B"), UTF_8));
    } catch (IllegalArgumentException quotesTheValue) {
      throw malformed();
    }
  }

  private static Failure malformed() {
    return new Failure(
        "the database's URL is not like postgresql://USER:PASSWORD@HOST:PORT/NAME"
            + ". In a password, write / ? & and % as %2F %3F %26 and %25.");
  }
}
