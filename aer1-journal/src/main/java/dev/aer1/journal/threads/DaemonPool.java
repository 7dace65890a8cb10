package dev.aer1.journal.threads;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** A bounded pool of daemon threads, which end when they are idle and when it is stopped. */
public final class DaemonPool extends ScheduledThreadPoolExecutor {
  private final Set<Thread> started = ConcurrentHashMap.newKeySet();

  /** Starts no thread yet. */
  public DaemonPool(String name, int most) {
    super(most);
    setThreadFactory(
        task -> {
          Thread thread = Daemons.of(name, task);
          started.removeIf(other -> other.getState() == Thread.State.TERMINATED);
          started.add(thread);
          return thread;
        });
    setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    setKeepAliveTime(10, TimeUnit.SECONDS);
    allowCoreThreadTimeOut(true);
  }

  /**
   * Drops the tasks that are not due, and waits so long, or until an interrupt, for the threads.
   */
  public void stop(Duration timeout) {
    shutdown();
    long deadline = System.nanoTime() + timeout.toNanos();
    try {
      for (Thread thread : started) {
        if (!thread.equals(Thread.currentThread())) {
          TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
