package dev.aer1.client;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.aer1.client.internal.WorkerThread;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import java.io.IOException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Calls Vault under a token, which it renews and, once that is refused, reads again. */
final class VaultSession implements AutoCloseable {
  private static final Pattern TOKEN = Pattern.compile("[!-~]+");
  private static final long SHORTEST_PAUSE_MILLIS = 500;
  private static final long LONGEST_RETRY_MILLIS = 30_000;

  /** Where the token comes from. */
  interface TokenSource {
    String read() throws IOException;
  }

  private final VaultApi api;
  private final TokenSource source;
  private final WorkerThread worker = new WorkerThread();
  private final AtomicBoolean closed = new AtomicBoolean();
  private final ScheduledExecutorService renewer;
  private volatile String token;

  VaultSession(VaultApi api, TokenSource source) throws IOException {
    this.api = api;
    this.source = source;
    this.token = read(source);
    this.renewer = worker.acquire();
    renewAfter(0, token, SHORTEST_PAUSE_MILLIS);
  }

  JsonObject call(String path, @Nullable JsonObject body) throws IOException {
    String used = token;
    try {
      return api.call(used, path, body);
    } catch (VaultApi.Refusal e) {
      if (e.status != 403 || used.equals(reread())) {
        throw e;
      }
      return api.call(token, path, body);
    }
  }

  private synchronized String reread() throws IOException {
    String latest = read(source);
    if (!latest.equals(token)) {
      token = latest;
      renewAfter(0, latest, SHORTEST_PAUSE_MILLIS);
    }
    return latest;
  }

  private static String read(TokenSource source) throws IOException {
    String text = source.read().replace("\ufeff", "").strip();
    if (!TOKEN.matcher(text).matches()) {
      throw new IOException("the Vault token is empty, or is not one word of ASCII");
    }
    return text;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own failures.
  private void renewAfter(long millis, String renewed, long retryMillis) {
    renewer.schedule(() -> renew(renewed, retryMillis), millis, MILLISECONDS);
  }

  /** Renews a token at a third of its life, for as long as it is in use and can be renewed. */
  private void renew(String renewed, long retryMillis) {
    if (!renewed.equals(token)) {
      return;
    }
    try {
      JsonObject auth = api.call(renewed, "auth/token/renew-self", JsonObject.EMPTY).object("auth");
      long third = auth.integer("lease_duration").orElse(0) * 1000 / 3;
      if (third > 0 && auth.get("renewable") == JsonLiteral.TRUE) {
        long pause = Math.max(SHORTEST_PAUSE_MILLIS, third);
        renewAfter(pause, renewed, Math.min(pause / 2, LONGEST_RETRY_MILLIS));
      }
    } catch (IOException e) {
      // Vault says 400 of a token that needs or allows no renewal.
      int status = e instanceof VaultApi.Refusal refusal ? refusal.status : 0;
      Logger log = LoggerFactory.getLogger(VaultSigner.class);
      if (status == 403) {
        log.warn("The Vault token has ended, or will: it may not renew itself. {}", e.getMessage());
      } else if (status != 400 && !closed.get()) {
        log.warn("The Vault token could not be renewed yet: {}", e.getMessage());
        renewAfter(retryMillis, renewed, retryMillis);
      }
    }
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      worker.release();
    }
  }
}
