package dev.aer1.journal.ledger.write;

import dev.aer1.journal.ledger.LedgerException;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.ledger.log.LedgerEntries;
import dev.aer1.journal.ledger.log.LedgerNames;
import dev.aer1.journal.ledger.log.LogRecord;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.write.Listeners;
import dev.aer1.verify.ledger.LedgerEntry;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Frontier;
import dev.aer1.verify.tlog.Hash;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Extends a ledger in two steps: it appends entries, and once those are durable it appends their
 * checkpoint. Either step succeeds only if the log is as this writer saw it, and any writer
 * finishes what another began. So the ledger never forks, and no two checkpoints that were ever
 * signed disagree. Thread-safe.
 */
final class LedgerWriter {
  /** The most entries in one commit, which bounds what a new process may have to read. */
  static final int MOST_ENTRIES = 8192;

  private static final int MOST_TRIES = 1000;

  /** Decides what to enter. It is asked again whenever another writer got in first. */
  interface Plan {
    List<KeyedEntry> entries(LedgerHead head) throws IOException;
  }

  private final JournalStore store;
  private final LedgerIssuer issuer;
  private final LedgerLog log;
  private final Instant since;
  private final List<Consumer<Checkpoint>> listeners;
  private final ReentrantLock lock = new ReentrantLock();
  private volatile @Nullable JobIndex index;

  /** The latest head whose checkpoint this writer has trusted. */
  private volatile @Nullable LedgerHead seen;

  /** Takes the time before which a job is older than a ledger that this writer starts. */
  LedgerWriter(
      JournalStore store,
      LedgerIssuer issuer,
      Instant since,
      List<Consumer<Checkpoint>> listeners) {
    this.store = store;
    this.issuer = issuer;
    this.log = new LedgerLog(store.ledgers(), issuer);
    this.since = since;
    this.listeners = listeners;
  }

  LedgerLog log() {
    return log;
  }

  Optional<Checkpoint> lastCheckpoint() {
    LedgerHead last = seen;
    return Optional.ofNullable(last == null ? null : last.checkpoint());
  }

  JobIndex indexOf(LedgerHead head) {
    JobIndex current = index;
    if (current == null || !current.origin().equals(head.origin())) {
      current = new JobIndex(store, log, issuer, head.origin());
      index = current;
    }
    return current;
  }

  /** Returns what the ledger says of a job, after mending the index if need be. */
  @Nullable EnteredJob find(LedgerHead head, String key) throws IOException {
    try {
      return indexOf(head).find(head, key);
    } catch (JobIndex.Damage e) {
      log.replayInto(indexOf(head), head);
      return indexOf(head).find(head, key);
    }
  }

  /** Returns the head, if it may be extended. The ledger is started if there is none. */
  LedgerHead head() throws IOException {
    acquire();
    try {
      for (int tries = 1; ; tries++) {
        LedgerHead head = log.read();
        requireNoRollback(head);
        head = head != null ? head : log.create(log.name(0), since, List.of());
        if (head != null) {
          requireLive(head);
          requireTrusted(head);
          seen = head;
          return head;
        }
        pause(tries);
      }
    } finally {
      lock.unlock();
    }
  }

  /**
   * Enters what a plan gives, and returns once a checkpoint covers that.
   *
   * @param cursor how far the feed has then been followed, or null to leave that as it is
   * @return the head just after the entries
   */
  LedgerHead commit(Plan plan, @Nullable String cursor) throws IOException {
    acquire();
    try {
      for (int tries = 1; ; tries++) {
        LedgerHead head = head();
        if (head.size() - head.signed() >= MOST_ENTRIES) {
          sign(head, null);
          continue;
        }
        List<KeyedEntry> entries = plan.entries(head);
        LedgerHead longer = entries.isEmpty() ? head : log.append(head, entries);
        if (longer != null) {
          sign(longer, cursor);
          return longer;
        }
        pause(tries);
      }
    } finally {
      lock.unlock();
    }
  }

