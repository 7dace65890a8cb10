package dev.aer1.journal.ledger.log;

import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.FormatException;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.ledger.LedgerEntry;
import dev.aer1.verify.ledger.RemovalReason;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads what lies beside a store's ledgers of what was erased or retired, and why. */
public final class Removals {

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

  /** Returns the copies of a job's erasure entries, by the seal of its line 1. */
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
