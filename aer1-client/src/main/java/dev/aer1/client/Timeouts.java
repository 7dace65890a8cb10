package dev.aer1.client;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * How long a client waits, and how much it reads.
 *
 * @param timeout for one exchange, and for a pause in a download
 * @param downloadTimeout for the whole of a journal
 * @param firstPause the pause before the first retry, which then doubles
 */
record Timeouts(
    Duration timeout,
    Duration downloadTimeout,
    long downloadBytes,
    int retries,
    Duration firstPause) {
  static final Timeouts DEFAULT =
      new Timeouts(
          Duration.ofSeconds(30), Duration.ofMinutes(30), 2L << 30, 3, Duration.ofMillis(500));

  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

  /** Returns the pause after so many retries, or nothing if it is time to give up. */
  Optional<Duration> pause(int retried, @Nullable Duration asked) {
    if (retried >= retries || (asked != null && asked.compareTo(LONGEST_PAUSE) > 0)) {
      return Optional.empty();
    }
    long full = Math.min(firstPause.toMillis() << Math.min(retried, 20), LONGEST_PAUSE.toMillis());
    // Clients that failed together should not come back together.
    Duration own = Duration.ofMillis(ThreadLocalRandom.current().nextLong(full / 2, full + 1));
    return Optional.of(asked == null || asked.compareTo(own) < 0 ? own : asked);
  }
}
