package dev.aer1.journal.ledger.log;

import dev.aer1.canonical.JsonForm;
import dev.aer1.journal.ledger.LedgerException;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.store.JobLines;
import dev.aer1.model.FormatException;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.ledger.LedgerEntry;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Frontier;
import dev.aer1.verify.tlog.Hash;
import java.io.Closeable;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.Optional;

/**
 * Streams the entries that one checkpoint covers. Nothing is verified until their hashes are
 * compared with that checkpoint. Not thread-safe.
 *
 * <pre>{@code
 * try (LedgerEntries entries = LedgerEntries.of(ledger, 0)) {
 *   while (entries.next()) {
 *     tree.add(Hash.leaf(entries.bytes()));
 *   }
 * }
 * }</pre>
 */
public final class LedgerEntries implements Closeable {
  private final String name;
  private final JobLines log;
  private final long size;
  private final LogCursor records;
  private Frontier before = new Frontier();
  private Iterator<JsonObject> batch = Collections.emptyIterator();
  private JsonObject entry = JsonObject.EMPTY;
  private long due;

  private LedgerEntries(String name, JobLines log, long from, long size) throws IOException {
    this.name = name;
    this.log = log;
    this.size = size;
    this.records = LogCursor.before(log, from);
    LogRecord first = records.next();
    if (first != null && first.is(LogRecord.CHECKPOINT)) {
      before = first.tree();
      due = before.size();
    }
    while (due < from && next()) {
      before.add(Hash.leaf(bytes()));
    }
  }

  /**
   * Streams the entries from an index up to a ledger's checkpoint. The caller closes the stream.
   *
   * @throws LedgerException if the ledger is damaged
   */
  public static LedgerEntries of(StoredLedger ledger, long from) throws IOException {
    long size = ledger.checkpoint().map(Checkpoint::size).orElse(0L);
    JobLines log = ledger.store().ledgers().open(ledger.name());
    try {
      return new LedgerEntries(ledger.name(), log, Math.min(from, size), size);
    } catch (FormatException e) {
      log.close();
      throw LogRecord.damaged(ledger.name(), String.valueOf(e.getMessage()));
    } catch (IOException | RuntimeException e) {
      log.close();
      throw e;
    }
  }

  /** Hashes all of a ledger's signed entries into their tree. */
  public static Frontier treeOf(StoredLedger ledger) throws IOException {
    Frontier tree = new Frontier();
    try (LedgerEntries entries = of(ledger, 0)) {
      while (entries.next()) {
        tree.add(Hash.leaf(entries.bytes()));
      }
    }
    return tree;
  }

  /** Returns the ledger that was given up for this one, as its first entry names it. */
  public static Optional<LedgerEntry.Replaced> replacedBy(StoredLedger ledger) throws IOException {
    try (LedgerEntries entries = of(ledger, 0)) {
      return entries.next() && entries.entry() instanceof LedgerEntry.Mark mark
          ? mark.replaces()
          : Optional.empty();
    }
  }

  /** Returns the tree of the entries before the first that was asked for, as proofs need it. */
  public Frontier before() {
    return before.copy();
  }

  /**
   * Moves to the next entry, and tells whether there is one.
   *
   * @throws LedgerException if the ledger is damaged
   */
  public boolean next() throws IOException {
    try {
      if (due >= size) {
        requireNoReplay();
        return false;
      }
      while (!batch.hasNext()) {
        LogRecord record = records.next(LogRecord.ENTRIES);
        if (record == null || record.number("index") != due) {
          throw LogRecord.damaged(name, "entry " + due + " is missing or out of order");
        }
        batch = record.entries().iterator();
      }
    } catch (FormatException e) {
      throw LogRecord.damaged(name, "after " + due + " entries: " + e.getMessage());
    }
    entry = batch.next();
    due++;
    return true;
  }

  /** Returns the entry's place in the ledger, from 0. */
  public long index() {
    return due - 1;
  }

  /**
   * Returns the entry's leaf.
   *
   * @throws LedgerException if it is damaged
   */
  public byte[] bytes() throws LedgerException {
    try {
      return JsonForm.RFC_8785.write(entry);
    } catch (FormatException e) {
      throw damaged(e);
    }
  }

  /**
   * Returns the entry.
   *
   * @throws LedgerException if it is damaged
   */
  public LedgerEntry entry() throws LedgerException {
    try {
      return LedgerEntry.of(entry);
    } catch (FormatException e) {
      throw damaged(e);
    }
  }

  @Override
  public void close() throws IOException {
    log.close();
  }

  /** Whoever can only append could otherwise roll the ledger back, with a copy of an old line. */
  private void requireNoReplay() throws IOException {
    long signed = size;
    for (LogRecord later = records.next(LogRecord.CHECKPOINT);
        later != null;
        later = records.next(LogRecord.CHECKPOINT)) {
      long next = later.checkpoint().size();
      if (next < signed) {
        throw LogRecord.damaged(name, "an old checkpoint follows one of " + signed + " entries");
      }
      signed = next;
    }
  }

  private LedgerException damaged(FormatException e) {
    return LogRecord.damaged(name, "entry " + index() + " cannot be read: " + e.getMessage());
  }
}
