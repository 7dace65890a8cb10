package dev.aer1.journal.ledger;

import dev.aer1.journal.ledger.log.LedgerNames;
import dev.aer1.journal.ledger.log.SideLines;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.StoredLines;
import dev.aer1.model.FormatException;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.ledger.LedgerEntry;
import dev.aer1.verify.ledger.LineRange;
import dev.aer1.verify.ledger.RemovalReason;
import dev.aer1.verify.line.Hashes;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads what lies beside a store's ledgers of what was erased or retired, and why. */
public final class Removals {
  /**
   * The erasure of some payloads of a job.
   *
   * @param reason why, unless that text has been deleted or changed
   */
  public record Erasure(Instant time, List<LineRange> lines, Optional<String> reason) {
    /** Tells whether it took a line's payload. */
    public boolean covers(long seq) {
      return lines.stream().anyMatch(range -> range.contains(seq));
    }
  }

  /** An erasure's entry, and its place in a ledger. */
  public record Entered(String origin, long index, LedgerEntry.Erased entry) {}

  private Removals() {}

  /** Returns the reason to which an entry's {@code reason} commits, if the store still has it. */
  public static Optional<RemovalReason> reason(JournalStore store, String commitment)
      throws IOException {
    List<RemovalReason> kept = new ArrayList<>();
    new SideLines(store.ledgers(), LedgerNames.reason(commitment))
        .forEach(
            json -> new RemovalReason(json.requiredText("text"), json.requiredText("salt")),
            kept::add);
    return kept.stream().filter(reason -> reason.commitment().equals(commitment)).findFirst();
  }

  /**
   * Returns a job's erasures, oldest first, at a cost that does not depend on the ledger's size.
   * They are read from unsigned copies of the entries, so they are for display and no evidence.
   */
  public static List<Erasure> erasures(JournalStore store, String jobId) throws IOException {
    String name;
    try (JobLines job = store.open(jobId)) {
      name = Hashes.seal(StoredLines.receipt(jobId, job.at(1)));
    } catch (FormatException missingOrDamaged) {
      return List.of();
    }
    List<Erasure> erasures = new ArrayList<>();
    for (Entered entered : erased(store, name)) {
      LedgerEntry.Erased erased = entered.entry();
      erasures.add(
          new Erasure(
              erased.time(),
              erased.lines(),
              reason(store, erased.reason()).map(RemovalReason::text)));
    }
    return List.copyOf(erasures);
  }

  /**
   * Returns the copies of the entries behind {@link #erasures}, by the seal of the job's line 1.
   */
  public static List<Entered> erased(JournalStore store, String jobName) throws IOException {
    List<Entered> copies = new ArrayList<>();
    new SideLines(store.ledgers(), LedgerNames.erased(jobName))
        .forEach(Removals::entered, copies::add);
    return List.copyOf(copies);
  }

  private static Entered entered(JsonObject copy) {
    if (LedgerEntry.of(copy.object("entry")) instanceof LedgerEntry.Erased erased) {
      return new Entered(copy.requiredText("origin"), copy.integer("index").orElse(-1), erased);
    }
    throw new FormatException("ledger", "the entry is no erasure");
  }
}
