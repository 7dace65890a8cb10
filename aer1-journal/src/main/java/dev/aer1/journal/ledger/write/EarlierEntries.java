package dev.aer1.journal.ledger.write;

import dev.aer1.journal.ledger.LedgerException;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.ledger.log.LedgerEntries;
import dev.aer1.verify.audit.LineRange;
import dev.aer1.verify.ledger.LedgerEntry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps an adoption from excusing payloads that were stripped. The index cannot be relied on for
 * that, as a new ledger's is empty, so the entries of all the store's ledgers are read.
 */
final class EarlierEntries {
  private EarlierEntries() {}

  /**
   * Returns the names of the jobs that a ledger has known with a payload that they now lack, and
   * for which it has no erasure.
   *
   * @param withheld the lines without a payload, by the seal of line 1
   */
  static Set<String> stripped(List<StoredLedger> ledgers, Map<String, List<LineRange>> withheld)
      throws IOException {
    Map<String, List<LineRange>> excused = new HashMap<>();
    for (StoredLedger ledger : ledgers) {
      Set<String> met = new HashSet<>();
      try (LedgerEntries entries = LedgerEntries.of(ledger, 0)) {
        while (entries.next()) {
          if (entries.entry() instanceof LedgerEntry.OfJob entry
              && withheld.containsKey(entry.job().name())) {
            String name = entry.job().name();
            List<LineRange> lines = excused.computeIfAbsent(name, none -> new ArrayList<>());
            if (met.add(name) && entry instanceof LedgerEntry.Adopted adopted) {
              lines.addAll(adopted.withheld());
            } else if (entry instanceof LedgerEntry.Erased erased) {
              lines.addAll(erased.lines());
            }
          }
        }
      } catch (LedgerException damaged) {
        // What could be read of it counts, and an audit reports the rest.
      }
    }
    Set<String> stripped = new HashSet<>();
    excused.forEach(
        (name, lines) -> {
          if (!without(withheld.getOrDefault(name, List.of()), lines).isEmpty()) {
            stripped.add(name);
          }
        });
    return stripped;
  }

  /** Returns the lines of some ranges that are in none of some others. */
  static List<LineRange> without(List<LineRange> ranges, List<LineRange> others) {
    BitSet lines = new BitSet();
    ranges.forEach(range -> lines.set(bit(range.first()), bit(range.last()) + 1));
    others.forEach(range -> lines.clear(bit(range.first()), bit(range.last()) + 1));
    return LineRange.of(lines.stream().mapToObj(Long::valueOf).toList());
  }

  private static int bit(long seq) {
    return (int) Math.min(seq, Integer.MAX_VALUE - 1);
  }
}
