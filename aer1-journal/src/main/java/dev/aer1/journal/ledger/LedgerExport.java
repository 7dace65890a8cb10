package dev.aer1.journal.ledger;

import dev.aer1.journal.ledger.LedgerException.Reason;
import dev.aer1.journal.ledger.log.LedgerEntries;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.format.StoredLines;
import dev.aer1.model.Receipt;
import dev.aer1.verify.ledger.JobHead;
import dev.aer1.verify.ledger.LedgerEntry;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Frontier;
import dev.aer1.verify.tlog.Hash;
import dev.aer1.verify.tlog.TlogProof;
import dev.aer1.verify.tlog.protocol.Proofs;
import dev.aer1.verify.tlog.protocol.Tiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives out a ledger, or proofs from it, in the standard formats. It needs no key. Whatever it
 * gives has been held to its checkpoint, and a ledger that does not match its own checkpoint gets a
 * {@link LedgerException}.
 */
public final class LedgerExport {
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Found(StoredLedger ledger, long index, byte[] entry, long lines) {}

  private LedgerExport() {}

  /**
   * Writes a ledger into a folder in the tlog-tiles layout. Run again, it adds what is new and
   * mends what is damaged. It refuses a folder whose checkpoint the ledger does not extend.
   */
  public static void tiles(StoredLedger ledger, Path folder) throws IOException {
    Checkpoint checkpoint = checkpointOf(ledger);
    Path earlier = folder.resolve(Tiles.CHECKPOINT);
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new IOException(folder + " is not a folder");
    } else if (Files.exists(earlier) && !isExtension(ledger, Checkpoint.read(earlier))) {
      throw new LedgerException(
          Reason.REFUSED,
          "the ledger does not extend "
              + earlier
              + ": that is another ledger's, or this one was rolled back. Keep it, and export to another folder");
    }
    // Those who fetch a tile keep it for good, so none is written before all are known to be right.
    Frontier tree = LedgerEntries.treeOf(ledger);
    requireSound(checkpoint.matches(tree), ledger);
    Tiles tiles = new Tiles(folder);
    try (LedgerEntries entries = LedgerEntries.of(ledger, 0)) {
      while (entries.next()) {
        tiles.add(entries.bytes());
      }
    }
    tiles.finish(
        ledger.lastCosigned().filter(it -> it.body().equals(checkpoint.body())).orElse(checkpoint));
  }

  private static boolean isExtension(StoredLedger ledger, Checkpoint old) throws IOException {
    try (LedgerEntries entries = LedgerEntries.of(ledger, old.size())) {
      return old.origin().equals(ledger.origin()) && old.matches(entries.before());
    }
  }

  /**
   * Proves that the ledger's checkpoint extends its tree at an earlier size, as a witness asks. It
   * reads only the entries since.
   */
  public static List<Hash> consistency(StoredLedger ledger, long oldSize) throws IOException {
    Checkpoint checkpoint = checkpointOf(ledger);
    long size = checkpoint.size();
    if (oldSize < 0 || oldSize > size) {
      throw new IllegalArgumentException("the ledger has never had the size " + oldSize);
    }
    try (LedgerEntries entries = LedgerEntries.of(ledger, oldSize)) {
      Frontier old = entries.before();
      List<Hash> proof = prove(entries, later -> Proofs.consistency(old, later, size));
      requireSound(Proofs.consistent(oldSize, old.root(), size, checkpoint.root(), proof), ledger);
      return proof;
    }
  }

  /**
   * As the other {@code proof}, for a job as it now lies in the store.
   *
   * @throws NoSuchFileException if there is no such job
   */
  public static Optional<TlogProof> proof(JournalStore store, String jobId) throws IOException {
    try (JobLines lines = store.open(jobId)) {
      if (lines.isEmpty()) {
        throw new NoSuchFileException(jobId, null, "there is no such job");
      }
      return proof(
          store, StoredLines.receipt(jobId, lines.at(1)), StoredLines.receipt(jobId, lines.last()));
    }
  }

  /**
   * Proves that the job with these first and last lines is in one of a store's ledgers: all of a
   * closed job, and as much of an open one as is entered. It is empty if that is not yet entered.
   * The checkpoint is the one that the most witnesses have cosigned, or else the latest. This reads
   * the ledgers through.
   */
  public static Optional<TlogProof> proof(JournalStore store, Receipt first, Receipt last)
      throws IOException {
    JobHead job = JobHead.of(first, last);
    Found best = null;
    LedgerException damage = null;
    for (StoredLedger ledger : StoredLedger.list(store)) {
      try {
        Found found = find(ledger, job);
        best = found != null && (best == null || found.lines >= best.lines) ? found : best;
      } catch (LedgerException e) {
        damage = e; // The ledger that replaces this one may have the job.
      }
    }
    if (best == null && damage != null) {
      throw damage;
    }
    return best == null ? Optional.empty() : Optional.of(proof(best));
  }

  private static @Nullable Found find(StoredLedger ledger, JobHead job) throws IOException {
    Found best = null;
    try (LedgerEntries entries = LedgerEntries.of(ledger, 0)) {
      while ((best == null || best.lines < job.lines()) && entries.next()) {
        if (entries.entry() instanceof LedgerEntry.OfJob entry
            && entry.job().name().equals(job.name())) {
          long lines = entry.job().lines();
          boolean fits =
              entry.job().seal().equals(job.seal()) || (!job.closed() && lines < job.lines());
          if (fits && (best == null || lines > best.lines)) {
            best = new Found(ledger, entries.index(), entries.bytes(), lines);
          }
        }
      }
    }
    return best;
  }

  private static TlogProof proof(Found found) throws IOException {
    Checkpoint latest = checkpointOf(found.ledger);
    AtomicReference<@Nullable Checkpoint> witnessed = new AtomicReference<>();
    found.ledger.forEachCosigned(
        kept -> {
          Checkpoint best = witnessed.get();
          if (kept.size() > found.index
              && kept.size() <= latest.size()
              && (best == null || kept.signatures().size() >= best.signatures().size())) {
            witnessed.set(kept);
          }
        });
    Checkpoint checkpoint = Optional.ofNullable(witnessed.get()).orElse(latest);
    try (LedgerEntries entries = LedgerEntries.of(found.ledger, found.index)) {
      entries.next();
      List<Hash> path =
          prove(entries, later -> Proofs.inclusion(entries.before(), later, checkpoint.size()));
      TlogProof proof = new TlogProof(found.entry, found.index, path, checkpoint);
      requireSound(proof.includes(found.entry), found.ledger);
      return proof;
    }
  }

  private static List<Hash> prove(
      LedgerEntries entries, Function<Iterator<Hash>, List<Hash>> prover) throws IOException {
    try {
      return prover.apply(Stream.generate(() -> nextLeaf(entries)).iterator());
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private static Hash nextLeaf(LedgerEntries entries) {
    try {
      entries.next();
      return Hash.leaf(entries.bytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Checkpoint checkpointOf(StoredLedger ledger) throws LedgerException {
    return ledger
        .checkpoint()
        .orElseThrow(() -> new LedgerException(Reason.REFUSED, "the ledger has no checkpoint yet"));
  }

  private static void requireSound(boolean holds, StoredLedger ledger) throws LedgerException {
    if (!holds) {
      throw new LedgerException(
          Reason.DAMAGED,
          "the entries of the ledger "
              + ledger.origin()
              + " are not those that its checkpoint signs");
    }
  }
}