  /** Starts a ledger that names the current one. */
  void restart() throws IOException {
    acquire();
    try {
      StoredLedger old = stored().orElse(null);
      LedgerHead last = seen;
      if (old == null && last == null) {
        throw refused("the store has no ledger of " + issuer.name() + " with this secret");
      }
      Checkpoint checkpoint = last == null ? null : last.checkpoint();
      try {
        checkpoint = old == null ? checkpoint : old.checkpoint().orElse(null);
      } catch (LedgerException damaged) {
        // What this writer saw last will do, if it saw anything.
      }
      LedgerEntry.Replaced replaced =
          checkpoint == null
              ? new LedgerEntry.Replaced(old == null ? "" : old.origin(), 0, Hash.EMPTY)
              : new LedgerEntry.Replaced(checkpoint.origin(), checkpoint.size(), checkpoint.root());
      Instant now = issuer.clock().instant();
      List<KeyedEntry> mark = List.of(KeyedEntry.mark(now, Optional.of(replaced)));
      for (String name = log.name(old == null ? 0 : 1);
          StoredLedger.read(store, name).isEmpty(); ) {
        log.create(name, now, mark);
      }
      seen = null;
    } finally {
      lock.unlock();
    }
  }

  /** Signs the tree with this writer's key, whoever signed it before. */
  Checkpoint signAnew(Checkpoint evidence) throws IOException {
    acquire();
    try {
      LedgerHead head = log.read();
      if (head == null || !head.origin().equals(evidence.origin()) || evidence.size() == 0) {
        throw refused("the checkpoint is empty, or not of this issuer's current ledger");
      }
      requireLive(head);
      requireWhole(head);
      if (!isExtended(head, evidence)) {
        throw refused(
            "the ledger does not extend the checkpoint, so it was changed or rolled back");
      }
      Checkpoint checkpoint = issuer.sign(head.origin(), head.tree());
      if (!write(head, checkpoint, head.base().cursor())) {
        throw new IOException("another writer is still extending the ledger");
      }
      return checkpoint;
    } finally {
      lock.unlock();
    }
  }

  /** Stops the ledger if it does not extend a checkpoint of its own. */
  void requireExtends(Checkpoint own) throws IOException {
    LedgerHead head = head();
    if (!own.origin().equals(head.origin()) || !issuer.trusts(own)) {
      throw refused("the checkpoint is not of this ledger, or no trusted key signed it");
    }
    // A checkpoint may be signed and handed on before its own record is written.
    if (!own.matches(head.tree()) && !isExtended(head, own)) {
      throw log.stop(head, own, "it does not extend its checkpoint of " + own.size() + " entries");
    }
  }

  /** Hashes all the signed entries again. */
  void requireWhole(LedgerHead head) throws IOException {
    StoredLedger ledger = storedAt(head);
    Frontier tree = LedgerEntries.treeOf(ledger);
    if (ledger.checkpoint().filter(checkpoint -> !checkpoint.matches(tree)).isPresent()) {
      throw LogRecord.damaged(
          ledger.name(),
          "its entries are not those of its checkpoint. Restore it, or " + LedgerLog.RESTART);
    }
  }

  Optional<StoredLedger> stored() throws IOException {
    return StoredLedger.read(store, log.name(0));
  }

  static LedgerException refused(String message) {
    return new LedgerException(LedgerException.Reason.REFUSED, message);
  }

  private void sign(LedgerHead entered, @Nullable String cursor) throws IOException {
    LedgerHead head = entered;
    for (int tries = 1; ; tries++) {
      Checkpoint last = head.checkpoint();
      boolean due = head.signed() < entered.size();
      if (!due && (tries > 1 || last == null || cursor == null)) {
        return;
      }
      Checkpoint next = due || last == null ? issuer.sign(head.origin(), head.tree()) : last;
      if (write(head, next, cursor == null ? head.base().cursor() : cursor)) {
        return;
      }
      pause(tries);
      head = head();
      if (!head.origin().equals(entered.origin())) {
        throw new IOException("the ledger was replaced while it was being written");
      }
    }
  }

