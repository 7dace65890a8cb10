package dev.aer1.client.witness;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.aer1.client.internal.Http;
import dev.aer1.client.internal.WorkerThread;
import dev.aer1.journal.ledger.Ledger;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.ledger.Witnessing;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Sends one ledger to its witnesses: at the start, which finds a rollback early; whenever it has
 * grown; and at the end. While it is idle and witnessed, this touches neither store nor network.
 */
final class BackgroundWitnessing implements Witnessing.Running {
  /** For the work around the exchanges: loading classes, proving and keeping. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  private static final int LONGEST_PAUSE_IN_TICKS = 32;

  private final Witnesses witnesses;
  private final Ledger ledger;
  private final Duration timeout;
  private final Consumer<String> failures;
  private final WorkerThread worker = new WorkerThread();
  private final ScheduledExecutorService thread = worker.acquire();
  private final AtomicBoolean closed = new AtomicBoolean();

  // Guarded by this. The times are System.nanoTime's.
  private @Nullable Long unsentSince = System.nanoTime();
  private @Nullable Long unwitnessedSince;
  private List<String> problems = List.of();

  // The worker's own.
  private int pause = 1;
  private int ticksToRetry;

  private BackgroundWitnessing(
      Witnesses witnesses, Ledger ledger, Duration timeout, Consumer<String> failures) {
    this.witnesses = witnesses;
    this.ledger = ledger;
    this.timeout = timeout;
    this.failures = failures;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The ticks end with the thread.
  static BackgroundWitnessing start(
      Witnesses witnesses,
      Ledger ledger,
      Duration interval,
      Duration timeout,
      Consumer<String> failures) {
    BackgroundWitnessing work = new BackgroundWitnessing(witnesses, ledger, timeout, failures);
    ledger.onCheckpoint(checkpoint -> work.grown());
    work.thread.scheduleWithFixedDelay(work::tick, 0, NANOSECONDS.convert(interval), NANOSECONDS);
    return work;
  }

  private synchronized void grown() {
    if (unsentSince == null) {
      unsentSince = System.nanoTime();
    }
  }

  private void tick() {
    boolean due;
    synchronized (this) {
      // While there is a quorum, one witness that is down does not slow the others.
      due =
          (unsentSince != null && unwitnessedSince == null)
              || (!problems.isEmpty() && --ticksToRetry <= 0);
    }
    if (due && !closed.get()) {
      send();
    }
  }

  private void send() {
    synchronized (this) {
      unwitnessedSince = unwitnessedSince == null ? unsentSince : unwitnessedSince;
      unsentSince = null;
    }
    try {
      Optional<StoredLedger> stored = ledger.stored();
      if (stored.isEmpty() || stored.get().checkpoint().isEmpty()) {
        sent(true, List.of());
      } else {
        Witnesses.Result result = witnesses.submit(ledger);
        sent(result.witnessed(), result.problems());
      }
    } catch (IOException | RuntimeException e) {
      sent(false, List.of("the ledger is not witnessed: " + Http.brief(e)));
    }
  }

  private void sent(boolean witnessed, List<String> found) {
    List<String> known;
    synchronized (this) {
      known = problems;
      problems = found;
      unwitnessedSince = witnessed ? null : unwitnessedSince;
    }
    ticksToRetry = pause;
    pause = found.isEmpty() ? 1 : Math.min(2 * pause, LONGEST_PAUSE_IN_TICKS);
    if (!Thread.currentThread().isInterrupted()) {
      found.stream().filter(problem -> !known.contains(problem)).forEach(this::tell);
    }
  }

  private void tell(String problem) {
    try {
      failures.accept(problem);
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(Witnesses.class).warn("A listener failed on: {}", problem, e);
    }
  }

  @Override
  public synchronized Witnessing.Status status() {
    Long since = unwitnessedSince == null ? unsentSince : unwitnessedSince;
    return new Witnessing.Status(
        since == null ? Duration.ZERO : Duration.ofNanos(System.nanoTime() - since), problems);
  }

  @Override
  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    try {
      thread.submit(this::sendRest).get(NANOSECONDS.convert(timeout.plus(GRACE)), NANOSECONDS);
    } catch (ExecutionException | TimeoutException e) {
      tell("the ledger's last checkpoint was not witnessed in time; the next writer sends it");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      worker.release();
    }
  }

  private void sendRest() {
    if (!status().lag().isZero()) {
      send();
    }
  }
}
