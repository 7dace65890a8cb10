package dev.aer1.journal.chain;

import dev.aer1.journal.RecordingException;
import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.journal.draft.Draft;
import dev.aer1.journal.draft.OwnEntries;
import dev.aer1.journal.ledger.write.JournalLedger;
import dev.aer1.journal.ledger.write.WrittenEnd;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JobLines.Version;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.format.JobIds;
import dev.aer1.model.Receipt;
import dev.aer1.verify.chain.ChainEnd;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One writer's hold on one job. Used by one thread at a time.
 *
 * <p>It signs a batch against the job's end as it last saw it, and the store appends that only if
 * the job still ends there. If not, it reads the job and signs again. So writers never fork a job,
 * and none holds a lock while it signs. {@link Turns} sees to it that each gets through.
 */
public final class Chain {
  /** How long a batch is tried again while other writers keep getting in first. */
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  private final JournalStore store;
  private final WriterTrust trust;
  private final JournalLedger ledger;
  private final OwnEntries own;
  private final KeyedCalls keyedCalls;
  private final String jobId;
  private final @Nullable ChainEnd continued;
  private final Turns turns;
  private final OwnLines ownLines = new OwnLines();

  /** The job as it was last seen, or null if it must be read. */
  private @Nullable View known;

  /** Line 1, if this writer wrote it. */
  private @Nullable Receipt first;

  /**
   * Whether the job has been found as the ledger knows it. From then on {@link OwnLines} watches.
   */
  private boolean takenUp;

  /** Whether the id is new and no other writer has shown itself, so none has noted a loss. */
  private boolean alone;

  /** Whether an append of the batch under way has failed, and may have stored its lines. */
  private boolean inDoubt;

  /** Whether the signer has failed, and not worked since. */
  private boolean signerFailed;

  /**
   * Takes up a job, and does not touch the store yet.
   *
   * @param keyWindow how many of the job's last bytes are searched for a repeated report
   * @param continued the closed job that this one carries on
   */
  public Chain(
      JournalStore store,
      WriterTrust trust,
      JournalLedger ledger,
      OwnEntries own,
      long keyWindow,
      String jobId,
      @Nullable ChainEnd continued) {
    this.store = store;
    this.trust = trust;
    this.ledger = ledger;
    this.own = own;
    this.keyedCalls = new KeyedCalls(keyWindow);
    this.jobId = jobId;
    this.continued = continued;
    this.turns = new Turns(store, jobId);
  }

  /** Says that the job's id was just drawn at random, so that the store need not be asked of it. */
  public Chain isNew() {
    known = View.of(Version.EMPTY, ChainEnd.before(jobId));
    alone = true;
    takenUp = true;
    return this;
  }

  /** Returns the job's id. */
  public String jobId() {
    return jobId;
  }

  /** Returns the job's end, if the last write found or left it closed. */
  public Optional<ChainEnd> closedEnd() {
    return Optional.ofNullable(known).map(View::end).filter(ChainEnd::closed);
  }

  /** Does the requests in order, with one append. It never throws, and keeps an interrupt. */
  public Commit write(List<Request> requests) {
    long deadline = System.nanoTime() + TIMEOUT.toNanos();
    inDoubt = false;
    try {
      turns.beforeWrite();
      return Uninterruptibly.run(() -> writeBefore(deadline, requests));
    } catch (IOException | RuntimeException | Error e) {
      signerFailed |= e instanceof RecordingException r && r.reason() == Reason.SIGNER_FAILED;
      return Commit.failed(requests.size(), jobId, e, inDoubt);
    } finally {
      turns.afterWrite();
    }
  }

  static RecordingException damaged(String jobId) {
    return new RecordingException(
        Reason.JOB_DAMAGED, jobId, "has lost or changed a line that this writer wrote");
  }

  /**
   * What some requests ask for, besides lines.
   *
   * @param oldLines whether deciding them takes more of the job than its end
   */
  private record Needs(boolean close, boolean probe, boolean oldLines) {
    static Needs of(List<Request> requests) {
      boolean close = false;
      boolean probe = false;
      boolean oldLines = false;
      for (Request request : requests) {
        Draft draft = request.draft();
        boolean ifIdle = request instanceof Request.CloseIfIdle;
        close |= ifIdle || request instanceof Request.Close;
        probe |= request instanceof Request.Probe;
        oldLines |= ifIdle || (draft != null && draft.onceAs() != null);
      }
      return new Needs(close, probe, oldLines);
    }
  }

  private Commit writeBefore(long deadline, List<Request> requests) throws IOException {
    for (int tries = 1; ; tries++) {
      Commit commit = attempt(requests);
      if (commit != null) {
        return commit;
      } else if (System.nanoTime() - deadline > 0) {
        throw new IOException("other writers got in first for " + TIMEOUT.toSeconds() + " s");
      }
      alone = false;
      turns.afterLosing(tries);
    }
  }

