package dev.aer1.postgres;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Tells a database that is down from one that is slow, whatever the time-outs of the pool and the
 * driver. Thread-safe.
 *
 * <p>A caller waits long for its answer while the database answers anything at all. When nothing
 * comes, it is pinged on another connection, and after four seconds of silence the caller gives up.
 * Those who follow give up sooner, so that a queue of them does not add up. Time in which the pool
 * is too busy to lend a connection for a ping is not silence.
 */
final class Watchdog {
  private static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(100);
  private static final Duration LOOK_AGAIN = Duration.ofMillis(250);
  private static final Duration STAYS_DOWN = Duration.ofSeconds(5);

  /** Silence is counted in looks, so that a pause of this process is not blamed on the database. */
  private static final int MOST_SILENT_LOOKS = 16;

  private final Supplier<CompletableFuture<?>> pings;
  private final BooleanSupplier poolIsBusy;
  private final AtomicLong answers = new AtomicLong();
  private CompletableFuture<?> ping = CompletableFuture.completedFuture(true);
  private volatile Outage outage = new Outage(-1, Deadline.after(Duration.ZERO));

  /** A caller gave up when so many answers had come. */
  private record Outage(long answers, Deadline forgottenAt) {}

  /** Takes a way to start a trivial query, whose answer is told to {@link #answered}. */
  Watchdog(Supplier<CompletableFuture<?>> pings, BooleanSupplier poolIsBusy) {
    this.pings = pings;
    this.poolIsBusy = poolIsBusy;
  }

  void answered() {
    answers.incrementAndGet();
  }

  /**
   * Returns once the work is done.
   *
   * @param meanwhile is run a few times each second of the wait
   * @throws IOException if the wait is given up. The work may go on.
   */
  void await(CompletableFuture<?> work, Runnable meanwhile) throws IOException {
    Deadline deadline = Deadline.after(ANSWER_TIMEOUT);
    long heard = answers.get();
    int silentLooks = 0;
    while (!Deadline.after(LOOK_AGAIN).awaitDone(work)) {
      long now = answers.get();
      boolean silent = now == heard && !poolIsBusy.getAsBoolean();
      if (silent) {
        silentLooks++;
        pingUnlessPending();
      } else if (now != heard) {
        silentLooks = 0;
      }
      heard = now;
      if (silentLooks >= MOST_SILENT_LOOKS || isDownSince(heard)) {
        outage = new Outage(heard, Deadline.after(STAYS_DOWN));
        throw new IOException("PostgreSQL does not answer, or its pool has no connection to give");
      } else if (deadline.hasPassed()) {
        throw new IOException(
            "PostgreSQL gave no answer within " + ANSWER_TIMEOUT.toSeconds() + " s");
      }
      meanwhile.run();
    }
  }

  private boolean isDownSince(long heard) {
    Outage last = outage;
    return last.answers == heard && !last.forgottenAt.hasPassed();
  }

  /** A ping may be stuck on a dead connection, so it holds up the next one only for a while. */
  private synchronized void pingUnlessPending() {
    if (ping.isDone()) {
      ping = pings.get().orTimeout(STAYS_DOWN.toSeconds(), TimeUnit.SECONDS);
    }
  }
}
