package dev.aer1.verify.read;

import dev.aer1.verify.Report;
import dev.aer1.verify.Verdict;

/** A journal was about to be relied on, and its verdict is worse than was required. */
public final class BrokenJournalException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  private final Verdict verdict;

  BrokenJournalException(Report report) {
    super("the journal's verdict is " + report);
    verdict = report.verdict();
  }

  /** Returns the verdict. */
  public Verdict verdict() {
    return verdict;
  }
}
