package dev.aer1.journal;

import static java.util.Objects.requireNonNull;

import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.journal.store.LockedJob;
import dev.aer1.model.Receipt;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Links, signs and appends batches of writes to one job, and then to the jobs that continue it.
 * Used by one thread at a time.
 *
 * <p>The head is read under the store's lock for each batch, so writers never fork a job. Nothing
 * is remembered of a batch until the store has said that it is durable.
 */
final class ChainWriter {
  private final Settings settings;
  private final OwnEntries own;
  private final boolean conversation;
  private final Tenancy tenancy;

  private volatile String jobId;
  private volatile @Nullable Head continued;
  private @Nullable Written lastWritten;
  private boolean heldFromStart;
  private boolean wroteAfterLoss;
  private boolean signerFailed;
  private @Nullable Head missed;
  private @Nullable Head noted;
  private KeyedCalls keyedCalls;

  ChainWriter(
      Settings settings, OwnEntries own, String jobId, boolean conversation, Tenancy tenancy) {
    this.tenancy = tenancy;
    this.settings = settings;
    this.own = own;
    this.jobId = jobId;
    this.conversation = conversation;
    this.keyedCalls = new KeyedCalls(settings.keyWindow());
  }

  String jobId() {
    return jobId;
  }

  /** Tells whether the job closed, and the one now written is only for results that came late. */
  boolean isOverflow() {
    return !conversation && continued != null;
  }

  /**
   * Writes or refuses each write that is not done, in order. If this throws, the rest stay undone.
   *
   * @param ownEntries is given the entries that the journal wrote unasked
   */
  void append(List<Write> batch, List<Receipt> ownEntries) throws IOException {
    List<Write> left = undone(batch);
    while (!left.isEmpty()) {
      List<Write> writes = left;
      if (tenancy.isDue() && writes.stream().anyMatch(Write::opens)) {
        tenancy.beforeWriting(jobId);
      }
      boolean closes = isOverflow() || writes.stream().anyMatch(w -> w.kind == Write.Kind.CLOSE);
      List<Head> losses = closes ? new Losses(settings.store()).of(jobId) : List.of();
      Turn turn;
      try {
        turn = settings.store().withLock(jobId, job -> new Turn(job, losses).take(writes));
        turn.settle(ownEntries);
      } catch (RecordingException e) {
        signerFailed |= e.reason() == Reason.SIGNER_FAILED;
        throw e;
      } finally {
        noteLoss();
      }
      left = undone(batch);
      if (!left.isEmpty()) {
        moveOnFrom(turn.head);
      }
    }
  }

  private void noteLoss() {
    try {
      if (missed != null && !missed.equals(noted)) {
        new Losses(settings.store()).add(missed);
        noted = missed;
      }
    } catch (IOException e) {
      Listeners.warn("The loss of a line could not be noted; the next write tries again", e);
    }
  }

  private void moveOnFrom(Head closed) {
    jobId = closed.successorId();
    continued = closed;
    tenancy.movedOn();
    lastWritten = null;
    heldFromStart = false;
    wroteAfterLoss = false;
    keyedCalls = new KeyedCalls(settings.keyWindow());
  }

  private static List<Write> undone(List<Write> batch) {
    List<Write> left = new ArrayList<>(batch.size());
    for (Write write : batch) {
      if (!write.done) {
        left.add(write);
      }
    }
    return left;
  }

  /** What is done under one holding of the store's lock. */
  private final class Turn {
    private final LockedJob job;
    private final List<Line> lines = new ArrayList<>();
    private final List<Write> handled = new ArrayList<>();
    private final List<Receipt> unasked = new ArrayList<>();
    private final Map<String, Receipt> keyed = new HashMap<>();
    private final List<Head> losses;
    private final @Nullable Head lost;
    private int linesOfLoss;
    private Head head;

    Turn(LockedJob job, List<Head> losses) throws IOException {
      this.job = job;
      this.losses = losses;
      lost = lastWritten == null || lastWritten.isIn(job) ? null : lastWritten.head();
      if (lost != null) {
        missed = lost;
        heldFromStart = false;
        if (job.size() == 0) {
          throw damaged();
        }
      }
      boolean stillOurs = lost == null && lastWritten != null && lastWritten.end() == job.size();
      head =
          stillOurs ? requireNonNull(lastWritten).head() : Head.read(jobId, job, settings.trust());
    }

    private RecordingException damaged() {
      return new RecordingException(
          Reason.JOB_DAMAGED, jobId, "has lost or changed a line that this writer wrote");
    }

    /**
     * Adds a line that follows the lost one. It leaves a break in the chain, which every verifier
     * finds and no later line can mend.
     */
    private void recordLoss(Head line) throws IOException {
      if (!line.isAccountedForIn(job)) {
        Head found = head;
        prepare();
        head = line;
        unasked.add(add(own.loss(line.seq(), found.seq()), found.closed()).receipt());
      }
    }

