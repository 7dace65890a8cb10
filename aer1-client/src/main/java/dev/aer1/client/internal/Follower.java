package dev.aer1.client.internal;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.aer1.journal.store.Catalog;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.KeyedState;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Works on each job that the catalog's feed names, one at a time.
 *
 * <p>Each job before the saved cursor is either done or in the table of pending jobs. So a restart
 * reads only that table and the rest of the feed, and a job that fails is not lost and holds up no
 * other. Any number of processes may follow under one name.
 */
public final class Follower {
  /** What became of a job. */
  public enum Result {
    /** The other party has it. */
    DONE,
    /** There is nothing to do for it. */
    SKIPPED,
    /** It is open, and waits for the interval. */
    DEFERRED,
    /** It stays pending until it changes, or until the next start. */
    PARKED,
    /** It stays pending, and is tried again after a pause. */
    FAILED
  }

  /** What is done with the jobs, on the follower's thread. */
  public interface Work {
    /**
     * Works on a job, and reports its own failures.
     *
     * @param pending whether the job is in the table of pending jobs
     * @param openToo whether it is time for open jobs
     */
    Result run(String jobId, boolean pending, boolean openToo);

    /** Returns the jobs before the saved cursor that need another look, though not pending. */
    default List<String> missed() throws IOException {
      return List.of();
    }

    /** Does what no job in the feed calls for, and reports its own failures. */
    default void eachInterval() {}

    /** Tells whether work may go on, or all jobs have to wait. */
    default boolean isReady() {
      return true;
    }
  }

  private static final String PENDING = "{\"due\":true}";
  private static final int BATCH = 200;
  private static final int MOST_DOUBLINGS = 7;
  private static final Duration LONGEST_POLL = Duration.ofSeconds(5);

  private final String name;
  private final Catalog catalog;
  private final KeyedState cursors;
  private final KeyedState pending;
  private final Work work;
  private final Duration interval;
  private final Duration retry;
  private final WorkerThread worker;
  private final ScheduledExecutorService executor;
  private final Future<?> polling;
  private final Map<String, Boolean> hints = new ConcurrentHashMap<>();
  private final AtomicBoolean pollDue = new AtomicBoolean();
  private final AtomicBoolean scheduled = new AtomicBoolean();
  private final CountDownLatch finished = new CountDownLatch(1);
  private volatile boolean stopped;
  private @Nullable Thread running;

  /** When the oldest work that is not done was found, by {@link System#nanoTime}. */
  private volatile OptionalLong dueSince = OptionalLong.empty();

  // The rest belongs to the worker's thread.
  private final Set<String> queue = new LinkedHashSet<>();
  private final Set<String> deferred = new LinkedHashSet<>();

  /** The jobs to try again in turn, each with whether the table of pending jobs has it. */
  private final Map<String, Boolean> failed = new LinkedHashMap<>();

  private @Nullable String cursor;
  private boolean unsaved;
  private boolean behind = true;
  private boolean starting = true;
  private boolean finishing;
  private boolean openToo = true;
  private int jobFailures;
  private int feedFailures;
  private long retryAt = System.nanoTime();
  private long readAt = retryAt;
  private long intervalAt = retryAt;

  /**
   * Starts to follow, and returns at once.
   *
   * @param name the key of the cursor, and the name of the table of pending jobs
   * @param interval how often open jobs that have grown are worked on
   * @param retry the first pause after a failure, which doubles
   */
  public Follower(
      JournalStore store,
      String name,
      Work work,
      Duration interval,
      Duration retry,
      WorkerThread worker) {
    this.name = name;
    this.catalog = store.catalog();
    this.cursors = store.state("cursors");
    this.pending = store.state(name);
    this.work = work;
    this.interval = interval;
    this.retry = retry;
    this.worker = worker;
    this.executor = worker.acquire();
    long poll = Collections.min(List.of(interval, retry, LONGEST_POLL)).toNanos();
    this.polling = executor.scheduleWithFixedDelay(this::poll, 0, poll, NANOSECONDS);
  }

  /** Adds a job to the table of pending jobs, durably. */
  public void addPending(String jobId) throws IOException {
    pending.update(jobId, before -> before.or(() -> Optional.of(PENDING)));
  }

  /**
   * Has a job looked at ahead of the feed, and returns at once.
   *
   * @param urgent whether it waits for neither the interval nor the pause after a failure
   */
  public void hint(String jobId, boolean urgent) {
    if (!stopped) {
      hints.merge(jobId, urgent, Boolean::logicalOr);
      poll();
    }
  }

  /** Returns how long it is since it had nothing to do, or zero. */
  public Duration lag() {
    OptionalLong since = dueSince;
    return Duration.ofNanos(since.isEmpty() ? 0 : System.nanoTime() - since.getAsLong());
  }

  /**
   * Begins the last work: all that has changed, and then what has failed until that fails again.
   */
  public void finish() {
    executor.execute(
        () -> {
          finishing = true;
          retryAt = readAt = System.nanoTime();
          poll();
        });
  }

