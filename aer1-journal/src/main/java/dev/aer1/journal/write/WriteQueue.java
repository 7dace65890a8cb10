package dev.aer1.journal.write;

import static dev.aer1.journal.write.Pending.NOBODY;

import dev.aer1.journal.RecordingException;
import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.journal.chain.Commit;
import dev.aer1.journal.chain.Request;
import dev.aer1.journal.chain.Result;
import dev.aer1.journal.draft.Gap;
import dev.aer1.journal.draft.OwnEntries;
import dev.aer1.model.Receipt;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets concurrent writes of one job share an append, and keeps those that must not be lost.
 * Thread-safe.
 *
 * <p>There is no writer thread. A caller that finds no batch under way writes all that is waiting,
 * its own request included. It writes the {@link Backlog} first, and tries nothing new if that
 * fails. So no call starts until the backlog is written, and refused calls add nothing to it. A
 * timer tries it when no call comes.
 */
public final class WriteQueue {
  /** How long a caller waits for a batch that another thread is writing. */
  public static final Duration TIMEOUT = Duration.ofMinutes(2);

  private static final long FIRST_RETRY_MILLIS = 50;
  private static final long LAST_RETRY_MILLIS = 5_000;

  private final JobSeries series;
  private final Settings settings;
  private final Duration timeout;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition batchEnded = lock.newCondition();
  private final Backlog backlog;
  private List<Pending> waiting = new ArrayList<>();
  private boolean writing;
  private boolean retrying;
  private volatile boolean healthy;
  private volatile int resultsWaiting;

  /** Takes the jobs to write to, and usually {@link #TIMEOUT}. */
  public WriteQueue(JobSeries series, OwnEntries own, Settings settings, Duration timeout) {
    this.timeout = timeout;
    this.series = series;
    this.backlog = new Backlog(own);
    this.settings = settings;
  }

  /** Tells whether the latest batch was written, with nothing refused. False before the first. */
  public boolean isHealthy() {
    return healthy;
  }

  /** Tells whether anything that has happened is not yet in the store. */
  public boolean isBehind() {
    return locked(() -> writing || hasBacklog());
  }

  /** Tells whether anything is waiting to be tried again. */
  public boolean hasBacklog() {
    return locked(() -> !backlog.isEmpty());
  }

  /** Returns how many results have failed to be written, with those that are being tried again. */
  public int resultsWaiting() {
    return resultsWaiting;
  }

  /** Returns once a request is done or has failed. An interrupt neither stops it nor is lost. */
  public Result submit(Request request) {
    return submit(request, NOBODY, null);
  }

  /**
   * As {@link #submit(Request)}.
   *
   * @param onReceipt hears of the receipt only if this returns a failure and a retry writes it
   * @param ifMissed a gap to record in place of trying again, should the store fail
   */
  public Result submit(Request request, Consumer<Receipt> onReceipt, @Nullable Gap ifMissed) {
    long began = System.nanoTime();
    Pending pending = new Pending(request, onReceipt, ifMissed, new CompletableFuture<>());
    List<Pending> batch = awaitTurn(pending);
    if (!batch.isEmpty()) {
      write(batch);
    }
    Result result = pending.reply().join();
    if (result instanceof Result.Written) {
      settings.listeners().waited(Duration.ofNanos(System.nanoTime() - began));
    }
    return result;
  }