  /** Returns null if the job has changed meanwhile. */
  private @Nullable Commit attempt(List<Request> requests) throws IOException {
    Needs needs = Needs.of(requests);
    View last = known;
    known = null;
    List<ChainEnd> losses = needs.close && !alone ? Losses.of(store, jobId) : List.of();
    boolean mustRead =
        needs.oldLines || !losses.isEmpty() || (needs.close && !ownLines.heldFromStart());
    if (last != null && !mustRead) {
      return commit(batch(last, JobLines.NONE, losses), requests, needs.probe, true);
    }
    try (JobLines job = store.open(jobId)) {
      // An empty append has the store settle what became of the failed ones.
      if (ownLines.anyInDoubt() && store.append(jobId, job.version(), List.of()).isEmpty()) {
        return null;
      }
      View view = last != null && last.version().equals(job.version()) ? last : read(job);
      return commit(batch(view, job, losses), requests, needs.probe, false);
    }
  }

  private Batch batch(View view, JobLines job, List<ChainEnd> losses) {
    boolean damaged = ownLines.wroteAfterLoss() || view.lost() != null;
    Batch.History history = new Batch.History(continued, ownLines.heldFromStart(), damaged, losses);
    return new Batch(own, keyedCalls, view, job, history);
  }

  /**
   * Signs and appends a batch, and returns null if the job has changed meanwhile.
   *
   * @param fromMemory whether its view was not just read, so the store must confirm it in any case
   */
  private @Nullable Commit commit(
      Batch batch, List<Request> requests, boolean probe, boolean fromMemory) throws IOException {
    Commit commit = batch.decide(requests);
    boolean noLines = batch.lines().isEmpty();
    if (signerFailed && probe && noLines) {
      own.recorder().sign(own.opening(null), null); // A trial, which is not kept.
    }
    Optional<Version> version =
        noLines && !probe && !fromMemory ? Optional.of(batch.view().version()) : append(batch);
    if (version.isEmpty()) {
      return null;
    }
    signerFailed &= noLines && !probe;
    remember(batch, View.of(version.get(), batch.end()));
    if (!noLines) {
      first = batch.view().end().seq() == 0 ? commit.receiptAt(1) : first;
      ledger.written(
          new WrittenEnd(batch.end(), commit.receiptAt(batch.end().seq()).createdAt(), first));
    }
    return commit;
  }

  private Optional<Version> append(Batch batch) throws IOException {
    try {
      return store.append(jobId, batch.view().version(), batch.lines());
    } catch (IOException | RuntimeException | Error e) {
      if (!batch.lines().isEmpty()) {
        inDoubt = true;
        ownLines.appendFailed(batch.view(), batch.lines().size());
      }
      throw e;
    }
  }

  private void remember(Batch batch, View after) {
    View before = batch.view();
    ownLines.appended(before, batch, after);
    keyedCalls.appended(before.end().seq(), batch.lines());
    // A loss or a fragment is read again, until a line has gone on from it.
    boolean settled = batch.goesOn() || (before.lost() == null && before.fragment().length == 0);
    known = settled || after.end().closed() ? after : null;
  }

  private View read(JobLines job) throws IOException {
    ChainEnd archived = job.isEmpty() ? archivedEnd() : null;
    if (archived != null) {
      return View.of(job.version(), archived);
    }
    ChainEnd lost = ownLines.lostFrom(job);
    if (lost != null) {
      Losses.note(store, lost);
      if (job.isEmpty()) {
        throw damaged(jobId);
      }
    }
    ChainEnd end = Heads.trusted(jobId, job, trust);
    ChainEnd gone = takenUp ? null : ledger.takeUp(jobId, job);
    if (gone != null) {
      return View.of(job.version(), gone);
    }
    takenUp = true;
    return new View(job.version(), end, job.fragment(), lost, ownLines.landedIn(jobId, job));
  }

  /** Returns the end of a job that has no lines because it was closed and then taken away. */
  private @Nullable ChainEnd archivedEnd() throws IOException {
    ChainEnd closedHere = ownLines.closedEnd();
    return closedHere != null ? closedHere : closedJobs(store, JobIds.first(jobId)).get(jobId);
  }

  /**
   * Returns the ends of the closed jobs of one series, by id. Of a job that was restored from a
   * backup and closed again, the later end counts.
   */
  public static Map<String, ChainEnd> closedJobs(JournalStore store, String firstId)
      throws IOException {
    Map<String, ChainEnd> ends = new HashMap<>();
    store.catalog().closed(firstId).forEach(end -> ends.put(end.jobId(), end));
    return ends;
  }
}
