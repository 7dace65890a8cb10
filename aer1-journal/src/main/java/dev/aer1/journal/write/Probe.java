package dev.aer1.journal.write;

import dev.aer1.journal.threads.Daemons;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether something works, without ever hanging with it. Callers share a trial, and its
 * answer stands for a second, so asking often costs nothing. Thread-safe.
 */
public final class Probe {
  private static final Duration TIMEOUT = Duration.ofSeconds(3);
  private static final Duration FRESH = Duration.ofSeconds(1);
  private static final int HANGING_BEFORE_PAUSE = 4;

  /** Throws if the thing does not work. */
  public interface Trial {
    void run() throws IOException;
  }

  private final String name;
  private final Trial trial;
  private final AtomicInteger hanging = new AtomicInteger();
  private long startedAt;
  private @Nullable CompletableFuture<Boolean> answer;
  private volatile long answeredAt;
  private volatile boolean failing;

  /** Takes the thing's name for the log, and tries nothing yet. */
  public Probe(String name, Trial trial) {
    this.name = name;
    this.trial = trial;
  }

  /** Returns whether it works, which is known within three seconds. */
  public synchronized CompletableFuture<Boolean> works() {
    if (answer == null || (answer.isDone() && System.nanoTime() - answeredAt > FRESH.toNanos())) {
      answer = start().handle((passed, failure) -> answered(failure));
    }
    return answer;
  }

  /** A trial that hangs is left to it: an interrupt would close the files that it shares. */
  private CompletableFuture<Boolean> start() {
    if (isPausing()) {
      return CompletableFuture.failedFuture(new TimeoutException("earlier trials still hang"));
    }
    startedAt = System.nanoTime();
    hanging.incrementAndGet();
    CompletableFuture<Boolean> passed = new CompletableFuture<>();
    Thread thread = Daemons.of("aer1-health", () -> run(passed));
    thread.start();
    return passed.orTimeout(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** Each further trial that hangs doubles the pause, so threads stay few and recovery is seen. */
  private boolean isPausing() {
    int doublings = hanging.get() - HANGING_BEFORE_PAUSE + 1;
    return doublings > 0 && System.nanoTime() - startedAt < TIMEOUT.toNanos() << doublings;
  }

  private void run(CompletableFuture<Boolean> passed) {
    try {
      trial.run();
      passed.complete(true);
    } catch (IOException | RuntimeException | Error e) {
      passed.completeExceptionally(e);
    } finally {
      hanging.decrementAndGet();
    }
  }

  private boolean answered(@Nullable Throwable failure) {
    if (failure != null && !failing) {
      Listeners.warn("The journal cannot record, because its " + name + " fails", failure);
    }
    failing = failure != null;
    answeredAt = System.nanoTime();
    return failure == null;
  }
}
