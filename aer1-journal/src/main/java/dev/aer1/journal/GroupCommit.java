package dev.aer1.journal;

import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.model.Receipt;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Lets concurrent writes share one turn at the store, and keeps those that must not be lost.
 *
 * <p>There is no writer thread. A caller that finds no batch under way writes all that is waiting,
 * its own write included. Results that failed stay in a backlog that leads every later batch, so no
 * new call can start until they are written. A timer tries them when no call comes.
 */
final class GroupCommit {
  private static final long FIRST_RETRY_MILLIS = 50;
  private static final long LAST_RETRY_MILLIS = 5_000;

  private final ChainWriter chain;
  private final OwnEntries own;
  private final Listeners listeners;

  private final ReentrantLock lock = new ReentrantLock();
  private final Condition batchEnded = lock.newCondition();
  private final List<Write> backlog = new ArrayList<>();
  private Batch gathering = new Batch();
  private boolean writing;
  private boolean retrying;
  private @Nullable Gap gap;
  private volatile boolean healthy;

  private static final class Batch {
    final List<Write> writes = new ArrayList<>();
    final Set<Write> failed = new HashSet<>();
    @Nullable RecordingException failure;
    boolean ended;
  }

  GroupCommit(ChainWriter chain, OwnEntries own, Listeners listeners) {
    this.chain = chain;
    this.own = own;
    this.listeners = listeners;
  }

  /** Tells whether the latest batch was written, with nothing refused. False before the first. */
  boolean isHealthy() {
    return healthy;
  }

  /** Tells whether anything that has happened is not yet in the store. */
  boolean isBehind() {
    lock.lock();
    try {
      return writing || !backlog.isEmpty() || gap != null;
    } finally {
      lock.unlock();
    }
  }

  /** Tells whether anything is waiting to be tried again. */
  boolean hasBacklog() {
    lock.lock();
    try {
      return !backlog.isEmpty() || gap != null;
    } finally {
      lock.unlock();
    }
  }

  /** Notes a call that ran without a receipt, to be recorded once the store works again. */
  void missed(Gap call) {
    lock.lock();
    try {
      gap = gap == null ? call : gap.followedBy(call);
      retryLater();
    } finally {
      lock.unlock();
    }
  }

  /** Has a write lead the next batch, and does not wait for that. */
  void later(Write write) {
    lock.lock();
    try {
      backlog.add(write);
      retryLater();
    } finally {
      lock.unlock();
    }
  }

  /**
   * Returns once a write is durable. An interrupt neither stops it nor is lost.
   *
   * @throws RecordingException if it failed or was refused
   */
  void submit(Write write) {
    List<Runnable> news = new ArrayList<>(0);
    Batch batch;
    lock.lock();
    try {
      batch = gathering;
      batch.writes.add(write);
      while (writing && !batch.ended) {
        batchEnded.awaitUninterruptibly();
      }
      if (!batch.ended) {
        lead(batch, news);
      }
    } finally {
      lock.unlock();
    }
    news.forEach(Runnable::run);
    RecordingException failure = batch.failed.contains(write) ? batch.failure : write.refusal;
    if (failure != null) {
      throw new RecordingException(failure);
    }
  }

  /** Writes a batch. The lock is held on entry and on return, and free in between. */
  private void lead(Batch batch, List<Runnable> news) {
    List<Write> orphans = new ArrayList<>(backlog);
    Gap reported = gap;
    Write gapWrite =
        reported == null ? null : Write.fact(own.gap(reported), CallContext.NOBODY, false);
    if (gapWrite != null) {
      orphans.add(0, gapWrite);
    }
    List<Write> all = new ArrayList<>(orphans);
    all.addAll(batch.writes);
    List<Receipt> ownEntries = new ArrayList<>(0);
    gap = null;
    gathering = new Batch();
    writing = true;
    lock.unlock();
    try {
      batch.failure = attempt(all, ownEntries);
    } finally {
      lock.lock();
      if (reported != null && gapWrite != null && !gapWrite.done) {
        gap = reported.followedBy(gap);
      }
      end(batch, all);
    }
    for (Receipt receipt : ownEntries) {
      news.add(() -> listeners.written(receipt, CallContext.NOBODY));
    }
    for (Write orphan : orphans) {
      if (orphan.done) {
        news.add(() -> announce(orphan));
      }
    }
  }

  private void end(Batch batch, List<Write> all) {
    backlog.removeAll(new HashSet<>(all));
    boolean whole = true;
    for (Write write : all) {
      whole &= write.done && write.refusal == null;
      if (!write.done) {
        batch.failed.add(write);
        if (write.persistent) {
          backlog.add(write);
        }
      }
    }
    healthy = whole;
    batch.ended = true;
    writing = false;
    batchEnded.signalAll();
    retryLater();
  }

  /** Tells the listeners of a write that is done. */
  void announce(Write write) {
    if (write.receipt != null && !write.repeated) {
      listeners.written(write.receipt, write.onReceipt);
    }
  }

  // An interrupt closes a file channel and fails a pooled connection, so the flag is put aside, and
  // an attempt that an interrupt broke is made again.
  private @Nullable RecordingException attempt(List<Write> writes, List<Receipt> ownEntries) {
    boolean interrupted = Thread.interrupted();
    try {
      while (true) {
        try {
          chain.append(writes, ownEntries);
          return null;
        } catch (IOException | RuntimeException | Error e) {
          if (!Thread.interrupted()) {
            return e instanceof RecordingException known
                ? known
                : new RecordingException(
                    Reason.STORE_FAILED, chain.jobId(), "could not be written", e);
          }
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void retryLater() {
    if (!retrying && (!backlog.isEmpty() || gap != null)) {
      retrying = true;
      schedule(FIRST_RETRY_MILLIS);
    }
  }

  private void schedule(long millis) {
    CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS, GroupCommit::onDaemon)
        .execute(() -> retry(millis));
  }

  private void retry(long waited) {
    try {
      if (hasBacklog()) {
        submit(Write.flush());
      }
    } catch (RecordingException stillFailing) {
      schedule(Math.min(waited * 2, LAST_RETRY_MILLIS));
      return;
    }
    lock.lock();
    try {
      retrying = false;
      retryLater();
    } finally {
      lock.unlock();
    }
  }

  private static void onDaemon(Runnable task) {
    Thread thread = new Thread(task, "aer1-retry");
    thread.setDaemon(true);
    thread.start();
  }
}