    Turn take(List<Write> writes) throws IOException {
      if (lost != null) {
        recordLoss(lost);
        linesOfLoss = lines.size();
      }
      for (Write write : writes) {
        write.receipt = null;
        write.refusal = null;
        if (isThereAlready(write) || handle(write)) {
          handled.add(write);
        }
      }
      if (isOverflow() && !lines.isEmpty() && !head.closed()) {
        recordNotedLosses();
        unasked.add(add(own.closing(CloseReason.FINISHED, opensTheJob()), true).receipt());
      }
      List<byte[]> bytes = new ArrayList<>(lines.size());
      for (Line line : lines) {
        bytes.add(line.bytes());
      }
      job.append(bytes);
      return this;
    }

    void settle(List<Receipt> ownEntries) {
      heldFromStart |= opensTheJob();
      signerFailed &= lines.isEmpty();
      // Until it writes more, the writer waits for its lost line, as the job may yet be restored.
      if (lines.size() > linesOfLoss) {
        wroteAfterLoss |= lost != null;
        lastWritten = Written.of(lines.get(lines.size() - 1));
      }
      for (Write write : handled) {
        write.done = true;
      }
      ownEntries.addAll(unasked);
      if (head.closed() && !lines.isEmpty()) {
        tenancy.closed(jobId);
      }
    }

    private boolean isThereAlready(Write write) throws IOException {
      String once = write.draft == null ? null : write.draft.onceAs();
      if (write.attempt != null && write.attempt.isIn(job)) {
        write.receipt = write.attempt.receipt();
      } else if (once != null) {
        Optional<byte[]> line = keyedCalls.lineOf(once, job);
        write.receipt = line.isPresent() ? Head.receiptOf(jobId, line.get()) : keyed.get(once);
        write.repeated = write.receipt != null;
      }
      return write.receipt != null;
    }

    /** Returns false for a write that must go to the job that continues this one. */
    private boolean handle(Write write) throws IOException {
      if (write.kind == Write.Kind.FLUSH) {
        return true;
      }
      if (write.ifStored != null && !write.ifStored.isIn(job)) {
        return true;
      }
      write.ifStored = null;
      boolean isNew = write.kind == Write.Kind.PROBE || write.kind == Write.Kind.OFFER;
      if (isNew && (lost != null || wroteAfterLoss) && !(conversation && head.closed())) {
        write.refusal = damaged();
        return true;
      }
      if (write.idleness != null) {
        closeIfIdle(write, write.idleness);
        return true;
      }
      if (!conversation && (head.closed() || isOverflow()) && write.kind != Write.Kind.FACT) {
        write.refusal = write.kind == Write.Kind.CLOSE ? null : RecordingException.closed(jobId);
        return true;
      }
      if (head.closed()) {
        return false;
      }
      if (write.kind == Write.Kind.CLOSE) {
        close(write);
        return true;
      }
      prepare();
      if (write.draft != null) {
        addFor(write, write.draft, false);
      } else if (signerFailed && lines.isEmpty()) {
        settings.recorder().sign(own.opening(null), null); // A trial, which is not kept.
      }
      return true;
    }

    private void closeIfIdle(Write write, Idleness idleness) throws IOException {
      // A writer moves on from a job only when that is closed.
      boolean open = jobId.equals(idleness.jobId()) && head.seq() > 0 && !head.closed();
      write.spared = open && !(lines.isEmpty() && idleness.holdsFor(job));
      if (open && !write.spared) {
        close(write);
      }
    }

    private void close(Write write) throws IOException {
      if (head.seq() == 0) {
        return; // A job that never began needs no end.
      }
      boolean held = heldFromStart || opensTheJob();
      if (!held && !firstIssuer().equals(settings.recorder().issuer())) {
        write.refusal =
            new RecordingException(
                Reason.WRONG_ISSUER, jobId, "can be closed only by its issuer, " + firstIssuer());
        return;
      }
      prepare();
      recordNotedLosses();
      addFor(write, own.closing(write.reason, held), true);
    }

    private void recordNotedLosses() throws IOException {
      for (Head line : losses) {
        if (lost == null || !line.seal().equals(lost.seal())) {
          recordLoss(line);
        }
      }
    }

    private String firstIssuer() throws IOException {
      return JobSummary.issuerOf(Head.receiptOf(jobId, job.firstLine()));
    }

    /** Adds what must precede this turn's first line. */
    private void prepare() throws IOException {
      if (!lines.isEmpty()) {
        return;
      }
      if (head.seq() == 0) {
        unasked.add(add(own.opening(continued), false).receipt());
      }
      byte[] fragment = job.setAsideFragment();
      if (fragment.length > 0) {
        unasked.add(add(own.recovery(fragment), false).receipt());
      }
    }

    private void addFor(Write write, Draft draft, boolean close) {
      Line line = add(draft, close);
      write.attempt = line;
      write.receipt = line.receipt();
      if (draft.onceAs() != null) {
        keyed.put(draft.onceAs(), line.receipt());
      }
    }

    private Line add(Draft draft, boolean close) {
      long offset = lines.isEmpty() ? job.size() : lines.get(lines.size() - 1).end();
      Line line = new Line(settings.recorder().sign(draft, head.next(close)), offset);
      lines.add(line);
      head = line.head();
      return line;
    }

    private boolean opensTheJob() {
      return !lines.isEmpty() && lines.get(0).head().seq() == 1;
    }
  }
}
