package dev.aer1.journal.write;

import dev.aer1.journal.threads.DaemonPool;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The few threads on which a journal tries failed writes again. None runs while there are none. */
public final class Retries {
  private static final int THREADS = 4;

  private @Nullable DaemonPool threads;
  private boolean closed;

  /** Runs a task after a pause, unless the journal is closed by then. */
  @SuppressWarnings("FutureReturnValueIgnored") // A retry never throws.
  synchronized void schedule(Runnable task, long millis) {
    if (!closed) {
      threads = threads != null ? threads : new DaemonPool("aer1-retry", THREADS);
      threads.schedule(task, millis, TimeUnit.MILLISECONDS);
    }
  }

  /** Drops the retries that are waiting, and waits so long for those under way. */
  public void close(Duration timeout) {
    DaemonPool running;
    synchronized (this) {
      closed = true;
      running = threads;
    }
    if (running != null) {
      running.stop(timeout);
    }
  }
}
