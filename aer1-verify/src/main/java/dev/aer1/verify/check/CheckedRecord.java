package dev.aer1.verify.check;

import dev.aer1.canonical.JsonException;
import dev.aer1.model.Link;
import dev.aer1.verify.Finding;
import dev.aer1.verify.check.Query.Facts;
import dev.aer1.verify.check.Query.Match;
import dev.aer1.verify.line.LineIssuer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one record shows on its own, kept without the record. A faulty one still tells what was read
 * before its fault, so that the lines after it can be followed.
 *
 * @param line the line of the file, or 0
 * @param chained whether it has a {@code chain} object, well formed or not
 * @param tellsOfLoss whether it is a writer's report that lines of the job were lost
 * @param torn whether it is the input's last line, unparsable and without its line feed
 */
record CheckedRecord(
    long line,
    boolean chained,
    @Nullable Link link,
    @Nullable String digest,
    LineIssuer issuer,
    @Nullable Signed signed,
    boolean tellsOfLoss,
    boolean torn,
    Judgement judgement) {
  sealed interface Judgement {}

  record Faulty(Finding fault) implements Judgement {}

  /** No rule is broken. The remarks say what is left unshown, of this record and of its job. */
  record Sound(
      List<Finding> remarks, List<Finding> jobRemarks, Facts facts, Match match, boolean own)
      implements Judgement {}

  static CheckedRecord unparsable(long line, JsonException fault, boolean torn) {
    return new CheckedRecord(
        line,
        false,
        null,
        null,
        LineIssuer.UNKNOWN,
        null,
        false,
        torn,
        new Faulty(Findings.of(fault)));
  }

  @Nullable Finding fault() {
    return judgement instanceof Faulty faulty ? faulty.fault : null;
  }
}