  /** Waits for the last work until a {@link System#nanoTime}, and interrupts what is left. */
  public void stop(long deadline) {
    try {
      finished.await(deadline - System.nanoTime(), NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    synchronized (this) {
      if (stopped) {
        return;
      }
      stopped = true;
      if (running != null) {
        running.interrupt();
      }
    }
    finished.countDown();
    polling.cancel(false);
    worker.release();
  }

  private void poll() {
    pollDue.set(true);
    schedule();
  }

  /** Each step is a task of its own, so that the followers which share a thread take turns. */
  private void schedule() {
    if (scheduled.compareAndSet(false, true)) {
      executor.execute(this::run);
    }
  }

  private void run() {
    scheduled.set(false);
    try {
      if (runOn(Thread.currentThread()) && work.isReady() && step()) {
        schedule();
      } else if (finishing) {
        finished.countDown();
      }
    } finally {
      runOn(null);
    }
  }

  private synchronized boolean runOn(@Nullable Thread thread) {
    running = thread;
    return !stopped;
  }

  /** Works on one job, and tells whether there may be more to do now. */
  private boolean step() {
    if (queue.isEmpty() && hasCome(readAt)) {
      refill();
    }
    if (!hints.isEmpty()) {
      String jobId = hints.keySet().iterator().next();
      boolean urgent = Boolean.TRUE.equals(hints.remove(jobId));
      if (urgent || !failed.containsKey(jobId)) {
        attempt(jobId, urgent || finishing);
      }
    } else if (!failed.isEmpty() && hasCome(retryAt) && (!finishing || queue.isEmpty())) {
      attempt(failed.keySet().iterator().next(), true);
    } else if (!queue.isEmpty()) {
      attempt(queue.iterator().next(), openToo);
    } else {
      return behind && hasCome(readAt);
    }
    return true;
  }

  private void refill() {
    saveCursor();
    if (deferred.isEmpty() && failed.isEmpty() && feedFailures == 0 && !behind) {
      dueSince = OptionalLong.empty();
    }
    try {
      if (pollDue.getAndSet(false) || behind) {
        read(cursor == null ? resume() : cursor);
        feedFailures = 0;
      }
    } catch (IOException | RuntimeException e) {
      markDue();
      readAt = afterPause(feedFailures++);
      warn("The store's changes could not be read, which will be tried again", e);
    }
  }

  private String resume() throws IOException {
    Optional<String> saved = cursors.get(name);
    queue.addAll(pending.keys());
    queue.addAll(saved.isPresent() ? work.missed() : List.of());
    cursor = saved.orElse("");
    return cursor;
  }

  private void read(String from) throws IOException {
    Catalog.Changes changes = catalog.changes(from, BATCH);
    cursor = changes.cursor();
    unsaved |= !changes.jobIds().isEmpty();
    queue.addAll(changes.jobIds());
    openToo = starting || finishing || hasCome(intervalAt);
    if (openToo) {
      work.eachInterval();
      queue.addAll(deferred);
      deferred.clear();
      intervalAt = System.nanoTime() + NANOSECONDS.convert(interval);
    }
    // A job that is waiting out a failure does not cut its pause short by growing.
    queue.removeIf(failed::containsKey);
    behind = changes.jobIds().size() >= BATCH / 2;
    starting &= behind;
  }

  private void saveCursor() {
    if (unsaved && deferred.isEmpty() && !failed.containsValue(false)) {
      unsaved = false;
      try {
        cursors.update(name, before -> Optional.ofNullable(cursor));
      } catch (IOException | RuntimeException e) {
        warn("A cursor could not be saved, so a restart will look at some jobs again", e);
      }
    }
  }

  private void attempt(String jobId, boolean evenIfOpen) {
    markDue();
    boolean first = failed.isEmpty();
    boolean again = failed.remove(jobId) != null;
    queue.remove(jobId);
    deferred.remove(jobId);
    try {
      String before = pending.get(jobId).orElse(null);
      Result result = work.run(jobId, before != null, evenIfOpen);
      switch (result) {
        case DEFERRED -> deferred.add(jobId);
        case DONE, SKIPPED -> {
          if (before != null) {
            pending.compareAndSet(jobId, before, null);
          }
        }
        case PARKED, FAILED -> {
          if (before == null) {
            addPending(jobId);
          }
        }
      }
      if (result == Result.FAILED) {
        failed.put(jobId, true);
      } else if (again || result == Result.DONE) {
        // The other party answers, so the long pauses that one job has earned hold up no other.
        jobFailures = 0;
        retryAt += Math.min(0, afterPause(0) - retryAt);
      }
    } catch (IOException | RuntimeException | Error e) {
      failed.put(jobId, false);
      warn("Job " + Http.brief(jobId) + " will be looked at again", e);
    }
    if (failed.containsKey(jobId) && (first || again)) {
      retryAt = afterPause(jobFailures++);
    }
  }

  private void markDue() {
    if (dueSince.isEmpty()) {
      dueSince = OptionalLong.of(System.nanoTime());
    }
  }

  private long afterPause(int failures) {
    return System.nanoTime()
        + NANOSECONDS.convert(retry.multipliedBy(1L << Math.min(failures, MOST_DOUBLINGS)));
  }

  private static boolean hasCome(long nanoTime) {
    return System.nanoTime() - nanoTime >= 0;
  }

  private void warn(String message, Throwable cause) {
    if (!stopped) {
      LoggerFactory.getLogger(Follower.class).warn(message, cause);
    }
  }
}
