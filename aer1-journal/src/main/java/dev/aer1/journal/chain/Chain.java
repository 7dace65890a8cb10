package dev.aer1.journal.chain;

import static java.util.Objects.requireNonNull;

import dev.aer1.journal.RecordingException;
import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.journal.draft.Draft;
import dev.aer1.journal.draft.OwnEntries;
import dev.aer1.journal.store.JobIds;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JobLines.Version;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Receipt;
import dev.aer1.verify.Trust;
import dev.aer1.verify.chain.ChainEnd;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One writer's hold on one job. Used by one thread at a time.
 *
 * <p>It signs a batch against the job's end as it last saw it, and the store appends that only if
 * the job still ends there. If not, it reads the job and signs again. So writers never fork a job,
 * and none holds a lock while it signs.
 */
public final class Chain {
  /** How long a batch is tried again while other writers keep getting in first. */
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  private final JournalStore store;
  private final Trust trust;
  private final OwnEntries own;
  private final KeyedCalls keyedCalls;
  private final String jobId;
  private final @Nullable ChainEnd continued;

  /** The job as it was last seen, or null if it must be read. */
  private @Nullable View known;

  /** The job after the last line that this writer wrote. */
  private @Nullable View written;

  /** The positions at which lines of failed writes may lie. */
  private long firstInDoubt = Long.MAX_VALUE;

  private long lastInDoubt;
  private boolean alone;
  private boolean heldFromStart;
  private boolean wroteAfterLoss;
  private boolean signerFailed;

  /**
   * Takes up a job, and does not touch the store yet.
   *
   * @param keyWindow how many of the job's last bytes are searched for a repeated report
   * @param continued the closed job that this one carries on
   */
  public Chain(
      JournalStore store,
      Trust trust,
      OwnEntries own,
      long keyWindow,
      String jobId,
      @Nullable ChainEnd continued) {
    this.store = store;
    this.trust = trust;
    this.own = own;
    this.keyedCalls = new KeyedCalls(keyWindow);
    this.jobId = jobId;
    this.continued = continued;
  }

