package dev.aer1.server.console;

import dev.aer1.journal.threads.Daemons;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Small pools that hold no thread while nobody reads the console. */
final class Workers {
  private static final int MOST_QUEUED = 64;

  private Workers() {}

  static ExecutorService pool(int threads) {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            10,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(MOST_QUEUED),
            work -> Daemons.of("aer1-console", work));
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  /** Interrupts the work, and gives it a moment to let go of the store. */
  static void stop(ExecutorService pool) {
    for (Runnable queued : pool.shutdownNow()) {
      if (queued instanceof Future<?> awaited) {
        awaited.cancel(false);
      }
    }
    try {
      pool.awaitTermination(2, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
