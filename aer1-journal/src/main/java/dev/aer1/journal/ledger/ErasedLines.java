package dev.aer1.journal.ledger;

import dev.aer1.journal.ledger.log.Removals;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.format.StoredLines;
import dev.aer1.model.FormatException;
import dev.aer1.verify.audit.LineRange;
import dev.aer1.verify.ledger.LedgerEntry;
import dev.aer1.verify.ledger.RemovalReason;
import dev.aer1.verify.line.Hashes;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The erasure of some payloads of a job.
 *
 * @param reason why, unless that text has been deleted or changed
 */
public record ErasedLines(Instant time, List<LineRange> lines, Optional<String> reason) {
  /**
   * Returns a job's erasures, oldest first, at a cost that does not depend on the ledger's size.
   * They are read from unsigned copies of the entries, so they are for display and no evidence.
   */
  public static List<ErasedLines> of(JournalStore store, String jobId) throws IOException {
    String name;
    try (JobLines job = store.open(jobId)) {
      name = Hashes.seal(StoredLines.receipt(jobId, job.at(1)));
    } catch (FormatException missingOrDamaged) {
      return List.of();
    }
    List<ErasedLines> erasures = new ArrayList<>();
    for (Removals.Entered entered : Removals.erased(store, name)) {
      LedgerEntry.Erased erased = entered.entry();
      erasures.add(
          new ErasedLines(
              erased.time(),
              erased.lines(),
              Removals.reason(store, erased.reason()).map(RemovalReason::text)));
    }
    return List.copyOf(erasures);
  }

  /** Tells whether it took a line's payload. */
  public boolean covers(long seq) {
    return lines.stream().anyMatch(range -> range.contains(seq));
  }
}
