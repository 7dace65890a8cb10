package dev.aer1.journal.chain;

import dev.aer1.journal.CloseReason;
import dev.aer1.journal.JobSummary;
import dev.aer1.journal.RecordingException;
import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.journal.draft.Draft;
import dev.aer1.journal.draft.OwnEntries;
import dev.aer1.journal.draft.Recorder;
import dev.aer1.journal.draft.SignedLine;
import dev.aer1.journal.store.JobLines;
import dev.aer1.model.Receipt;
import dev.aer1.model.internal.Times;
import dev.aer1.verify.chain.ChainEnd;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decides some requests against one view of a job, and signs the lines that they need. Used once.
 */
final class Batch {
  /**
   * What the writer knows besides its view.
   *
   * @param continued the closed job that this one carries on
   * @param heldFromStart whether it wrote line 1, and has found its last line at each write since
   * @param damaged whether it has seen the job lose or change a line
   * @param notedLosses the lines that any writer missed, if this batch may close the job
   */
  record History(
      @Nullable ChainEnd continued,
      boolean heldFromStart,
      boolean damaged,
      List<ChainEnd> notedLosses) {}

  private final Recorder recorder;
  private final OwnEntries own;
  private final KeyedCalls keyedCalls;
  private final View view;
  private final JobLines job;
  private final History history;
  private final List<byte[]> lines = new ArrayList<>();
  private final List<Receipt> ownEntries = new ArrayList<>(0);
  private final Map<String, Receipt> keyed = new HashMap<>();
  private int linesOfLoss;
  private ChainEnd end;

  Batch(OwnEntries own, KeyedCalls keyedCalls, View view, JobLines job, History history) {
    this.recorder = own.recorder();
    this.own = own;
    this.keyedCalls = keyedCalls;
    this.view = view;
    this.job = job;
    this.history = history;
    this.end = view.end();
  }

  /** Returns what comes of the requests once {@link #lines} are appended. */
  Commit decide(List<Request> requests) throws IOException {
    if (view.lost() != null) {
      recordLoss(view.lost());
      linesOfLoss = lines.size();
    }
    List<Result> results = new ArrayList<>(requests.size());
    for (Request request : requests) {
      Result known = knownResultOf(request.draft());
      results.add(known != null ? known : decide(request));
    }
    return new Commit(results, ownEntries);
  }

  View view() {
    return view;
  }

  List<byte[]> lines() {
    return lines;
  }

  ChainEnd end() {
    return end;
  }

  /** Tells whether there are lines besides those that tell of this writer's loss. */
  boolean goesOn() {
    return lines.size() > linesOfLoss;
  }

  private @Nullable Result knownResultOf(@Nullable Draft draft) throws IOException {
    if (draft == null) {
      return null;
    }
    Receipt landed = view.landed().isEmpty() ? null : view.landed().get(draft.id());
    String once = draft.onceAs();
    if (landed != null || once == null) {
      return landed == null ? null : new Result.Written(landed);
    }
    Receipt earlier =
        keyedCalls
            .lineOf(once, job, view.end().seq())
            .map(line -> Heads.receipt(end.jobId(), line))
            .orElse(keyed.get(once));
    return earlier == null ? null : new Result.Repeated(earlier);
  }

  private Result decide(Request request) throws IOException {
    if (request instanceof Request.Flush) {
      return new Result.Done();
    } else if (request instanceof Request.FactIfStored fact) {
      boolean needed = view.landed().containsKey(fact.receiptId());
      return needed ? decide(new Request.Fact(fact.draft())) : new Result.Done();
    } else if (request instanceof Request.CloseIfIdle idle) {
      return closeIfIdle(idle);
    } else if (end.closed()) {
      return new Result.JobClosed(request);
    } else if (request instanceof Request.Close close) {
      return close(close.reason());
    } else if (history.damaged() && !(request instanceof Request.Fact)) {
      return new Result.Refused(Chain.damaged(end.jobId()));
    }
    prepare();
    Draft draft = request.draft();
    return draft == null ? new Result.Done() : new Result.Written(add(draft, false));
  }

  private Result closeIfIdle(Request.CloseIfIdle request) throws IOException {
    // A writer moves on from a job only when that is closed.
    if (!request.jobId().equals(end.jobId()) || end.seq() == 0 || end.closed()) {
      return new Result.Done();
    }
    boolean idle =
        lines.isEmpty()
            && Times.created(Heads.receipt(end.jobId(), job.last()).createdAt())
                .isBefore(request.before())
            && !request.inUseHere().getAsBoolean();
    return idle ? close(CloseReason.IDLE) : new Result.NotIdle();
  }

  private Result close(CloseReason reason) throws IOException {
    if (end.seq() == 0) {
      return new Result.Done(); // A job that never began needs no end.
    }
    boolean held = history.heldFromStart() || view.end().seq() == 0;
    String issuer = held ? recorder.issuer() : issuerOf(job.at(1));
    if (!issuer.equals(recorder.issuer())) {
      return new Result.Refused(
          new RecordingException(
              Reason.WRONG_ISSUER, end.jobId(), "can be closed only by its issuer, " + issuer));
    }
    prepare();
    for (ChainEnd noted : history.notedLosses()) {
      if (view.lost() == null || !noted.seal().equals(view.lost().seal())) {
        recordLoss(noted);
      }
    }
    return new Result.Written(add(own.closing(reason, held), true));
  }

  private String issuerOf(byte[] first) {
    return JobSummary.of(end.jobId(), first, first).issuer();
  }

  /**
   * Adds a line that follows the lost one. It leaves a break in the chain, which every verifier
   * finds and no later line can mend.
   */
  private void recordLoss(ChainEnd lost) throws IOException {
    if (!Heads.accountsFor(job, lost)) {
      ChainEnd found = end;
      prepare();
      end = lost;
      ownEntries.add(add(own.loss(lost.seq(), found.seq()), found.closed()));
    }
  }

  /** Adds what must precede this batch's first line. */
  private void prepare() {
    if (!lines.isEmpty()) {
      return;
    }
    if (end.seq() == 0) {
      ownEntries.add(add(own.opening(history.continued()), false));
    }
    if (view.fragment().length > 0) {
      ownEntries.add(add(own.recovery(view.fragment()), false));
    }
  }

  private Receipt add(Draft draft, boolean close) {
    SignedLine signed = recorder.sign(draft, end.next(close));
    lines.add(signed.line());
    end = ChainEnd.at(signed.receipt(), signed.seal());
    if (draft.onceAs() != null) {
      keyed.put(draft.onceAs(), signed.receipt());
    }
    return signed.receipt();
  }
}