  private boolean write(LedgerHead head, Checkpoint checkpoint, String cursor) throws IOException {
    boolean flushes = head.recent().length() > JobIndex.MOST_IN_ROOT * EnteredJob.WIDTH;
    if (flushes) {
      try {
        indexOf(head).flush(head);
      } catch (JobIndex.Damage e) {
        log.replayInto(indexOf(head), head);
      }
    }
    LedgerHead signed = log.append(head, checkpoint, flushes, cursor);
    if (signed == null) {
      return false;
    }
    seen = signed;
    if (!checkpoint.equals(head.checkpoint())) {
      for (Consumer<Checkpoint> listener : listeners) {
        try {
          listener.accept(checkpoint);
        } catch (RuntimeException | Error e) {
          Listeners.warn("A listener of the ledger threw", e);
        }
      }
    }
    return true;
  }

  private void requireNoRollback(@Nullable LedgerHead head) throws IOException {
    LedgerHead last = seen;
    Checkpoint own = last == null ? null : last.checkpoint();
    if (last == null || own == null) {
      return;
    }
    String cause = "it had a checkpoint of " + own.size() + " entries that it no longer extends";
    if (head == null || !head.origin().equals(own.origin())) {
      if (head == null || !isReplacement(head)) {
        throw LedgerLog.rolledBack(own.origin(), "it is gone from the store");
      }
    } else if (!own.equals(head.checkpoint()) && !log.hasBaseOf(last) && !isExtended(head, own)) {
      throw log.stop(head, own, cause);
    }
  }

  /** Only a restart makes a log other than an issuer's first, or begins one with such a mark. */
  private boolean isReplacement(LedgerHead head) throws IOException {
    return !head.end().name().equals(LedgerNames.log(issuer.key(), 1))
        || LedgerEntries.replacedBy(storedAt(head)).isPresent();
  }

  private boolean isExtended(LedgerHead head, Checkpoint earlier) throws IOException {
    try (LedgerEntries entries = LedgerEntries.of(storedAt(head), earlier.size())) {
      return earlier.matches(entries.before());
    }
  }

  private StoredLedger storedAt(LedgerHead head) throws IOException {
    Optional<StoredLedger> ledger = StoredLedger.read(store, head.end().name());
    if (ledger.isEmpty()) {
      throw LedgerLog.rolledBack(head.origin(), "it is gone from the store");
    }
    return ledger.get();
  }

  private static void requireLive(LedgerHead head) throws LedgerException {
    if (head.end().stopped()) {
      throw LedgerLog.rolledBack(head.origin(), "a writer has found proof of that");
    } else if (head.end().moved()) {
      throw new LedgerException(
          LedgerException.Reason.MOVED,
          "the ledger %s was copied to another store, and goes on there. To go on here too, %s"
              .formatted(head.origin(), LedgerLog.RESTART));
    }
  }

  private void requireTrusted(LedgerHead head) throws LedgerException {
    Checkpoint checkpoint = head.checkpoint();
    if (checkpoint != null
        && !checkpoint.equals(lastCheckpoint().orElse(null))
        && !issuer.trusts(checkpoint)) {
      throw new LedgerException(
          LedgerException.Reason.UNTRUSTED,
          "the ledger "
              + head.origin()
              + " is signed by no key that this writer trusts. After a rotation, trust the old"
              + " key; after a revocation, run 'aer1 ledger sign-anew'");
    }
  }

  private void acquire() throws InterruptedIOException {
    try {
      lock.lockInterruptibly();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while waiting for the ledger");
    }
  }

  /** Lets the writer that got in first finish. */
  private static void pause(int tries) throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("interrupted while writing the ledger");
    } else if (tries > MOST_TRIES) {
      throw new IOException("other writers of the ledger kept getting in first");
    }
    long millis = ThreadLocalRandom.current().nextLong(1, 2 + Math.min(4L * tries, 40));
    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
  }
}
