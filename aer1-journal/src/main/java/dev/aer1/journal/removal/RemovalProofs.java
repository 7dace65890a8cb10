package dev.aer1.journal.removal;

import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.ledger.log.LedgerEntries;
import dev.aer1.journal.ledger.log.Removals;
import dev.aer1.verify.ledger.LedgerEntry;
import dev.aer1.verify.ledger.RemovalProof;
import dev.aer1.verify.ledger.RemovalReason;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Hash;
import dev.aer1.verify.tlog.TlogProof;
import dev.aer1.verify.tlog.protocol.Proofs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads the removals in a ledger, and proves them to whoever has a copy of their jobs. */
public final class RemovalProofs {
  private static final int MOST = Removing.BATCH / 4;

  /** The place of a retirement's or an erasure's entry, and the id of its job. */
  public record Entered(long index, String jobId, boolean retired) {}

  /**
   * Some removals, in order.
   *
   * @param next the index at which to go on
   */
  public record Page(List<Entered> removals, long next) {}

  private RemovalProofs() {}

  /** Returns the next removals from an index on. */
  public static Page read(StoredLedger ledger, long from) throws IOException {
    Map<Long, LedgerEntry.OfJob> found = new TreeMap<>();
    Map<String, String> ids = new HashMap<>();
    long next = from;
    try (LedgerEntries entries = LedgerEntries.of(ledger, from)) {
      for (; found.size() < MOST && entries.next(); next++) {
        if (entries.entry() instanceof LedgerEntry.OfJob entry
            && RemovalProof.commitmentIn(entry).isPresent()) {
          found.put(entries.index(), entry);
          ids.put(entry.job().seal(), "");
        }
      }
    }
    if (!ids.isEmpty()) {
      // An entry has no job id, but the store keeps each closed job's with its last seal.
      ledger.store().catalog().forEachClosed(end -> ids.replace(end.seal(), end.jobId()));
    }
    List<Entered> removals = new ArrayList<>();
    found.forEach(
        (index, entry) ->
            removals.add(
                new Entered(
                    index,
                    ids.getOrDefault(entry.job().seal(), ""),
                    entry instanceof LedgerEntry.Retired)));
    removals.removeIf(removal -> removal.jobId().isEmpty());
    return new Page(removals, next);
  }

  /** Proves some removals, in order, with one pass over the entries from the first of them on. */
  public static List<RemovalProof> prove(StoredLedger ledger, List<Entered> removals)
      throws IOException {
    NavigableMap<Long, byte[]> leaves = new TreeMap<>();
    removals.forEach(removal -> leaves.put(removal.index(), new byte[0]));
    Checkpoint checkpoint = ledger.checkpoint().orElse(null);
    if (leaves.isEmpty() || checkpoint == null) {
      return List.of();
    }
    Map<Long, List<Hash>> paths;
    try (LedgerEntries entries = LedgerEntries.of(ledger, leaves.firstKey())) {
      Stream<Hash> later = Stream.generate(() -> nextLeaf(entries, leaves));
      paths =
          Proofs.inclusions(entries.before(), later.iterator(), checkpoint.size(), leaves.keySet());
    } catch (UncheckedIOException e) {
      throw new IOException(e.getMessage(), e);
    }
    Map<String, Optional<RemovalReason>> reasons = new HashMap<>();
    List<RemovalProof> proofs = new ArrayList<>();
    for (Entered removal : removals) {
      byte[] leaf = leaves.getOrDefault(removal.index(), new byte[0]);
      Optional<String> commitment = RemovalProof.commitmentIn(LedgerEntry.parse(leaf));
      if (commitment.isPresent()) {
        if (!reasons.containsKey(commitment.get())) {
          reasons.put(commitment.get(), Removals.reason(ledger.store(), commitment.get()));
        }
        List<Hash> path = paths.getOrDefault(removal.index(), List.of());
        proofs.add(
            new RemovalProof(
                removal.jobId(),
                new TlogProof(leaf, removal.index(), path, checkpoint),
                reasons.getOrDefault(commitment.get(), Optional.empty())));
      }
    }
    return proofs;
  }

  private static Hash nextLeaf(LedgerEntries entries, Map<Long, byte[]> wanted) {
    try {
      entries.next();
      byte[] leaf = entries.bytes();
      wanted.replace(entries.index(), leaf);
      return Hash.leaf(leaf);
    } catch (IOException e) {
      throw new UncheckedIOException(String.valueOf(e.getMessage()), e);
    }
  }
}
