package dev.aer1.journal.ledger.write;

import dev.aer1.journal.ledger.LedgerException;
import dev.aer1.journal.threads.Daemons;
import dev.aer1.journal.write.Listeners;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Enters a journal's writes in the background. Its one thread starts with a write and ends when
 * there is nothing left to do. Thread-safe.
 */
final class LedgerThread implements Runnable {
  private static final long TICK = TimeUnit.MILLISECONDS.toNanos(1500);
  private static final long CLOSING_MILLIS = 5000;

  /** While the store fails, the writes of more jobs than this are left for the feed to tell. */
  private static final int MOST_WAITING = 100_000;

  // A larger job would take too long to check, and is left for an update.
  private static final long MOST_BYTES = 32 << 20;
  private static final long MOST_BYTES_AT_CLOSE = 4 << 20;

  private final JournalLedger ledger;
  private final FeedFollower feed;
  private final Listeners listeners;
  private final Map<String, WrittenEnd> waiting = new ConcurrentHashMap<>();
  private final long born = System.nanoTime();
  private volatile @Nullable Thread thread;
  private volatile boolean closed;
  private volatile @Nullable String problem;

  /** When the oldest write that is in no checkpoint was made, if there is one. */
  private volatile @Nullable Long waitingSince;

  LedgerThread(JournalLedger ledger, FeedFollower feed, Listeners listeners) {
    this.ledger = ledger;
    this.feed = feed;
    this.listeners = listeners;
  }

  void written(WrittenEnd write) {
    waiting.put(write.end.jobId(), write);
    if (waitingSince == null) {
      waitingSince = System.nanoTime();
    }
    if (thread == null && !closed) {
      start(false);
    }
  }

  Duration lag() {
    Long since = waitingSince;
    return since == null ? Duration.ZERO : Duration.ofNanos(System.nanoTime() - since);
  }

  Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  /** Enters the writes so far, on the caller's thread, and returns the count of their jobs. */
  long flush() throws IOException {
    return waiting.isEmpty() ? 0 : enter(false);
  }

  /** Notes that the whole store has been entered since a moment. */
  void caughtUp(long moment) {
    problem = null;
    waitingSince = null;
    if (!waiting.isEmpty()) {
      waitingSince = moment;
    }
  }

  /** Tries once more, waits a bounded time for that, and ends the thread. */
  void close() {
    closed = true;
    Thread last = waiting.isEmpty() ? thread : start(true);
    if (last == null || last.equals(Thread.currentThread())) {
      return;
    }
    LockSupport.unpark(last);
    boolean interrupted = Thread.interrupted();
    try {
      last.join(CLOSING_MILLIS);
      last.interrupt();
      last.join(CLOSING_MILLIS);
    } catch (InterruptedException e) {
      last.interrupt();
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void run() {
    boolean again = true;
    for (long due = System.nanoTime() + TICK; again; ) {
      while (!closed && due - System.nanoTime() > 0 && !Thread.interrupted()) {
        LockSupport.parkNanos(due - System.nanoTime());
      }
      due = System.nanoTime() + TICK;
      boolean last = closed;
      boolean busy = true;
      try {
        if (ledger.isDeleted(waiting.keySet())) {
          waiting.clear();
          busy = false;
        } else {
          enter(true);
          busy = !feed.isCaughtUp();
        }
      } catch (IOException | RuntimeException | Error e) {
        feed.reset();
        busy = !(e instanceof LedgerException);
        if (!busy || waiting.size() > MOST_WAITING) {
          waiting.clear();
        }
        failed(e);
      }
      again = goesOn(last || (closed && Thread.currentThread().isInterrupted()), busy);
    }
  }

  private synchronized @Nullable Thread start(boolean closing) {
    if (thread == null && (closing || !closed)) {
      try {
        Thread started = Daemons.of("aer1-ledger", this);
        started.start();
        thread = started;
      } catch (OutOfMemoryError | SecurityException noThread) {
        problem = "no thread could be started for the ledger: " + noThread;
      }
    }
    return thread;
  }

  /** A write either sees that the thread has ended, or is seen here. */
  private synchronized boolean goesOn(boolean last, boolean busy) {
    if (last) {
      thread = null;
    } else if (!busy && waiting.isEmpty() && !closed) {
      thread = null;
      if (!waiting.isEmpty()) {
        thread = Thread.currentThread();
      }
    }
    return thread != null;
  }

  private long enter(boolean follows) throws IOException {
    long start = System.nanoTime();
    boolean closing = follows && closed;
    List<WrittenEnd> writes = new ArrayList<>(waiting.values());
    Iterator<WrittenEnd> rest = writes.iterator();
    long entered = 0;
    do {
      Round round = ledger.round(closing ? MOST_BYTES_AT_CLOSE : MOST_BYTES);
      while (rest.hasNext() && !round.isFull()) {
        round.add(rest.next());
      }
      String cursor = null;
      if (follows && !rest.hasNext()) {
        cursor = closing ? feed.finish(round, start - born) : feed.step(round, waiting.keySet());
      }
      round.commit(cursor);
      entered += round.entered();
    } while (rest.hasNext());
    for (WrittenEnd write : writes) {
      waiting.remove(write.end.jobId(), write);
    }
    caughtUp(start);
    return entered;
  }

  void failed(Throwable thrown) {
    IOException failure =
        thrown instanceof LedgerException stalled
            ? stalled
            : new IOException("the ledger could not be written: " + thrown, thrown);
    String before = problem;
    problem = failure.getMessage();
    if (!Objects.equals(before, problem)) {
      listeners.ledgerFailed(failure);
    }
  }
}
