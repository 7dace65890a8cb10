package dev.aer1.postgres;

import dev.aer1.journal.threads.Daemons;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A bounded pool of daemon threads. Unlike the JDK's, it can end them and then be used again. */
final class WorkerPool implements Executor {
  private static final int MOST = 16;
  private static final Duration KEEP_ALIVE = Duration.ofSeconds(10);
  private static final Duration JOIN_TIMEOUT = Duration.ofSeconds(1);

  private final ReentrantLock lock = new ReentrantLock();
  private final Condition changed = lock.newCondition();
  private final Queue<Runnable> tasks = new ArrayDeque<>();
  private final Set<Thread> threads = new HashSet<>();
  private final Set<Thread> dismissed = new HashSet<>();
  private int idle;

  @Override
  public void execute(Runnable task) {
    lock.lock();
    try {
      tasks.add(task);
      changed.signal();
      startIfNeeded();
    } finally {
      lock.unlock();
    }
  }

  /** Has each thread end after its task, and waits a second for that. Others take what is left. */
  void release() {
    List<Thread> ending;
    lock.lock();
    try {
      ending = List.copyOf(threads);
      dismissed.addAll(ending);
      changed.signalAll();
    } finally {
      lock.unlock();
    }
    Deadline deadline = Deadline.after(JOIN_TIMEOUT);
    for (Thread thread : ending) {
      deadline.await(
          nanos -> {
            TimeUnit.NANOSECONDS.timedJoin(thread, nanos);
            return !thread.isAlive();
          });
    }
  }

  private void startIfNeeded() {
    if (tasks.size() > idle && threads.size() < MOST) {
      Thread thread = Daemons.of("aer1-postgres", this::work);
      thread.start();
      threads.add(thread);
    }
  }

  private void work() {
    try {
      for (Runnable task = next(); task != null; task = next()) {
        task.run();
      }
    } finally {
      lock.lock();
      try {
        threads.remove(Thread.currentThread());
        dismissed.remove(Thread.currentThread());
        startIfNeeded();
      } finally {
        lock.unlock();
      }
    }
  }

  private @Nullable Runnable next() {
    Thread self = Thread.currentThread();
    lock.lock();
    idle++;
    try {
      long left = KEEP_ALIVE.toNanos();
      while (tasks.isEmpty() && left > 0 && !dismissed.contains(self)) {
        left = changed.awaitNanos(left);
      }
      return dismissed.contains(self) || Thread.interrupted() ? null : tasks.poll();
    } catch (InterruptedException toldToEnd) {
      return null;
    } finally {
      idle--;
      lock.unlock();
    }
  }
}
