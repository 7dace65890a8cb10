package dev.aer1.server.routes;

import dev.aer1.server.Token;
import dev.aer1.server.http.ApiException;
import dev.aer1.server.http.ApiException.Code;
import dev.aer1.server.http.Capacity;
import dev.aer1.server.http.Exchange;
import dev.aer1.server.http.HttpListener;
import dev.aer1.server.http.Router;
import dev.aer1.server.state.TokenTable;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Lets in the requests of a token: by its secret, within its rate, and while memory lasts. */
public final class TokenAccess {
  private static final String SCHEME = "Bearer ";
  private static final int BODY_BYTES_AT_ONCE = 64 << 20;
  private static final int BODY_BYTES_OF_ONE_TOKEN = 32 << 20;
  private static final int RECEIVING_FOR_ONE_TOKEN = HttpListener.THREADS / 2;
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  /** Answers a token's request. */
  interface Action {
    void answer(Exchange exchange, Token token) throws IOException;
  }

  /** Answers a token's request, given its body. */
  public interface BodyAction {
    void answer(Exchange exchange, Token token, byte[] body) throws IOException;
  }

  private record Allowance(Bucket writes, Semaphore receiving, Capacity bodies) {}

  private final TokenTable tokens;
  private final int writesPerMinute;
  private final Map<String, Allowance> allowances = new ConcurrentHashMap<>();
  private final Capacity bodies = new Capacity(BODY_BYTES_AT_ONCE, PATIENCE);

  public TokenAccess(TokenTable tokens, int writesPerMinute) {
    this.tokens = tokens;
    this.writesPerMinute = writesPerMinute;
  }

  Router.Action read(Action action) {
    return exchange -> action.answer(exchange, authenticate(exchange));
  }

  Router.Action write(Action action) {
    return read(
        (exchange, token) -> {
          countWrites(exchange, token, 1);
          action.answer(exchange, token);
        });
  }

  public Router.Action write(int limit, BodyAction action) {
    return write((exchange, token) -> receive(exchange, token, limit, action));
  }

  /** A request holds a thread until its body has come, so one token gets only some of them. */
  private void receive(Exchange exchange, Token token, int limit, BodyAction action)
      throws IOException {
    int bound = exchange.bodyBound(limit);
    Allowance allowance = allowance(token);
    if (!allowance.receiving.tryAcquire()) {
      throw ApiException.unavailable();
    }
    AtomicInteger held = new AtomicInteger(1);
    Capacity.Work answer =
        () -> {
          byte[] body = exchange.body(limit);
          allowance.receiving.release(held.getAndSet(0));
          action.answer(exchange, token, body);
        };
    try {
      allowance.bodies.using(bound, () -> bodies.using(bound, answer));
    } finally {
      allowance.receiving.release(held.get());
    }
  }

  /** Takes writes from a token's rate, or refuses the request. */
  public void countWrites(Exchange exchange, Token token, int writes) {
    ConsumptionProbe probe = allowance(token).writes.tryConsumeAndReturnRemaining(writes);
    if (!probe.isConsumed()) {
      long seconds = TimeUnit.NANOSECONDS.toSeconds(probe.getNanosToWaitForRefill());
      exchange.set("Retry-After", Long.toString(Math.min(seconds, 60) + 1));
      throw Code.RATE_LIMITED.because("a token may write " + writesPerMinute + " times a minute");
    }
  }

  private Token authenticate(Exchange exchange) throws IOException {
    String header = exchange.header("Authorization").orElse("");
    boolean bearer = header.regionMatches(true, 0, SCHEME, 0, SCHEME.length());
    Optional<Token> token =
        tokens.authenticate(bearer ? header.substring(SCHEME.length()).strip() : "");
    if (token.isEmpty()) {
      exchange.set("WWW-Authenticate", "Bearer realm=\"aer1\"");
      throw Code.UNAUTHORIZED.because(
          "the token is missing, unknown or revoked; it goes in the Authorization header");
    }
    return token.get();
  }

  private Allowance allowance(Token token) {
    return allowances.computeIfAbsent(
        token.name(),
        name ->
            new Allowance(
                Bucket.builder()
                    .withNanosecondPrecision()
                    .addLimit(
                        limit ->
                            limit
                                .capacity(writesPerMinute)
                                .refillGreedy(writesPerMinute, Duration.ofMinutes(1)))
                    .build(),
                new Semaphore(RECEIVING_FOR_ONE_TOKEN),
                new Capacity(BODY_BYTES_OF_ONE_TOKEN, PATIENCE)));
  }
}
