package dev.aer1.journal.ledger.write;

import dev.aer1.verify.ledger.LedgerEntry;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** An entry, and the key under which the index keeps its job. */
record KeyedEntry(String key, LedgerEntry entry) {
  static KeyedEntry mark(Instant time, Optional<LedgerEntry.Replaced> replaces) {
    return new KeyedEntry("0".repeat(LedgerIssuer.SHORT), new LedgerEntry.Mark(time, replaces));
  }

  /** Adds its job's state, if it is about a job, given its place in the ledger. */
  void addState(long index, List<String> states) {
    if (entry instanceof LedgerEntry.OfJob about) {
      states.add(EnteredJob.of(key, index, about).text());
    }
  }
}
