package dev.aer1.journal.write;

import dev.aer1.journal.RecordingException;
import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.journal.chain.Commit;
import dev.aer1.journal.chain.Request;
import dev.aer1.journal.chain.Result;
import dev.aer1.journal.draft.Draft;
import dev.aer1.journal.draft.Gap;
import dev.aer1.journal.draft.OwnEntries;
import dev.aer1.model.Receipt;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lets concurrent writes of one job share an append, and keeps those that must not be lost.
 * Thread-safe.
 *
 * <p>There is no writer thread. A caller that finds no batch under way writes all that is waiting,
 * its own request included. Facts that failed stay in a backlog that leads every later batch, so no
 * new call can start until they are written. A timer tries them when no call comes.
 */
public final class WriteQueue {
  /** How long a caller waits for a batch that another thread is writing. */
  private static final Duration TIMEOUT = Duration.ofMinutes(2);

  private static final long FIRST_RETRY_MILLIS = 50;
  private static final long LAST_RETRY_MILLIS = 5_000;
  private static final Consumer<Receipt> NOBODY = receipt -> {};

  private static final CompletableFuture<Result> UNATTENDED =
      CompletableFuture.completedFuture(new Result.Done());

  private final JobSeries series;
  private final OwnEntries own;
  private final Settings settings;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition batchEnded = lock.newCondition();
  private List<Entry> backlog = new ArrayList<>();
  private List<Entry> waiting = new ArrayList<>();
  private @Nullable Gap gap;
  private boolean writing;
  private boolean retrying;
  private volatile boolean healthy;

  /**
   * A request on its way.
   *
   * @param onReceipt hears of the receipt if that is written after the caller has gone
   * @param ifMissed the gap that takes the request's place if the store fails
   * @param reply is done already if no caller waits
   */
  private record Entry(
      Request request,
      Consumer<Receipt> onReceipt,
      @Nullable Gap ifMissed,
      CompletableFuture<Result> reply) {
    static Entry unattended(Request request, Consumer<Receipt> onReceipt) {
      return new Entry(request, onReceipt, null, UNATTENDED);
    }
  }

  /** Takes the jobs to write to. */
  public WriteQueue(JobSeries series, OwnEntries own, Settings settings) {
    this.series = series;
    this.own = own;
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
    return locked(() -> !backlog.isEmpty() || gap != null);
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
    Entry entry = new Entry(request, onReceipt, ifMissed, new CompletableFuture<>());
    List<Entry> batch = awaitTurn(entry);
    if (!batch.isEmpty()) {
      write(batch);
    }
    return entry.reply.join();
  }

  /** Returns the batch that this thread is to write, or none once the entry has its reply. */
  private List<Entry> awaitTurn(Entry entry) {
    boolean interrupted = false;
    long deadline = System.nanoTime() + TIMEOUT.toNanos();
    lock.lock();
    try {
      waiting.add(entry);
      while (writing && !entry.reply.isDone()) {
        try {
          if (batchEnded.awaitNanos(deadline - System.nanoTime()) <= 0 && writing) {
            giveUp(entry);
          }
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
      return entry.reply.isDone() ? List.of() : takeBatch();
    } finally {
      lock.unlock();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void giveUp(Entry entry) {
    String problem = "has been waiting for its store or signer for " + TIMEOUT.toSeconds() + " s";
    Result.Failed failed =
        new Result.Failed(
            new RecordingException(Reason.STORE_FAILED, series.jobId(), problem), false);
    entry.reply.complete(failed);
    if (waiting.remove(entry)) {
      keep(entry, failed);
    }
  }

  private List<Entry> takeBatch() {
    List<Entry> batch = waiting;
    batch.addAll(0, backlog);
    // Behind a backlog, which may hold an earlier gap, further calls gather.
    if (gap != null
        && (backlog.isEmpty()
            || batch.stream().anyMatch(entry -> entry.request instanceof Request.Close))) {
      batch.add(0, new Entry(new Request.Fact(own.gap(gap)), NOBODY, gap, UNATTENDED));
      gap = null;
    }
    waiting = new ArrayList<>();
    backlog = new ArrayList<>();
    writing = true;
    return batch;
  }

  private void write(List<Entry> batch) {
    Commit commit = attempt(batch);
    List<Runnable> news = new ArrayList<>(0);
    for (Receipt receipt : commit.ownEntries()) {
      news.add(() -> settings.listeners().written(receipt, NOBODY));
    }
    lock.lock();
    try {
      // Every caller is answered first, whatever may go wrong after that.
      BitSet heard = new BitSet();
      for (int i = 0; i < batch.size(); i++) {
        heard.set(i, batch.get(i).reply.complete(commit.results().get(i)));
      }
      boolean whole = true;
      for (int i = 0; i < batch.size(); i++) {
        Entry entry = batch.get(i);
        Result result = commit.results().get(i);
        whole &= !(result instanceof Result.Failed || result instanceof Result.Refused);
        if (result instanceof Result.Failed failed) {
          keep(entry, failed);
        } else if (!heard.get(i) && result instanceof Result.Written written) {
          news.add(() -> settings.listeners().written(written.receipt(), entry.onReceipt));
          retract(entry.request, Request.Fact::new);
        }
      }
      healthy = whole && backlog.isEmpty();
    } finally {
      writing = false;
      batchEnded.signalAll();
      retryLater();
      lock.unlock();
    }
    news.forEach(Runnable::run);
  }

  private Commit attempt(List<Entry> batch) {
    try {
      List<Request> requests = new ArrayList<>(batch.size());
      for (Entry entry : batch) {
        requests.add(entry.request);
      }
      return series.write(requests);
    } catch (RuntimeException | Error e) {
      RecordingException failure =
          new RecordingException(Reason.STORE_FAILED, series.jobId(), "could not be written", e);
      return new Commit(
          Collections.nCopies(batch.size(), new Result.Failed(failure, true)), List.of());
    }
  }

  /** Puts what must not be lost of a failed request into the backlog, or into the gap. */
  private void keep(Entry entry, Result.Failed failed) {
    Request request = entry.request;
    boolean outage = failed.reason().reason() == Reason.STORE_FAILED;
    // A gap's own line may have been stored, and must then not be counted again.
    if (entry.ifMissed != null && outage && !(entry.reply.equals(UNATTENDED) && failed.inDoubt())) {
      gap = gap == null ? entry.ifMissed : gap.and(entry.ifMissed);
    } else if (request instanceof Request.Offer offer) {
      if (failed.inDoubt()) {
        retract(offer, draft -> new Request.FactIfStored(offer.draft().id(), draft));
      }
    } else if (request.draft() != null || request instanceof Request.Close) {
      backlog.add(Entry.unattended(request, entry.onReceipt));
    }
  }

  /** Follows up an offer whose caller was told that it failed. */
  private void retract(Request request, Function<Draft, Request> followUp) {
    if (request instanceof Request.Offer offer && offer.ifUnacknowledged() != null) {
      backlog.add(Entry.unattended(followUp.apply(offer.ifUnacknowledged().get()), NOBODY));
    }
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

  private boolean locked(BooleanSupplier step) {
    lock.lock();
    try {
      return step.getAsBoolean();
    } finally {
      lock.unlock();
    }
  }
}
