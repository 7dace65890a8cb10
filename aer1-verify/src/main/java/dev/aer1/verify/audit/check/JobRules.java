package dev.aer1.verify.audit.check;

import static dev.aer1.model.display.Wording.count;
import static dev.aer1.model.display.Wording.digits;

import dev.aer1.verify.audit.AuditFinding;
import dev.aer1.verify.audit.LineRange;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** Compares a job that is sound on its own with what the ledgers say of it. Pure functions. */
final class JobRules {
  private JobRules() {}

  /** Returns the first way in which a job, in the store or an archive, is not as entered. */
  static Optional<AuditFinding> difference(CheckedJob job, JobAccount account) {
    Optional<String> conflict = account.conflict();
    if (conflict.isPresent()) {
      return Optional.of(AuditCode.CONFLICT.failed("the ledger records " + conflict.get()));
    } else if (job.changedBy() > 0) {
      return Optional.of(
          AuditCode.CHANGED_JOB.failed(
              "it was rewritten: its first %s are not those that the ledger records"
                  .formatted(count(job.changedBy(), "line"))));
    } else if (job.lines() < account.lines()) {
      return Optional.of(
          AuditCode.CUT_JOB.failed(
              "it was cut short: it has %s of the %s that the ledger records"
                  .formatted(digits(job.lines()), count(account.lines(), "line"))));
    }
    BitSet unexplained = erasable(job, account.erased());
    unexplained.or(linesIn(account.adoptedWithout(), job));
    unexplained.flip(0, job.withheld().length());
    unexplained.and(job.withheld());
    return unexplained.isEmpty()
        ? Optional.empty()
        : Optional.of(
            AuditCode.MISSING_PAYLOAD.failed(
                "the content of %s is gone, from line %d on, and the ledger records no such erasure"
                    .formatted(
                        count(unexplained.cardinality(), "line"), unexplained.nextSetBit(0))));
  }

  /** Returns a removal that was entered before the audit began, and that the store has not done. */
  static Optional<AuditFinding> undone(CheckedJob job, JobAccount account) {
    BitSet left = erasable(job, account.erasedBefore());
    left.andNot(job.withheld());
    if (!account.retiredBefore() && left.isEmpty()) {
      return Optional.empty();
    }
    String what =
        account.retiredBefore()
            ? "it was retired, but is still in the store. Run 'aer1 retire' again"
            : "line %d was erased, but still has its content. Run 'aer1 erase' again"
                .formatted(left.nextSetBit(0));
    return Optional.of(AuditCode.REMOVAL_NOT_DONE.notShown("the ledger says that " + what));
  }

  /** The journal's own lines tell of gaps and losses, so no entry can excuse their erasure. */
  private static BitSet erasable(CheckedJob job, List<LineRange> ranges) {
    BitSet lines = linesIn(ranges, job);
    lines.andNot(job.unerasable());
    return lines;
  }

  private static BitSet linesIn(List<LineRange> ranges, CheckedJob job) {
    BitSet lines = new BitSet();
    for (LineRange range : ranges) {
      if (range.first() <= job.lines()) {
        lines.set((int) range.first(), (int) Math.min(range.last(), job.lines()) + 1);
      }
    }
    return lines;
  }
}
