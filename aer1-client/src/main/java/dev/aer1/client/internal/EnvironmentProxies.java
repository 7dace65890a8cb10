package dev.aer1.client.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import okhttp3.Route;
import org.jspecify.annotations.Nullable;

/**
 * Chooses a proxy by {@code http_proxy}, {@code https_proxy} and {@code no_proxy}, in either case.
 * A proxy that the JVM's own settings name comes first, and loopback is never proxied.
 */
public final class EnvironmentProxies extends ProxySelector {
  private static final String AUTHORIZATION = "Proxy-Authorization";
  private static final String ALWAYS_DIRECT = "localhost,127.0.0.0/8,::1,";
  private static final Pattern IP_ADDRESS = Pattern.compile("\\d+(\\.\\d+){3}|.*:.*");

  private final Function<String, Optional<String>> variables;
  private final ProxySelector jvm;

  public EnvironmentProxies(Function<String, Optional<String>> variables, ProxySelector jvm) {
    this.variables = variables;
    this.jvm = jvm;
  }

  /** Has a client send the user and password that a proxy's variable holds, to that proxy alone. */
  public static OkHttpClient.Builder withCredentials(OkHttpClient.Builder client) {
    return client
        .proxyAuthenticator((route, response) -> authorized(route, response.request()))
        .addNetworkInterceptor(EnvironmentProxies::authorizePlainHttp);
  }

  /**
   * {@inheritDoc}
   *
   * @throws IllegalArgumentException if the variable that applies names no HTTP proxy
   */
  @Override
  public List<Proxy> select(URI uri) {
    List<Proxy> configured = jvm.select(uri);
    HttpUrl url = HttpUrl.get(uri);
    if (url == null || !configured.equals(List.of(Proxy.NO_PROXY)) || isExempt(url)) {
      return configured;
    }
    String name = url.scheme() + "_proxy";
    return variable(name).map(value -> List.of(parse(name, value))).orElse(configured);
  }

  @Override
  public void connectFailed(URI uri, SocketAddress proxy, IOException failure) {
    jvm.connectFailed(uri, proxy, failure);
  }

  private Optional<String> variable(String name) {
    return variables
        .apply(name)
        .or(() -> variables.apply(name.toUpperCase(Locale.ROOT)))
        .map(String::strip)
        .filter(value -> !value.isEmpty());
  }

  private boolean isExempt(HttpUrl url) {
    String entries = ALWAYS_DIRECT + variable("no_proxy").orElse("");
    return Pattern.compile("[,\\s]+").splitAsStream(entries).anyMatch(it -> covers(it, url));
  }

  /** An entry is {@code *}, a domain or an address with an optional port, or a CIDR range. */
  private static boolean covers(String entry, HttpUrl url) {
    String[] range = entry.replaceFirst("^\\*?\\.", "").split("/", 2);
    String name = range[0].matches("[^\\[]*:.*:.*") ? "[" + range[0] + "]" : range[0];
    HttpUrl named = HttpUrl.parse(url.scheme() + "://" + name);
    if (named == null || entry.equals("*")) {
      return entry.equals("*");
    } else if (range.length == 2 && range[1].matches("\\d{1,3}")) {
      return sharePrefix(named.host(), url.host(), Integer.parseInt(range[1]));
    }
    return ("." + url.host()).endsWith("." + named.host())
        && (!name.matches(".*:\\d+") || named.port() == url.port());
  }

  private static boolean sharePrefix(String network, String host, int bits) {
    if (!IP_ADDRESS.matcher(network).matches() || !IP_ADDRESS.matcher(host).matches()) {
      return false; // A name is not looked up.
    }
    try {
      byte[] one = InetAddress.getByName(network).getAddress();
      byte[] other = InetAddress.getByName(host).getAddress();
      int differing = new BigInteger(1, one).xor(new BigInteger(1, other)).bitLength();
      return one.length == other.length && differing <= one.length * 8 - bits;
    } catch (UnknownHostException e) {
      return false;
    }
  }

  private static Proxy parse(String name, String value) {
    HttpUrl url = HttpUrl.parse(value.contains("://") ? value : "http://" + value);
    if (url == null || url.isHttps()) {
      // The value may hold a password.
      throw new IllegalArgumentException(
          name + " is not like http://proxy.example.com:3128; correct it, or set no_proxy");
    }
    SocketAddress address = InetSocketAddress.createUnresolved(url.host(), url.port());
    return url.username().isEmpty()
        ? new Proxy(Proxy.Type.HTTP, address)
        : new ProxyWithUser(address, Credentials.basic(url.username(), url.password(), UTF_8));
  }

  /** A POST is never sent twice, so it cannot wait for the proxy to ask. */
  private static Response authorizePlainHttp(Interceptor.Chain chain) throws IOException {
    Request request = chain.request();
    Route route = Objects.requireNonNull(chain.connection()).route();
    return chain.proceed(
        request.isHttps()
            ? request
            : Objects.requireNonNullElse(authorized(route, request), request));
  }

  private static @Nullable Request authorized(@Nullable Route route, Request request) {
    // Inside a tunnel, a request goes to the server and not to the proxy.
    boolean forProxy = !request.isHttps() || request.method().equals("CONNECT");
    return forProxy
            && route != null
            && route.proxy() instanceof ProxyWithUser proxy
            && request.header(AUTHORIZATION) == null
        ? request.newBuilder().header(AUTHORIZATION, proxy.credentials).build()
        : null;
  }

  private static final class ProxyWithUser extends Proxy {
    private final String credentials;

    ProxyWithUser(SocketAddress address, String credentials) {
      super(Type.HTTP, address);
      this.credentials = credentials;
    }
  }
}
