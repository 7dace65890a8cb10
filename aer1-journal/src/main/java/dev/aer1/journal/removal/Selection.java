package dev.aer1.journal.removal;

import dev.aer1.journal.store.LineStore;
import dev.aer1.model.Provenance;
import dev.aer1.model.Receipt;
import dev.aer1.verify.read.Call;
import dev.aer1.verify.read.Calls;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What was asked to be erased from one job. */
public final class Selection {
  private final Set<Long> positions = new TreeSet<>();
  private final Set<String> receiptIds = new TreeSet<>();
  private boolean all;

  public void addAll() {
    all = true;
  }

  public void add(long seq) {
    positions.add(seq);
  }

  public void add(String receiptId) {
    receiptIds.add(receiptId);
  }

  Selection copy() {
    Selection copy = new Selection();
    copy.positions.addAll(positions);
    copy.receiptIds.addAll(receiptIds);
    copy.all = all;
    return copy;
  }

  /** Returns the lines that were asked for, and the other lines of their calls. */
  BitSet linesIn(LineStore store, String jobId) throws IOException, Refusal {
    Set<Object> unmet = new HashSet<>(positions);
    unmet.addAll(receiptIds);
    BitSet lines = new BitSet();
    Set<String> callIds = new HashSet<>();
    try (Stream<Call> calls = Calls.read(store.read(jobId))) {
      for (Iterator<Call> each = calls.iterator(); each.hasNext(); ) {
        Call call = each.next();
        boolean named = false;
        for (Receipt line : call.receipts()) {
          named |= unmet.remove((long) seqOf(line));
          named |= unmet.remove(line.id());
        }
        boolean erasable = !call.isJournalEntry() || seqOf(call.receipt()) == 1;
        if (named && !erasable) {
          throw new Refusal(
              "keeps entry "
                  + seqOf(call.receipt())
                  + ": of the journal's own entries, only the first can be erased");
        } else if (erasable && (named || all)) {
          add(call, lines);
        }
        if (named && !all && hasOwnId(call)) {
          callIds.add(call.id());
        }
      }
    }
    if (!unmet.isEmpty()) {
      throw new Refusal("has no entry " + unmet.iterator().next());
    } else if (!callIds.isEmpty()) {
      // A late result repeats its call's inputs.
      try (Stream<Call> calls = Calls.read(store.read(jobId))) {
        calls
            .filter(call -> hasOwnId(call) && callIds.contains(call.id()))
            .forEach(call -> add(call, lines));
      }
    }
    return lines;
  }

  /** Reporters reuse their ids, so logged calls that share one may have nothing else in common. */
  static boolean hasOwnId(Call call) {
    return !call.isJournalEntry() && !(call.provenance() instanceof Provenance.Logged);
  }

  private static void add(Call call, BitSet lines) {
    call.receipts().forEach(line -> lines.set(seqOf(line)));
  }

  private static int seqOf(Receipt line) {
    return Math.toIntExact(line.link().orElseThrow().seq());
  }
}
