package dev.aer1.journal.removal;

import dev.aer1.journal.ledger.LedgerException;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.ledger.log.LedgerEntries;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.verify.Trust;
import dev.aer1.verify.audit.LineRange;
import dev.aer1.verify.ledger.JobHead;
import dev.aer1.verify.ledger.LedgerEntry;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Frontier;
import dev.aer1.verify.tlog.Hash;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a store's signed ledgers say of one job. */
final class Account {
  /** The seal that each entry gives to a line, by position. */
  final Map<Long, Set<String>> seals = new HashMap<>();

  /** The lines that had no payload when the job was adopted. */
  final List<LineRange> adoptedWithout = new ArrayList<>();

  final List<LineRange> erased = new ArrayList<>();
  boolean closed;
  boolean retired;
  private String lastLedger = "";

  /**
   * Fills in some accounts, in one pass over the ledgers.
   *
   * @param accounts by the seal of the job's line 1, or if it is gone, of its closing line
   */
  static void read(JournalStore store, Trust trust, Map<String, Account> accounts)
      throws IOException {
    for (StoredLedger ledger : current(store, trust)) {
      Frontier tree = new Frontier();
      try (LedgerEntries entries = LedgerEntries.of(ledger, 0)) {
        while (entries.next()) {
          tree.add(Hash.leaf(entries.bytes()));
          if (entries.entry() instanceof LedgerEntry.OfJob entry) {
            JobHead job = entry.job();
            Account account = accounts.getOrDefault(job.name(), accounts.get(job.seal()));
            if (account != null) {
              account.add(ledger.name(), entry);
            }
          }
        }
      }
      if (!ledger.checkpoint().orElseThrow().matches(tree)) {
        throw new LedgerException(
            LedgerException.Reason.DAMAGED,
            "the entries of the ledger " + ledger.origin() + " are not those that were signed");
      }
    }
  }

  /** Returns the ledgers that a trusted key signed, less those that such a one has replaced. */
  private static List<StoredLedger> current(JournalStore store, Trust trust) throws IOException {
    List<StoredLedger> trusted = new ArrayList<>();
    Set<String> replaced = new HashSet<>();
    for (StoredLedger ledger : StoredLedger.list(store)) {
      try {
        Checkpoint last = ledger.checkpoint().orElse(null);
        if (last != null && last.signer(trust.keys()).isPresent()) {
          trusted.add(ledger);
          LedgerEntries.replacedBy(ledger).ifPresent(old -> replaced.add(old.origin()));
        }
      } catch (LedgerException damaged) {
        // It accounts for no job. If it is the writer's own, nothing can be entered in it either.
      }
    }
    return trusted.stream().filter(ledger -> !replaced.contains(ledger.origin())).toList();
  }

  private void add(String ledger, LedgerEntry.OfJob entry) {
    JobHead job = entry.job();
    seals.computeIfAbsent(job.lines(), none -> new HashSet<>(2)).add(job.seal());
    closed |= job.closed();
    retired |= entry instanceof LedgerEntry.Retired;
    if (entry instanceof LedgerEntry.Erased erasure) {
      erased.addAll(erasure.lines());
    } else if (entry instanceof LedgerEntry.Adopted adoption && !ledger.equals(lastLedger)) {
      adoptedWithout.addAll(adoption.withheld());
    }
    lastLedger = ledger;
  }
}
