package dev.aer1.client.internal;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** One background thread, which lives for as long as it has users. Thread-safe. */
public final class WorkerThread {
  private static final long JOIN_MILLIS = 1000;

  private @Nullable ScheduledExecutorService executor;
  private volatile @Nullable Thread thread;
  private int users;

  /** Returns the thread's executor, which ignores the tasks that come after the last release. */
  public synchronized ScheduledExecutorService acquire() {
    if (users++ == 0) {
      executor =
          new ScheduledThreadPoolExecutor(
              1, task -> thread = new CallingThread(task), new ThreadPoolExecutor.DiscardPolicy());
    }
    return requireNonNull(executor);
  }

  /** For the last user, interrupts the thread and waits at most a second for its end. */
  public synchronized void release() {
    if (--users == 0) {
      requireNonNull(executor).shutdownNow();
      Thread ending = thread;
      try {
        if (ending != null) {
          ending.join(JOIN_MILLIS);
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
