package dev.aer1.verify.audit.check;

import dev.aer1.verify.Verdict;
import dev.aer1.verify.audit.AuditFinding;
import java.util.Locale;
import java.util.Optional;

/** The stable codes of an audit's findings. A job that fails on its own has the verifier's code. */
public enum AuditCode {
  // The store
  EMPTY,
  IO,
  NO_KEY,
  NO_LEDGER,
  // A ledger
  LEDGER_DAMAGED,
  LEDGER_SIGNATURE,
  LEDGER_MISSING,
  LEDGER_MOVED,
  LEDGER_STOPPED,
  UNKNOWN_ENTRY,
  BREAK,
  // Outside evidence
  CHECKPOINT,
  ROLLBACK,
  POLICY,
  WITNESS,
  TIMESTAMP,
  NO_EVIDENCE,
  PERIOD,
  ADOPTED,
  // A job and its entries
  NOT_A_JOB,
  MISSING_JOB,
  CUT_JOB,
  CHANGED_JOB,
  MISSING_PAYLOAD,
  CONFLICT,
  MISPLACED_JOB,
  NOT_ENTERED,
  REMOVAL_NOT_DONE,
  ARCHIVE;

  public String text() {
    return name().toLowerCase(Locale.ROOT);
  }

  public AuditFinding failed(String reason) {
    return finding(Verdict.FAILED, reason);
  }

  public AuditFinding unreadable(String reason) {
    return finding(Verdict.UNREADABLE, reason);
  }

  public AuditFinding notShown(String reason) {
    return finding(Verdict.INTACT, reason);
  }

  public AuditFinding remark(String reason) {
    return finding(Verdict.VERIFIED, reason);
  }

  public AuditFinding finding(Verdict verdict, String reason) {
    return new AuditFinding(text(), verdict, reason, Optional.empty());
  }

  public boolean isCodeOf(AuditFinding finding) {
    return finding.check().equals(text());
  }
}
