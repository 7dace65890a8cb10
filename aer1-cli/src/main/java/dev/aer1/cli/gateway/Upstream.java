package dev.aer1.cli.gateway;

import dev.aer1.client.internal.EnvironmentProxies;
import dev.aer1.client.internal.Http;
import java.io.IOException;
import java.net.ProxySelector;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import okhttp3.Call;
import okhttp3.ConnectionPool;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSink;
import org.jspecify.annotations.Nullable;

/** A server's endpoint. Its URL may hold secrets, so nothing but the host is ever told. */
final class Upstream {
  private final HttpUrl url;
  private final OkHttpClient reusing =
      EnvironmentProxies.withCredentials(new OkHttpClient.Builder())
          .followRedirects(false)
          .retryOnConnectionFailure(false)
          .readTimeout(Duration.ZERO)
          // With no retries, a connection must be dropped before any server would drop it.
          .connectionPool(new ConnectionPool(16, 1, TimeUnit.SECONDS))
          .addNetworkInterceptor(Http::withoutDelay)
          .addNetworkInterceptor(this::onTheWire)
          .build();
  private final OkHttpClient connectingAnew =
      reusing.newBuilder().connectionPool(new ConnectionPool(0, 1, TimeUnit.SECONDS)).build();

  private volatile boolean keepsConnections;
  private volatile boolean cutOff;

  private Upstream(HttpUrl url) {
    this.url = url;
  }

  /**
   * Returns the endpoint at a URL, without contacting it.
   *
   * @throws IllegalArgumentException if the URL is not for HTTP, or has a user or a password
   */
  static Upstream at(String text) {
    HttpUrl url = HttpUrl.parse(text);
    if (url == null) {
      throw new IllegalArgumentException("--url is not like https://example.com/mcp");
    }
    if (!url.username().isEmpty() || !url.password().isEmpty()) {
      throw new IllegalArgumentException(
          "--url has a user or a password; have the client send an Authorization header instead");
    }
    // A proxy variable that is wrong is refused now, and not at each call.
    ProxySelector.getDefault().select(url.uri());
    return new Upstream(url);
  }

  /** Returns the host's bare name. */
  String host() {
    return url.host();
  }

  /** Prepares a request, whose query follows the endpoint's own. */
  Call call(String method, @Nullable String query, Headers headers, @Nullable Body body) {
    HttpUrl.Builder target = url.newBuilder();
    if (query != null) {
      target.encodedQuery(url.encodedQuery() == null ? query : url.encodedQuery() + "&" + query);
    }
    OkHttpClient client = keepsConnections ? reusing : connectingAnew;
    return client.newCall(
        new Request.Builder().url(target.build()).headers(headers).method(method, body).build());
  }

  private Response onTheWire(Interceptor.Chain chain) throws IOException {
    // Compression holds events back. Asked here, OkHttp still decodes gzip that comes anyway.
    Response response =
        chain.proceed(chain.request().newBuilder().header("Accept-Encoding", "identity").build());
    // An HTTP/1.0 server hangs up without saying so. OkHttp would learn that by losing a call.
    keepsConnections = response.protocol() != Protocol.HTTP_1_0;
    return response;
  }

  boolean isCutOff() {
    return cutOff;
  }

  /** Breaks off every request, for the gateway is stopping. */
  void cutOff() {
    cutOff = true;
    reusing.dispatcher().cancelAll(); // The two clients share it.
  }

  /** A body that is sent at most once, whatever the server answers. */
  static final class Body extends RequestBody {
    private final byte[] bytes;
    private volatile boolean sent;

    Body(byte[] bytes) {
      this.bytes = bytes;
    }

    /** Tells whether the server may have received it. */
    boolean wasSent() {
      return sent;
    }

    @Override
    public @Nullable MediaType contentType() {
      return null; // The client's own header is among the others.
    }

    @Override
    public long contentLength() {
      return bytes.length;
    }

    @Override
    public boolean isOneShot() {
      return true;
    }

    @Override
    public void writeTo(BufferedSink sink) throws IOException {
      sent = true;
      sink.write(bytes);
    }
  }
}
