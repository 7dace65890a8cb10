package dev.aer1.verify.audit.check;

import dev.aer1.verify.audit.LineRange;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What the ledgers say of one job.
 *
 * @param row its place in the {@link LedgerIndex}
 * @param started the time of its first line, to the second
 * @param heads from the fewest lines to the most
 * @param adoptedWithout the lines that had no payload when every ledger first saw the job
 * @param erased the lines of all erasures
 * @param erasedBefore the lines of those erasures that were entered before the audit began
 * @param retiredBefore whether it was retired before the audit began
 */
public record JobAccount(
    int row,
    Instant started,
    List<Head> heads,
    List<LineRange> adoptedWithout,
    List<LineRange> erased,
    List<LineRange> erasedBefore,
    boolean retiredBefore) {
  /** The job had so many lines, and the last had this fingerprint. */
  record Head(long lines, boolean closed, long fingerprint) {}

  long lines() {
    return heads.isEmpty() ? 0 : heads.get(heads.size() - 1).lines;
  }

  /** Says why the entries cannot all be true of any one job. */
  Optional<String> conflict() {
    for (int i = 1; i < heads.size(); i++) {
      Head before = heads.get(i - 1);
      if (before.lines == heads.get(i).lines && !before.equals(heads.get(i))) {
        return Optional.of("two different versions of line " + before.lines);
      } else if (before.closed && before.lines < heads.get(i).lines) {
        return Optional.of("lines after it was closed at line " + before.lines);
      }
    }
    return Optional.empty();
  }
}
