package dev.aer1.verify.check;

import dev.aer1.canonical.JsonException;
import dev.aer1.model.FormatException;
import dev.aer1.verify.CheckOutcome;
import dev.aer1.verify.Finding;
import dev.aer1.verify.Verdict;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The findings so far. Immutable, and of bounded size: equal ones are counted, not repeated. */
public final class Findings {
  public static final Findings NONE = new Findings(List.of(), Verdict.VERIFIED, 0);

  private static final int MOST_FAULTS = 50;

  private final List<Finding> found;
  private final Verdict verdict;
  private final long faults;

  private Findings(List<Finding> found, Verdict verdict, long faults) {
    this.found = found;
    this.verdict = verdict;
    this.faults = faults;
  }

  /**
   * Returns the finding of a broken rule. A limit or a missing payload shows nothing either way.
   */
  public static Finding of(FormatException fault) {
    return of(fault, !is(fault, Code.LIMIT) && !is(fault, Code.NO_PAYLOAD));
  }

  /** Returns the finding of a document that is not strict JSON. Only a repeated name fails it. */
  public static Finding ofUnparsable(JsonException fault) {
    return of(fault, is(fault, Code.DUPLICATE_MEMBER));
  }

  /** Returns the finding of trouble in reading. */
  public static Finding ofTrouble(IOException trouble) {
    String cause = Objects.requireNonNullElse(trouble.getMessage(), trouble.toString());
    if (trouble instanceof NoSuchFileException) {
      cause = "there is no such file";
    } else if (trouble instanceof AccessDeniedException) {
      cause = "permission is denied";
    }
    return Code.IO.unreadable("cannot be read: " + cause);
  }

  private static Finding of(FormatException fault, boolean fails) {
    CheckOutcome outcome = fails ? CheckOutcome.FAILED : CheckOutcome.NOT_CHECKED;
    Verdict verdict = fails ? Verdict.FAILED : Verdict.UNREADABLE;
    return new Finding(fault.rule(), outcome, reason(fault), verdict, 0, 0, 1);
  }

  public static boolean is(FormatException fault, Code code) {
    return fault.rule().equals(code.text());
  }

  public static String reason(FormatException fault) {
    return fault instanceof JsonException json ? json.reason() : String.valueOf(fault.getMessage());
  }

  public static boolean isFault(Finding finding) {
    return finding.verdict() == Verdict.FAILED || finding.verdict() == Verdict.UNREADABLE;
  }

  public Findings plus(List<Finding> more) {
    Findings all = this;
    for (Finding finding : more) {
      all = all.plus(finding);
    }
    return all;
  }

  public Findings plus(Finding finding) {
    String check = finding.check();
    String reason = finding.reason();
    if (isFault(finding) && found.size() >= MOST_FAULTS && indexOf(check, reason) < 0) {
      String what = finding.verdict() == Verdict.FAILED ? "failure" : "unreadable part";
      check = Code.MORE.text();
      reason = "a further " + what + " is not listed";
    }
    List<Finding> all = new ArrayList<>(found);
    int at = indexOf(check, reason);
    if (at < 0) {
      all.add(
          new Finding(
              check,
              finding.outcome(),
              reason,
              finding.verdict(),
              finding.seq(),
              finding.line(),
              finding.count()));
    } else {
      Finding first = all.get(at);
      long count = first.count() + finding.count();
      all.set(
          at,
          new Finding(
              check, first.outcome(), reason, first.verdict(), first.seq(), first.line(), count));
    }
    return new Findings(all, verdict.worst(finding.verdict()), faults + (isFault(finding) ? 1 : 0));
  }

  private int indexOf(String check, String reason) {
    int at = found.size() - 1;
    while (at >= 0
        && !(found.get(at).check().equals(check) && found.get(at).reason().equals(reason))) {
      at--;
    }
    return at;
  }

  public Verdict verdict() {
    return verdict;
  }

  /** Tells whether everything so far was readable and held. */
  public boolean isSound() {
    return faults == 0;
  }

  /** Tells whether the verdict is lost and the report is full, so that costly checks can stop. */
  boolean isHopeless() {
    return verdict == Verdict.FAILED && faults >= MOST_FAULTS;
  }

  /** Returns the worst first, and among those the earliest. */
  public List<Finding> list() {
    return found.stream().sorted((a, b) -> b.verdict().compareTo(a.verdict())).toList();
  }
}
