package dev.aer1.journal.chain;

import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.KeyedState;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps a busy writer from starving another of the same job, which would always find the job
 * changed by the time it had signed.
 *
 * <p>A writer that keeps losing claims the next turn in the store. A busy writer looks for a claim
 * now and then, and waits until it is gone. This is only courtesy: no chain depends on it, so a
 * failure here is ignored.
 */
final class Turns {
  private static final int LOSSES_BEFORE_CLAIM = 8;
  private static final int WRITES_BETWEEN_LOOKS = 16;
  private static final Duration TIME_BETWEEN_LOOKS = Duration.ofMillis(100);
  private static final Duration POLL = Duration.ofMillis(5);

  /** After this long, a claim is taken for that of a dead writer. */
  private static final Duration LONGEST_TURN = Duration.ofSeconds(2);

  private final JournalStore store;
  private final String jobId;
  private final String name = Long.toHexString(ThreadLocalRandom.current().nextLong());
  private long lastLook = System.nanoTime();
  private int writes;
  private boolean claimed;

  Turns(JournalStore store, String jobId) {
    this.store = store;
    this.jobId = jobId;
  }

  void beforeWrite() {
    if (++writes >= WRITES_BETWEEN_LOOKS
        && System.nanoTime() - lastLook > TIME_BETWEEN_LOOKS.toNanos()) {
      quietly(this::awaitOthersTurn);
      writes = 0;
      lastLook = System.nanoTime();
    }
  }

  /** Pauses or claims a turn, when other writers have got in first so many times in a row. */
  void afterLosing(int times) {
    if (times < LOSSES_BEFORE_CLAIM) {
      LockSupport.parkNanos(ThreadLocalRandom.current().nextLong((times - 1) * 100_000L + 1));
    } else {
      claimed = true;
      quietly(() -> awaitOthersTurn() && claims().compareAndSet(jobId, null, name));
    }
  }

  void afterWrite() {
    if (claimed) {
      claimed = false;
      quietly(() -> claims().compareAndSet(jobId, name, null));
    }
  }

  /** Returns false if the turn is this writer's own. */
  private boolean awaitOthersTurn() throws IOException {
    Optional<String> claim = claims().get(jobId);
    if (claim.equals(Optional.of(name))) {
      return false;
    }
    long deadline = System.nanoTime() + LONGEST_TURN.toNanos();
    while (claim.isPresent()
        && !Thread.currentThread().isInterrupted()
        && claim.equals(claims().get(jobId))) {
      if (System.nanoTime() - deadline > 0) {
        return claims().compareAndSet(jobId, claim.get(), null);
      }
      LockSupport.parkNanos(POLL.toNanos());
    }
    return true;
  }

  private KeyedState claims() {
    return store.state("turns");
  }

  private static void quietly(Uninterruptibly.Step<Boolean> step) {
    try {
      Uninterruptibly.run(step);
    } catch (IOException | RuntimeException ignored) {
      // If the store is down, the write itself says so.
    }
  }
}