  /** Returns the batch that this thread is to write, or none once the request has its reply. */
  private List<Pending> awaitTurn(Pending pending) {
    boolean interrupted = false;
    long deadline = System.nanoTime() + timeout.toNanos();
    lock.lock();
    try {
      waiting.add(pending);
      while (writing && !pending.reply().isDone()) {
        try {
          if (batchEnded.awaitNanos(deadline - System.nanoTime()) <= 0 && writing) {
            giveUp(pending);
          }
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
      if (pending.reply().isDone()) {
        return List.of();
      }
      List<Pending> batch = waiting;
      waiting = new ArrayList<>();
      writing = true;
      return batch;
    } finally {
      lock.unlock();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void giveUp(Pending pending) {
    // The reason matters, since only the store's failure can let a tool run unrecorded.
    Reason reason =
        settings.recorder().isWaitingForSigner() ? Reason.SIGNER_FAILED : Reason.STORE_FAILED;
    String problem = "has been waiting for its store or signer for " + timeout.toSeconds() + " s";
    Result.Failed failed =
        new Result.Failed(new RecordingException(reason, series.jobId(), problem), false);
    healthy = false;
    pending.reply().complete(failed);
    if (waiting.remove(pending)) {
      backlog.keep(pending, failed);
    }
  }

  private void write(List<Pending> batch) {
    List<Runnable> news = new ArrayList<>(0);
    try {
      Throwable failure = writeBacklog(news);
      Commit commit =
          failure == null
              ? attempt(batch)
              : Commit.failed(batch.size(), series.jobId(), failure, false);
      locked(() -> settle(batch, commit, news));
    } finally {
      lock.lock();
      try {
        writing = false;
        batchEnded.signalAll();
        retryLater();
      } finally {
        lock.unlock();
      }
    }
    news.forEach(Runnable::run);
  }

  /** Returns why the backlog could not be written, or null once it is empty. */
  private @Nullable Throwable writeBacklog(List<Runnable> news) {
    try {
      while (true) {
        List<Pending> overdue = locked(backlog::take);
        if (overdue.isEmpty()) {
          return null;
        }
        Commit commit = attempt(overdue);
        locked(() -> settle(overdue, commit, news));
        for (Result result : commit.results()) {
          if (result instanceof Result.Failed failed) {
            return failed.reason();
          }
        }
      }
    } catch (RuntimeException | Error e) {
      return e;
    }
  }

  private Commit attempt(List<Pending> batch) {
    try {
      List<Request> requests = new ArrayList<>(batch.size());
      for (Pending pending : batch) {
        requests.add(pending.request());
      }
      return series.write(requests);
    } catch (RuntimeException | Error e) {
      return Commit.failed(batch.size(), series.jobId(), e, true);
    }
  }

  /**
   * Answers the callers, keeps what failed, and tells whether all is well.
   *
   * @param news gets what the listeners are to be told of receipts for which no caller waits
   */
  private boolean settle(List<Pending> batch, Commit commit, List<Runnable> news) {
    // Every caller is answered first, whatever may go wrong after that.
    BitSet heard = new BitSet();
    for (int i = 0; i < batch.size(); i++) {
      heard.set(i, batch.get(i).reply().complete(commit.results().get(i)));
    }
    for (Receipt receipt : commit.ownEntries()) {
      news.add(() -> settings.listeners().written(receipt, NOBODY));
    }
    boolean whole = true;
    for (int i = 0; i < batch.size(); i++) {
      Pending pending = batch.get(i);
      Result result = commit.results().get(i);
      whole &= !(result instanceof Result.Failed || result instanceof Result.Refused);
      if (result instanceof Result.Failed failed) {
        backlog.keep(pending, failed);
      } else if (!heard.get(i) && result instanceof Result.Written written) {
        news.add(() -> settings.listeners().written(written.receipt(), pending.onReceipt()));
        backlog.retract(pending.request(), Request.Fact::new);
      }
    }
    resultsWaiting = backlog.facts();
    healthy = whole && backlog.isEmpty();
    return healthy;
  }

  private void retryLater() {
    if (!retrying && hasBacklog()) {
      retrying = true;
      schedule(FIRST_RETRY_MILLIS);
    }
  }

  private void schedule(long millis) {
    settings.retries().schedule(() -> retry(millis), millis);
  }

  private void retry(long waited) {
    if (hasBacklog()) {
      submit(new Request.Flush());
    }
    locked(
        () -> {
          retrying = hasBacklog();
          if (retrying) {
            schedule(Math.min(waited * 2, LAST_RETRY_MILLIS));
          }
          return retrying;
        });
  }

  private <T> T locked(Supplier<T> step) {
    lock.lock();
    try {
      return step.get();
    } finally {
      lock.unlock();
    }
  }
}