  /** Says that the job's id was just drawn at random, so that the store need not be asked of it. */
  public Chain isNew() {
    known = View.of(Version.EMPTY, ChainEnd.before(jobId));
    alone = true;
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
    // An interrupt closes a file channel and fails a pooled connection, so the flag is put aside,
    // and an attempt that an interrupt broke is made again.
    boolean interrupted = Thread.interrupted();
    Attempt attempt = new Attempt(requests);
    try {
      for (int tries = 0; ; tries++) {
        try {
          Commit commit = attempt.run();
          if (commit != null) {
            return commit;
          } else if (System.nanoTime() - deadline > 0) {
            throw new IOException("other writers got in first for " + TIMEOUT.toSeconds() + " s");
          }
        } catch (IOException | RuntimeException | Error e) {
          if (!Thread.currentThread().isInterrupted() || System.nanoTime() - deadline > 0) {
            return failed(requests.size(), e, attempt.inDoubt);
          }
        }
        interrupted |= Thread.interrupted();
        LockSupport.parkNanos(
            ThreadLocalRandom.current().nextLong(Math.min(tries, 10) * 100_000 + 1));
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  static RecordingException damaged(String jobId) {
    return new RecordingException(
        Reason.JOB_DAMAGED, jobId, "has lost or changed a line that this writer wrote");
  }

  private Commit failed(int requests, Throwable thrown, boolean inDoubt) {
    RecordingException failure =
        thrown instanceof RecordingException e
            ? e
            : new RecordingException(Reason.STORE_FAILED, jobId, "could not be written", thrown);
    signerFailed |= failure.reason() == Reason.SIGNER_FAILED;
    return new Commit(
        Collections.nCopies(requests, new Result.Failed(failure, inDoubt)), List.of());
  }

  /** The tries at one batch. */
  private final class Attempt {
    private final List<Request> requests;
    private boolean closes;
    private boolean probes;
    private boolean needsLines;
    private boolean inDoubt;

    Attempt(List<Request> requests) {
      this.requests = requests;
      for (Request request : requests) {
        Draft draft = request.draft();
        closes |= request instanceof Request.Close || request instanceof Request.CloseIfIdle;
        probes |= request instanceof Request.Probe;
        needsLines |=
            request instanceof Request.CloseIfIdle || (draft != null && draft.onceAs() != null);
      }
    }

    /** Returns null if the job has changed meanwhile. */
    @Nullable Commit run() throws IOException {
      View before = known;
      known = null;
      ChainEnd noted = closes && !alone ? Losses.of(store, jobId).orElse(null) : null;
      if (before != null && !needsLines && noted == null && (heldFromStart || !closes)) {
        return append(before, JobLines.NONE, null, true);
      }
      try (JobLines job = store.open(jobId)) {
        // An empty append has the store settle what became of the failed ones.
        if (lastInDoubt > 0 && store.append(jobId, job.version(), List.of()).isEmpty()) {
          return null;
        }
        boolean same = before != null && before.version().equals(job.version());
        return append(same ? requireNonNull(before) : read(job), job, noted, probes);
      }
    }

    private @Nullable Commit append(
        View view, JobLines job, @Nullable ChainEnd noted, boolean evenNothing) throws IOException {
      boolean damaged = wroteAfterLoss || view.lost() != null;
      Batch batch =
          new Batch(
              own,
              keyedCalls,
              view,
              job,
              new Batch.History(continued, heldFromStart, damaged, noted));
      Commit commit = batch.decide(requests);
      List<byte[]> lines = batch.lines();
      if (signerFailed && probes && lines.isEmpty()) {
        own.recorder().sign(own.opening(null), null); // A trial, which is not kept.
      }
      Optional<Version> version =
          lines.isEmpty() && !evenNothing ? Optional.of(view.version()) : append(view, lines);
      if (version.isEmpty()) {
        alone = false;
        return null;
      }
      remember(view, batch, version.get());
      signerFailed &= lines.isEmpty() && !probes;
      return commit;
    }

    private Optional<Version> append(View view, List<byte[]> lines) throws IOException {
      try {
        return store.append(jobId, view.version(), lines);
      } catch (IOException | RuntimeException | Error e) {
        if (!lines.isEmpty()) {
          inDoubt = true;
          firstInDoubt = Math.min(firstInDoubt, view.end().seq() + 1);
          lastInDoubt = Math.max(lastInDoubt, view.end().seq() + lines.size());
        }
        throw e;
      }
    }
  }

  private void remember(View before, Batch batch, Version version) {
    View after = View.of(version, batch.end());
    if (!batch.lines().isEmpty()) {
      heldFromStart |= before.end().seq() == 0;
      keyedCalls.appended(before.end().seq(), batch.lines());
      firstInDoubt = Long.MAX_VALUE;
      lastInDoubt = 0;
    }
    // Until it writes more, the writer looks for a lost line, as the job may yet be restored.
    if (batch.goesOn() || (!before.landed().isEmpty() && before.lost() == null)) {
      wroteAfterLoss |= before.lost() != null;
      written = after;
    }
    boolean settled = batch.goesOn() || (before.lost() == null && before.fragment().length == 0);
    known = settled || batch.end().closed() ? after : null;
  }

  private View read(JobLines job) throws IOException {
    Version version = job.version();
    Optional<ChainEnd> archived = job.isEmpty() ? archivedEnd() : Optional.empty();
    if (archived.isPresent()) {
      return View.of(version, archived.get());
    }
    ChainEnd lost = null;
    if (written != null
        && (version.end() < written.version().end() || !Heads.has(job, written.end()))) {
      lost = written.end();
      heldFromStart = false;
      Losses.note(store, lost);
      if (job.isEmpty()) {
        throw damaged(jobId);
      }
    }
    return new View(version, Heads.trusted(jobId, job, trust), job.fragment(), lost, landed(job));
  }

  /** Returns the end of a job that has no lines because it was closed and then taken away. */
  private Optional<ChainEnd> archivedEnd() throws IOException {
    if (written != null && written.end().closed()) {
      return Optional.of(written.end());
    }
    return store.catalog().closed(JobIds.first(jobId)).stream()
        .filter(end -> end.jobId().equals(jobId))
        .findFirst();
  }

  private Map<String, Receipt> landed(JobLines job) throws IOException {
    Map<String, Receipt> landed = new HashMap<>();
    for (long position = firstInDoubt; position <= lastInDoubt; position++) {
      byte[] line = job.at(position);
      if (line.length > 0) {
        Receipt receipt = Heads.receipt(jobId, line);
        landed.put(receipt.id(), receipt);
      }
    }
    return landed;
  }
}
