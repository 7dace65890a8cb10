package dev.aer1.journal.ledger.write;

import dev.aer1.journal.ledger.LedgerException;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.ledger.log.LedgerEntries;
import dev.aer1.journal.ledger.log.LedgerNames;
import dev.aer1.journal.ledger.log.Removals;
import dev.aer1.journal.ledger.log.SideLines;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.format.StoredLines;
import dev.aer1.model.FormatException;
import dev.aer1.model.Members;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.audit.LineRange;
import dev.aer1.verify.ledger.JobHead;
import dev.aer1.verify.ledger.LedgerEntry;
import dev.aer1.verify.ledger.RemovalReason;
import dev.aer1.verify.line.Payloads;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Enters erasures and retirements, of closed jobs that are as the ledger knows them. */
record RemovalWriter(JournalStore store, LedgerIssuer issuer, LedgerWriter writer) {
  void erase(Map<String, List<LineRange>> lines, String why) throws IOException {
    RemovalReason reason = RemovalReason.of(why);
    Instant now = issuer.clock().instant();
    LedgerHead head = enter(lines.keySet());
    List<KeyedEntry> entries = new ArrayList<>();
    for (Map.Entry<String, List<LineRange>> job : lines.entrySet()) {
      String key = issuer.keyOf(job.getKey());
      Ends ends = endsOf(job.getKey(), writer.find(head, key));
      for (LineRange range : job.getValue()) {
        if (range.last() >= ends.head.lines()) {
          throw refused(job.getKey(), "only the lines before its closing line can be erased");
        }
      }
      List<LineRange> due = EarlierEntries.without(job.getValue(), erasedOf(ends.head));
      for (int from = 0; from < due.size(); from += LineRange.MOST_IN_AN_ENTRY) {
        List<LineRange> some =
            due.subList(from, Math.min(due.size(), from + LineRange.MOST_IN_AN_ENTRY));
        Optional<String> continues = some.get(0).contains(1) ? ends.continues() : Optional.empty();
        entries.add(
            new KeyedEntry(
                key, new LedgerEntry.Erased(now, ends.head, some, reason.commitment(), continues)));
      }
    }
    commit(entries, reason);
  }

  void retire(Collection<String> jobIds, String why) throws IOException {
    RemovalReason reason = RemovalReason.of(why);
    String commitment = reason.commitment();
    Instant now = issuer.clock().instant();
    LedgerHead head = enter(jobIds);
    List<KeyedEntry> entries = new ArrayList<>();
    for (String jobId : new LinkedHashSet<>(jobIds)) {
      String key = issuer.keyOf(jobId);
      EnteredJob known = writer.find(head, key);
      if (known == null || !known.isRetired()) {
        JobHead job = endsOf(jobId, known).head;
        entries.add(
            new KeyedEntry(key, new LedgerEntry.Retired(now, job, issuer.idOf(jobId), commitment)));
      }
    }
    commit(entries, reason);
  }

  private record Ends(Receipt first, JobHead head) {
    Optional<String> continues() {
      return Payloads.read(first)
          .flatMap(payload -> payload.object(Members.CONTINUES).string(Members.ROOT_HASH));
    }
  }

  /** Enters the jobs themselves, where the ledger lacks them. */
  private LedgerHead enter(Collection<String> jobIds) throws IOException {
    for (Iterator<String> rest = jobIds.iterator(); rest.hasNext(); ) {
      Round round = new Round(store, issuer, writer, Long.MAX_VALUE);
      while (rest.hasNext() && !round.isFull()) {
        round.look(rest.next());
      }
      round.commit(null);
      Optional<Map.Entry<String, String>> job = round.refused().entrySet().stream().findFirst();
      if (job.isPresent()) {
        throw refused(job.get().getKey(), job.get().getValue());
      }
    }
    return writer.head();
  }

  private Ends endsOf(String jobId, @Nullable EnteredJob known) throws IOException {
    try (JobLines job = store.open(jobId)) {
      if (job.isEmpty()) {
        throw refused(jobId, "there is no such job");
      } else if (known == null) {
        throw refused(jobId, "it is not a job of the issuer " + issuer.name());
      } else if (known.isOpen() || known.isRetired()) {
        throw refused(jobId, known.isOpen() ? "it is still open" : "it is retired");
      }
      Receipt first = StoredLines.receipt(jobId, job.at(1));
      JobHead head = JobHead.of(first, StoredLines.receipt(jobId, job.last()));
      if (!known.isNamed(head.name()) || !known.endsWith(head.seal())) {
        throw refused(jobId, "it is no longer as the ledger says it was closed");
      }
      return new Ends(first, head);
    } catch (FormatException e) {
      throw refused(jobId, "it cannot be read: " + e.getMessage());
    }
  }

  /** Returns the lines whose erasure is entered. Anyone may add a copy, so each is looked up. */
  private List<LineRange> erasedOf(JobHead job) throws IOException {
    List<LineRange> lines = new ArrayList<>();
    for (Removals.Entered copy : Removals.erased(store, job.name())) {
      StoredLedger ledger = writer.stored().orElse(null);
      if (ledger != null && ledger.origin().equals(copy.origin()) && copy.index() >= 0) {
        try (LedgerEntries entries = LedgerEntries.of(ledger, copy.index())) {
          if (entries.next()
              && entries.entry() instanceof LedgerEntry.Erased erased
              && erased.job().equals(job)) {
            lines.addAll(erased.lines());
          }
        }
      }
    }
    return lines;
  }

  /** The reason is kept first, so that no entry is ever without it. */
  private void commit(List<KeyedEntry> entries, RemovalReason reason) throws IOException {
    if (!entries.isEmpty()) {
      new SideLines(store.ledgers(), LedgerNames.reason(reason.commitment()))
          .add(JsonObject.builder().put("salt", reason.salt()).put("text", reason.text()).build());
    }
    for (int from = 0, to; from < entries.size(); from = to) {
      // An erasure's entry may be a hundred times the usual size.
      to = from;
      for (int room = LedgerWriter.MOST_ENTRIES; room > 0 && to < entries.size(); to++) {
        room -= entries.get(to).entry() instanceof LedgerEntry.Erased e ? 1 + e.lines().size() : 1;
      }
      List<KeyedEntry> some = entries.subList(from, to);
      LedgerHead after = writer.commit(head -> some, null);
      for (int i = 0; i < some.size(); i++) {
        if (some.get(i).entry() instanceof LedgerEntry.Erased erased) {
          keepCopy(erased, after.origin(), after.size() - some.size() + i);
        }
      }
    }
  }

  private void keepCopy(LedgerEntry.Erased entry, String origin, long index) throws IOException {
    JsonObject.Builder copy =
        JsonObject.builder().put("entry", entry.toJson()).put("index", index).put("origin", origin);
    new SideLines(store.ledgers(), LedgerNames.erased(entry.job().name())).add(copy.build());
  }

  private static LedgerException refused(String jobId, String reason) {
    return LedgerWriter.refused("the ledger takes no removal of job " + jobId + ": " + reason);
  }
}
