package dev.aer1.client;

import dev.aer1.canonical.JsonReader;
import dev.aer1.client.internal.Http;
import dev.aer1.model.FormatException;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.io.IOException;
import java.net.Proxy;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** One Vault server's HTTP API. No message holds a token. Thread-safe. */
final class VaultApi {
  private static final int LONGEST_ANSWER = 1 << 20;

  /** Vault's own refusal. */
  static final class Refusal extends IOException {
    private static final long serialVersionUID = 1;

    final int status;

    Refusal(int status, String message) {
      super(message);
      this.status = status;
    }
  }

  private final HttpUrl address;
  private final @Nullable String namespace;
  private final OkHttpClient client;

  VaultApi(
      HttpUrl address,
      @Nullable String namespace,
      List<X509Certificate> authorities,
      Duration timeout)
      throws IOException {
    this.address = address;
    this.namespace = namespace;
    OkHttpClient.Builder http = Http.client(timeout);
    if (!authorities.isEmpty()) {
      trustOnly(authorities, http);
    }
    this.client = (Secrets.isLoopback(address) ? http.proxy(Proxy.NO_PROXY) : http).build();
  }

  /** Posts a body to a path below {@code /v1}, or with none gets that path. */
  JsonObject call(String token, String path, @Nullable JsonObject body) throws IOException {
    Request.Builder request =
        new Request.Builder()
            .url(address.newBuilder().addPathSegment("v1").addPathSegments(path).build())
            .header("X-Vault-Token", token)
            .header("X-Vault-Request", "true");
    if (namespace != null) {
      request.header("X-Vault-Namespace", namespace);
    }
    if (body != null) {
      request.post(Transport.body(body));
    }
    int status;
    JsonObject answer;
    try (Response response = client.newCall(request.build()).execute()) {
      status = response.code();
      answer = objectIn(response.peekBody(LONGEST_ANSWER).bytes());
    } catch (IOException e) {
      throw new IOException(this + " does not answer: " + Http.brief(e), e);
    }
    if (status != 200) {
      String reason = new Secrets(List.of(token)).scrub(errorsIn(answer));
      throw new Refusal(status, "%s answered %d for %s%s".formatted(this, status, path, reason));
    }
    return answer;
  }

  private static void trustOnly(List<X509Certificate> authorities, OkHttpClient.Builder http)
      throws IOException {
    try {
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      for (X509Certificate authority : authorities) {
        store.setCertificateEntry(String.valueOf(store.size()), authority);
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(store);
      SSLContext tls = SSLContext.getInstance("TLS");
      tls.init(null, trust.getTrustManagers(), null);
      http.sslSocketFactory(tls.getSocketFactory(), (X509TrustManager) trust.getTrustManagers()[0]);
    } catch (GeneralSecurityException e) {
      throw new IOException("TLS cannot be set up for Vault", e);
    }
  }

  private static JsonObject objectIn(byte[] answer) {
    try {
      return JsonReader.record(answer);
    } catch (FormatException fromAProxy) {
      return JsonObject.EMPTY;
    }
  }

  private static String errorsIn(JsonObject answer) {
    return answer.array("errors").stream()
        .map(error -> error instanceof JsonString text ? ": " + text.value().strip() : "")
        .collect(Collectors.joining())
        .replaceAll("\\s+", " ");
  }

  @Override
  public String toString() {
    return "Vault at " + Secrets.origin(address);
  }
}
