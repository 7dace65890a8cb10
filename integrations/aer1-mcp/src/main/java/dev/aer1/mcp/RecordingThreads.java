package dev.aer1.mcp;

import dev.aer1.journal.threads.Daemons;
import dev.aer1.journal.trace.Traces;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import reactor.core.scheduler.Schedulers;

/** The threads that wait for the store, so that no transport's reader or event loop has to. */
final class RecordingThreads {
  /**
   * Has a thread for each write in progress, and none when idle. Reactor's elastic scheduler would
   * not do: it queues work behind blocked tools, which may be waiting for that very write.
   */
  private static final Executor THREADS =
      Executors.newCachedThreadPool(task -> Daemons.of("aer1-mcp", task));

  /** Takes the current span along, and whatever the application's Reactor hooks carry. */
  static final Executor POOL =
      step -> THREADS.execute(Schedulers.onSchedule(Traces.carrying(step)));

  private RecordingThreads() {}

  /** Runs a step on this thread, unless that is one which must not block. */
  static void hereIfAllowed(Runnable step) {
    if (Schedulers.isInNonBlockingThread()) {
      POOL.execute(step);
    } else {
      step.run();
    }
  }
}
