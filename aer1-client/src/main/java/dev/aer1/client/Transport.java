package dev.aer1.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.JsonForm;
import dev.aer1.client.ClientException.Reason;
import dev.aer1.client.internal.Http;
import dev.aer1.model.json.JsonObject;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.Proxy;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import okhttp3.ConnectionPool;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Sends requests to one server, and alone decides when one is sent again. Thread-safe. */
final class Transport {
  private static final int MOST_REDIRECTS = 5;

  /** What kind of request it is. */
  enum Kind {
    /** Sending it twice does no more than sending it once. */
    REPEATABLE,
    /** Repeatable, with an answer that may take long. */
    DOWNLOAD,
    /** It is sent again only when it is certain that nothing was done. */
    ONCE
  }

  /** Makes a result of an answer. It runs again for each attempt. */
  interface Reader<T> {
    T read(Answer answer) throws IOException;
  }

  /** What became of one request on the wire. */
  private static final class Trace {
    boolean connected;
    @Nullable String retryAfter;
  }

  final Timeouts timeouts;
  private final HttpUrl base;
  private final @Nullable String token;
  private final Secrets secrets;

  Transport(HttpUrl base, @Nullable String token, Secrets secrets, Timeouts timeouts) {
    secrets.requireSafeAt(base);
    this.base = base;
    this.token = token;
    this.secrets = secrets;
    this.timeouts = timeouts;
  }

  /** Returns the URL of these path segments, whatever they hold. */
  HttpUrl url(String... segments) {
    HttpUrl.Builder url = base.newBuilder();
    for (String segment : segments) {
      if (segment.matches("\\.{0,2}")) {
        // In a URL it would name the route above, which may be the one that acts on everything.
        throw new IllegalArgumentException("an id in a URL cannot be empty, '.' or '..'");
      }
      url.addEncodedPathSegment(URLEncoder.encode(segment, UTF_8).replace("+", "%20"));
    }
    return url.build();
  }

  /** Returns a short name for a purpose, this server and this token, which reveals none of them. */
  String fingerprint(String purpose) {
    return Http.fingerprint(purpose + " " + base + " " + token);
  }

  boolean hasToken() {
    return token != null;
  }

  /** Begins a request that carries the token, if there is one. */
  Request.Builder authorized(HttpUrl url) {
    Request.Builder request = new Request.Builder().url(url);
    return token == null ? request : request.header("Authorization", "Bearer " + token);
  }

  static RequestBody body(JsonObject json) {
    return RequestBody.create(JsonForm.LOSSLESS.write(json), MediaType.get("application/json"));
  }

  <T> T send(Request request, Kind kind, Reader<T> reader) throws IOException {
    boolean uncertain = false;
    for (int retried = 0; ; retried++) {
      try {
        return attempt(request, kind, reader);
      } catch (ClientException e) {
        uncertain |= e.uncertain;
        e.uncertain = uncertain;
        boolean safe = kind == Kind.ONCE ? didNothing(e) : e.isTemporary();
        sleep(timeouts.pause(retried, e.retryAfter).filter(pause -> safe).orElseThrow(() -> e));
      }
    }
  }

  /** A bare 429 may come from something that a tool called, half way through its work. */
  private static boolean didNothing(ClientException e) {
    return e.reason() == Reason.UNREACHABLE
        || (e.reason() == Reason.RATE_LIMITED && "rate_limited".equals(e.code) && e.answer == null);
  }

  private <T> T attempt(Request first, Kind kind, Reader<T> reader) throws IOException {
    Request request = first;
    for (int redirects = 0; ; redirects++) {
      Trace trace = new Trace();
      try (Response response = execute(request, kind, trace)) {
        Answer answer = new Answer(response, trace.retryAfter, secrets);
        HttpUrl next = answer.location();
        if (next == null || redirects == MOST_REDIRECTS || !mayFollow(request, next)) {
          return reader.read(answer);
        }
        request = request.newBuilder().url(next).build();
      }
    }
  }

  private static boolean mayFollow(Request request, HttpUrl next) {
    HttpUrl from = request.url();
    boolean upgrade = from.port() == 80 && next.port() == 443 && next.isHttps();
    return request.method().equals("GET")
        && next.host().equals(from.host())
        && (upgrade || (next.isHttps() == from.isHttps() && next.port() == from.port()));
  }

  private Response execute(Request request, Kind kind, Trace trace) throws IOException {
    try {
      return client(kind, trace).newCall(request).execute();
    } catch (IOException e) {
      if (trace.connected) {
        throw Answer.lost(request.url(), e, secrets);
      }
      throw new ClientException(
          e instanceof SSLException ? Reason.TLS_FAILED : Reason.UNREACHABLE,
          "cannot connect to "
              + Secrets.origin(request.url())
              + ": "
              + secrets.scrub(String.valueOf(e.getMessage())));
    }
  }

  private OkHttpClient client(Kind kind, Trace trace) {
    OkHttpClient.Builder client =
        Http.client(timeouts.timeout())
            .retryOnConnectionFailure(false)
            .addNetworkInterceptor(chain -> traced(chain, trace));
    if (kind == Kind.DOWNLOAD) {
      client.callTimeout(timeouts.downloadTimeout());
    } else if (kind == Kind.ONCE) {
      // On a pooled connection that the server has just closed, no one can say what was received.
      client.connectionPool(new ConnectionPool(0, 1, TimeUnit.SECONDS));
    }
    return (Secrets.isLoopback(base) ? client.proxy(Proxy.NO_PROXY) : client).build();
  }

  /** Even with its retries off, OkHttp repeats any request on a 503 with Retry-After: 0. */
  private static Response traced(Interceptor.Chain chain, Trace trace) throws IOException {
    trace.connected = true;
    Response response = chain.proceed(chain.request());
    trace.retryAfter = response.header("Retry-After");
    return response.newBuilder().removeHeader("Retry-After").build();
  }

  private static void sleep(Duration pause) throws InterruptedIOException {
    try {
      Thread.sleep(pause.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while waiting to try again");
    }
  }
}
