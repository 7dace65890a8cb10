package dev.aer1.journal.audit;

import dev.aer1.journal.ledger.LedgerException;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.ledger.log.LedgerEntries;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.verify.audit.WitnessAnswer;
import dev.aer1.verify.audit.check.AuditCode;
import dev.aer1.verify.audit.check.AuditTerms;
import dev.aer1.verify.audit.check.LedgerCheck;
import dev.aer1.verify.audit.check.OutsideEvidence;
import dev.aer1.verify.audit.check.StoreCheck;
import dev.aer1.verify.ledger.LedgerEntry;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Policy;
import dev.aer1.verify.tlog.Signature;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Feeds a store's ledgers to their checks: first in full, and later whatever they have gained. */
final class LedgerReader {
  /** So many of the latest cosigned or stamped checkpoints are tried. */
  private static final int MOST_TRIED = 8;

  private final AuditTerms terms;
  private final StoreCheck check;
  private final Areas areas;
  private final Map<List<String>, LedgerCheck> byAreaAndName = new HashMap<>();

  LedgerReader(AuditTerms terms, StoreCheck check, Areas areas) {
    this.terms = terms;
    this.check = check;
    this.areas = areas;
  }

  /**
   * Gathers the evidence first, so that in a live store it is never ahead of the ledger as read.
   */
  void readFirst(WitnessSource witnesses) throws IOException {
    for (Map.Entry<String, JournalStore> area : areas.audited().entrySet()) {
      List<StoredLedger> ledgers = StoredLedger.list(area.getValue());
      List<LedgerEntry.Replaced> replaced = replacedBy(ledgers);
      for (StoredLedger ledger : ledgers) {
        checkOf(area.getKey(), ledger, evidenceFor(ledger, witnesses, replaced));
        if (replaced.stream().noneMatch(old -> old.origin().equals(ledger.origin()))) {
          noteState(ledger);
        }
      }
    }
    readNews();
  }

  /** Reads the entries that have been signed since the last reading. */
  void readNews() throws IOException {
    for (Map.Entry<String, JournalStore> area : areas.audited().entrySet()) {
      for (StoredLedger ledger : StoredLedger.list(area.getValue())) {
        LedgerCheck tree = checkOf(area.getKey(), ledger, OutsideEvidence.NONE);
        try {
          read(ledger, tree);
        } catch (LedgerException e) {
          tree.damaged(String.valueOf(e.getMessage()));
        }
      }
    }
  }

  private static void read(StoredLedger ledger, LedgerCheck tree) throws IOException {
    Optional<Checkpoint> latest = ledger.checkpoint();
    if (latest.isPresent() && tree.begin(latest.get())) {
      try (LedgerEntries entries = LedgerEntries.of(ledger, tree.size())) {
        while (entries.next()) {
          AuditRun.requireUninterrupted();
          tree.add(entries.bytes(), entries.entry());
        }
      }
      tree.end(latest.get());
    }
  }

  private LedgerCheck checkOf(String area, StoredLedger ledger, OutsideEvidence offered) {
    return byAreaAndName.computeIfAbsent(
        List.of(area, ledger.name()),
        key -> check.addLedger(area, ledger.origin(), ledger.issuer(), offered));
  }

  private static List<LedgerEntry.Replaced> replacedBy(List<StoredLedger> ledgers)
      throws IOException {
    List<LedgerEntry.Replaced> replaced = new ArrayList<>();
    for (StoredLedger ledger : ledgers) {
      try {
        LedgerEntries.replacedBy(ledger).ifPresent(replaced::add);
      } catch (LedgerException damaged) {
        // The reading of its entries tells of that.
      }
    }
    return replaced;
  }

  private void noteState(StoredLedger ledger) {
    String name = "the ledger " + ledger.origin();
    if (ledger.isStopped()) {
      check.add(
          AuditCode.LEDGER_STOPPED.notShown(
              "a writer found " + name + " rolled back, and stopped it"));
    } else if (ledger.isMoved()) {
      check.add(
          AuditCode.LEDGER_MOVED.remark(
              name + " was copied to another store, which has any later jobs"));
    }
  }

  private OutsideEvidence evidenceFor(
      StoredLedger ledger, WitnessSource witnesses, List<LedgerEntry.Replaced> replaced)
      throws IOException {
    List<WitnessAnswer> answers = List.of();
    Deque<Checkpoint> cosigned = new ArrayDeque<>();
    Deque<OutsideEvidence.Stamp> stamps = new ArrayDeque<>();
    Optional<Policy> policy = terms.policy().filter(Policy::needsWitnesses);
    if (policy.isPresent() && !ledger.origin().isEmpty()) {
      try {
        answers = witnesses.ask(policy.get(), ledger);
      } catch (LedgerException damaged) {
        // The reading of its entries tells of that.
      }
    }
    if (policy.isPresent() && terms.period().hasEnd()) {
      ledger.forEachCosigned(
          kept -> {
            if (claimsQuorum(kept, policy.get())) {
              addToLatest(cosigned, kept);
            }
          });
    }
    if (!terms.authorities().isEmpty()) {
      ledger.forEachTimestamp(
          (kept, token) -> addToLatest(stamps, new OutsideEvidence.Stamp(kept, token)));
    }
    return new OutsideEvidence(
        answers,
        List.copyOf(cosigned),
        List.copyOf(stamps),
        replaced.stream().filter(old -> old.origin().equals(ledger.origin())).toList());
  }

  /** Goes by the names alone, since years of cosignatures would take long to verify. */
  private static boolean claimsQuorum(Checkpoint kept, Policy policy) {
    List<String> names = kept.signatures().stream().map(Signature::name).toList();
    return policy
        .quorum(witness -> Optional.of(witness.key().name()).filter(names::contains))
        .isPresent();
  }

  private static <T> void addToLatest(Deque<T> latest, T item) {
    if (latest.size() == MOST_TRIED) {
      latest.removeFirst();
    }
    latest.addLast(item);
  }
}
