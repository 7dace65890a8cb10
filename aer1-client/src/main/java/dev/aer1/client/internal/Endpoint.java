package dev.aer1.client.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Locale;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;

/** A URL that the user named, and the only place that a request to it may reach. */
public final class Endpoint {
  public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(10);

  private final HttpUrl url;
  private final String name;
  private final Duration timeout;

  /** Takes a URL whose scheme is the plain one, or that with an {@code s}. */
  public Endpoint(String text, String plainScheme, String role, Duration timeout) {
    Dependencies.requireHttp();
    String given = text.strip();
    HttpUrl parsed =
        given.toLowerCase(Locale.ROOT).matches(plainScheme + "s?://.+")
            ? HttpUrl.parse("http" + given.substring(plainScheme.length()))
            : null;
    if (parsed == null) {
      // It may hold a password, so it is not quoted.
      throw new IllegalArgumentException(
          role + " needs a URL that begins with " + plainScheme + "s:// or " + plainScheme + "://");
    }
    url = parsed;
    String bare =
        url.newBuilder().username("").password("").query(null).fragment(null).build().toString();
    name = plainScheme + bare.substring("http".length()).replaceFirst("/$", "");
    this.timeout = Http.requirePositive("the timeout", timeout);
  }

  /** Returns the URL without the parts that may be secrets, for files, logs and reports. */
  public String name() {
    return name;
  }

  public Duration timeout() {
    return timeout;
  }

  public OkHttpClient.Builder client() {
    return Http.client(timeout);
  }

  /** Begins a request to a path below the URL. */
  public Request.Builder request(String path) {
    return request().url(url.newBuilder().addPathSegments(path).build());
  }

  public Request.Builder request() {
    Request.Builder request = new Request.Builder().url(url);
    return url.username().isEmpty()
        ? request
        : request.header("Authorization", Credentials.basic(url.username(), url.password(), UTF_8));
  }
}
