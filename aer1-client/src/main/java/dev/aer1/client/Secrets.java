package dev.aer1.client;

import dev.aer1.client.internal.Http;
import dev.aer1.journal.Redaction;
import java.util.List;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** What must reach one server and no one else: its token, its key, or a share link. */
record Secrets(List<String> values) {
  private static final Pattern LOOPBACK = Pattern.compile("localhost|::1|127(\\.\\d{1,3}){3}");
  private static final Pattern LINK = Pattern.compile("(?i)(?:https?://|aer1s_)\\S+");
  private static final int LONGEST_READ = 4096;

  /** Goes by the name alone: what a resolver says of any other name can change. */
  static boolean isLoopback(HttpUrl url) {
    return LOOPBACK.matcher(url.host()).matches();
  }

  /** Reads a URL of the user's. It may hold a secret, so no message quotes it. */
  static HttpUrl parse(String text) {
    HttpUrl url = HttpUrl.parse(text.strip());
    if (url == null) {
      throw new IllegalArgumentException(
          "the URL is malformed, or does not begin with https:// or http://");
    } else if (!url.username().isEmpty()
        || !url.password().isEmpty()
        || url.queryParameterNames().contains(McpCalls.KEY)) {
      throw new IllegalArgumentException("a URL may not hold a user, a password or a key");
    }
    return url.newBuilder().fragment(null).build();
  }

  static String origin(HttpUrl url) {
    String root = url.newBuilder().encodedPath("/").query(null).build().toString();
    return root.substring(0, root.length() - 1);
  }

  void requireSafeAt(HttpUrl url) {
    if (!values.isEmpty() && !url.isHttps() && !isLoopback(url)) {
      throw new IllegalArgumentException(
          "a token, key or share link is not sent over plain HTTP to "
              + url.host()
              + "; use https://");
    }
  }

  /** Returns another party's text as a short line, without our secrets or any link. */
  String scrub(String text) {
    String clean = text;
    for (String value : values) {
      clean = clean.replace(value, "[REDACTED]");
    }
    clean = clean.substring(0, Math.min(clean.length(), LONGEST_READ));
    return Http.brief(Redaction.standard().apply(LINK.matcher(clean).replaceAll("[link]")));
  }

  @Override
  public String toString() {
    return "Secrets";
  }
}
