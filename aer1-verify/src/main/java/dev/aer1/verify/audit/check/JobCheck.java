package dev.aer1.verify.audit.check;

import dev.aer1.canonical.JsonReader;
import dev.aer1.model.FormatException;
import dev.aer1.model.Receipt;
import dev.aer1.model.internal.Times;
import dev.aer1.verify.Finding;
import dev.aer1.verify.Report;
import dev.aer1.verify.audit.AuditFinding;
import dev.aer1.verify.audit.Period;
import dev.aer1.verify.chain.ChainEnd;
import dev.aer1.verify.check.JournalCheck;
import dev.aer1.verify.check.Options;
import dev.aer1.verify.check.Result;
import dev.aer1.verify.io.LineReader;
import dev.aer1.verify.io.Utf8Input;
import dev.aer1.verify.line.Hashes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Verifies one job in one pass, and holds its lines to the heads that the ledgers give for it. As
 * in any verification, one signature covers a run of lines by one key. Used once.
 */
public final class JobCheck {
  private final AuditTerms terms;
  private final LedgerIndex index;
  private final Function<String, Optional<JobAccount>> accounts;
  private final BitSet withheld = new BitSet();
  private final BitSet unerasable = new BitSet();

  private Optional<String> name = Optional.empty();
  private List<JobAccount.Head> heads = List.of();
  private int nextHead;
  private long lines;
  private long changedBy;
  private Instant started = Instant.MIN;
  private boolean beforeEnd;
  private boolean afterStart;

  /** Takes a function from a job's name to its account. */
  public JobCheck(
      AuditTerms terms, LedgerIndex index, Function<String, Optional<JobAccount>> accounts) {
    this.terms = terms;
    this.index = index;
    this.accounts = accounts;
  }

  /**
   * Checks a job from its first bytes and the rest of them, if there is any. It returns nothing for
   * a job whose first line is yet to be written in full.
   */
  public Optional<CheckedJob> check(byte[] start, @Nullable InputStream rest) throws IOException {
    InputStream in = new ByteArrayInputStream(start);
    Result result =
        new JournalCheck(Options.trusting(terms.keys()), null)
            .checkLines(
                new Utf8Input(rest == null ? in : new SequenceInputStream(in, rest)), this::next);
    if (lines == 0 && !readName(start, rest == null)) {
      return Optional.empty();
    }
    Report.Job job = result.job();
    Optional<AuditFinding> fault = faultOf(result);
    boolean unknownEnd = fault.isPresent() && (job == null || lines < job.entries());
    return Optional.of(
        new CheckedJob(
            name,
            Optional.ofNullable(job).map(Report.Job::id),
            job == null ? 0 : job.entries(),
            job != null && job.closed(),
            started,
            lines == 0 || (beforeEnd && (afterStart || (unknownEnd && heads.isEmpty()))),
            withheld,
            unerasable,
            changedBy,
            fault));
  }

  private void next(JournalCheck.SoundLine line) {
    ChainEnd end = line.end();
    lines = end.seq();
    if (lines == 1) {
      begin(end.seal());
    }
    if (!(beforeEnd && afterStart)) {
      noteTime(line.createdAt());
    }
    withheld.set(Math.toIntExact(lines), line.withheld());
    unerasable.set(Math.toIntExact(lines), line.own() && lines > 1);
    for (; nextHead < heads.size() && heads.get(nextHead).lines() <= lines; nextHead++) {
      if (changedBy == 0 && heads.get(nextHead).fingerprint() != index.fingerprint(end)) {
        changedBy = lines;
      }
    }
  }

  /** Times are needless for a job in a ledger when no period is asked for. */
  private void begin(String seal) {
    name = Optional.of(seal);
    Optional<JobAccount> account = accounts.apply(seal);
    heads = account.map(JobAccount::heads).orElse(List.of());
    if (account.isPresent() && terms.period().equals(Period.ALL)) {
      started = account.get().started();
      beforeEnd = true;
      afterStart = true;
    }
  }

  private void noteTime(String text) {
    Instant time = Times.created(text);
    started = lines == 1 ? time : started;
    beforeEnd |= time.isBefore(terms.period().until());
    afterStart |= !time.isBefore(terms.period().since());
  }

  /**
   * Names a job whose line 1 is faulty, so that it is not also told as missing. Returns false if
   * there is no whole line.
   */
  private boolean readName(byte[] start, boolean isAll) throws IOException {
    LineReader.Line first = new LineReader(new ByteArrayInputStream(start)).next();
    if (first == null) {
      return !isAll;
    }
    try {
      name = Optional.of(Hashes.seal(Receipt.of(JsonReader.record(first.bytes()))));
      return true;
    } catch (FormatException e) {
      return !(isAll && first.isTorn(e));
    }
  }

  private static Optional<AuditFinding> faultOf(Result result) {
    if (result.findings().isSound()) {
      return result.job() != null
          ? Optional.empty()
          : Optional.of(AuditCode.NOT_A_JOB.notShown("it holds receipts that are in no job"));
    }
    Finding worst = result.findings().list().get(0);
    String reason = (worst.line() > 0 ? "line " + worst.line() + ": " : "") + worst.reason();
    return Optional.of(new AuditFinding(worst.check(), worst.verdict(), reason, Optional.empty()));
  }
}
