package dev.aer1.journal.ledger.write;

import dev.aer1.journal.RecordingException;
import dev.aer1.journal.ledger.Ledger;
import dev.aer1.journal.ledger.LedgerException;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.ledger.log.LedgerEntries;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.format.StoredLines;
import dev.aer1.journal.write.Listeners;
import dev.aer1.model.FormatException;
import dev.aer1.verify.audit.LineRange;
import dev.aer1.verify.chain.ChainEnd;
import dev.aer1.verify.ledger.JobHead;
import dev.aer1.verify.ledger.LedgerEntry;
import dev.aer1.verify.tlog.Checkpoint;
import java.io.IOException;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A journal's ledger, and the two things that the journal's own writers ask of it. */
public final class JournalLedger implements Ledger {
  private static final int MOST_REFUSALS = 1000;

  /** For so long, a head that was read for one new job will do for the next. */
  private static final long FRESH = TimeUnit.MILLISECONDS.toNanos(500);

  private final JournalStore store;
  private final LedgerIssuer issuer;
  private final boolean automatic;
  private final Instant since;
  private final List<Consumer<Checkpoint>> listeners = new CopyOnWriteArrayList<>();
  private final LedgerThread background;
  private volatile @Nullable LedgerWriter writer;
  private volatile long freshUntil = System.nanoTime();

  /**
   * Does not touch the store yet.
   *
   * @param automatic whether writes are entered unasked, and open jobs held to their entries
   */
  public JournalLedger(JournalStore store, LedgerIssuer issuer, boolean automatic, Listeners told) {
    this.store = store;
    this.issuer = issuer;
    this.automatic = automatic;
    this.since = issuer.clock().instant();
    this.background = new LedgerThread(this, new FeedFollower(store), told);
  }

  /** Hears of a durable write. It never waits, and never throws. */
  public void written(WrittenEnd write) {
    if (automatic) {
      background.written(write);
    }
  }

  /**
   * Holds a job that a writer takes up to what the ledger says of it. It waits for no other writer,
   * and a ledger that cannot be read says nothing.
   *
   * @return the job's end, if it was closed and its lines are gone
   * @throws RecordingException if the job no longer has what it reached
   */
  public @Nullable ChainEnd takeUp(String jobId, JobLines job) throws IOException {
    EnteredJob known = automatic ? said(jobId, !job.isEmpty()) : null;
    if (known == null || (!job.isEmpty() && faultOf(jobId, job, known) == null)) {
      return null;
    }
    // The job may have grown since it was opened, and the ledger may have been replaced.
    known = said(jobId, true);
    try (JobLines again = store.open(jobId)) {
      if (known != null && !known.isOpen() && again.isEmpty()) {
        return closedEnd(jobId, known);
      }
      FormatException fault = known == null ? null : faultOf(jobId, again, known);
      if (fault != null) {
        throw new RecordingException(
            RecordingException.Reason.JOB_DAMAGED,
            jobId,
            "is refused, as %s. Restore it, or if a backup was restored, run 'aer1 ledger restart'"
                .formatted(fault.getMessage()));
      }
      return null;
    }
  }

  /** Tries once to enter what was written, with a bounded wait, and leaves no thread. */
  public void close() {
    background.close();
  }

  @Override
  public Update update() throws IOException {
    long start = System.nanoTime();
    Instant time = issuer.clock().instant();
    try {
      Update update = enterAll(time);
      background.caughtUp(start);
      return update;
    } catch (LedgerException e) {
      background.failed(e);
      throw e;
    }
  }

  @Override
  public Optional<Checkpoint> flush() throws IOException {
    background.flush();
    return writer().log().read() == null
        ? Optional.empty()
        : Optional.ofNullable(writer().head().checkpoint());
  }

  @Override
  public Optional<StoredLedger> stored() throws IOException {
    return writer().stored();
  }

  @Override
  public Status status() {
    LedgerWriter made = writer;
    return new Status(
        made == null ? Optional.empty() : made.lastCheckpoint(),
        background.lag(),
        background.problem());
  }

  @Override
  public void onCheckpoint(Consumer<Checkpoint> listener) {
    listeners.add(listener);
  }

  @Override
  public Checkpoint enterErased(Map<String, List<LineRange>> lines, String reason)
      throws IOException {
    removals().erase(lines, reason);
    return signed();
  }

  @Override
  public Checkpoint enterRetired(Collection<String> jobIds, String reason) throws IOException {
    removals().retire(jobIds, reason);
    return signed();
  }

  @Override
  public void requireExtends(Checkpoint own) throws IOException {
    try {
      writer().requireExtends(own);
    } catch (LedgerException e) {
      if (e.reason() != LedgerException.Reason.REFUSED) {
        background.failed(e);
      }
      throw e;
    }
  }

  @Override
  public Update restart() throws IOException {
    writer().restart();
    return update();
  }

  @Override
  public Checkpoint signAnew(Checkpoint evidence) throws IOException {
    return writer().signAnew(evidence);
  }

  Round round(long mostBytes) throws IOException {
    return new Round(store, issuer, writer(), mostBytes);
  }

  /**
   * Tells whether the store went before its ledger began, as a test's folder may. It stays gone.
   */
  boolean isDeleted(Set<String> written) throws IOException {
    if (writer().log().latest() != null || writer().lastCheckpoint().isPresent()) {
      return false;
    }
    for (String jobId : written) {
      try (JobLines job = store.open(jobId)) {
        if (!job.isEmpty()) {
          return false;
        }
      }
    }
    return stored().isEmpty();
  }

  private Update enterAll(Instant time) throws IOException {
    long entered = background.flush();
    requireOwnStore();
    LedgerHead head = writer().head();
    writer().requireWhole(head);
    Checkpoint witnessed = stored().isEmpty() ? null : stored().get().lastCosigned().orElse(null);
    if (witnessed != null && witnessed.origin().equals(head.origin()) && issuer.trusts(witnessed)) {
      writer().requireExtends(witnessed);
    }
    String cursor = new FeedFollower(store).end(head.base().cursor());
    // In the order of their keys, the jobs need each node of the index once.
    Map<String, String> byKey = new TreeMap<>();
    for (String jobId : store.jobIds()) {
      byKey.put(issuer.keyOf(jobId), jobId);
    }
    Map<String, String> refused = new TreeMap<>();
    Iterator<String> rest = byKey.values().iterator();
    do {
      Round round = round(Long.MAX_VALUE);
      while (rest.hasNext() && !round.isFull()) {
        round.look(rest.next());
      }
      if (!rest.hasNext()) {
        round.mark(time);
      }
      round.commit(rest.hasNext() ? null : cursor);
      entered += round.entered();
      round.refused().entrySet().stream()
          .limit(MOST_REFUSALS - refused.size())
          .forEach(job -> refused.put(job.getKey(), job.getValue()));
    } while (rest.hasNext());
    return new Update(signed(), entered, Collections.unmodifiableMap(refused));
  }

  private RemovalWriter removals() throws IOException {
    background.flush();
    requireOwnStore();
    return new RemovalWriter(store, issuer, writer());
  }

  /** A ledger is never deleted, so none is started with a name or a key that was given in error. */
  private void requireOwnStore() throws IOException {
    if (stored().isPresent() || writer().lastCheckpoint().isPresent()) {
      return;
    }
    List<String> jobIds = store.jobIds();
    for (String jobId : jobIds) {
      try (JobLines job = store.open(jobId)) {
        if (issuer.signed(StoredLines.receipt(jobId, job.at(1)))) {
          return;
        }
      } catch (FormatException damaged) {
        // Another job may do.
      }
    }
    if (!jobIds.isEmpty() || !StoredLedger.list(store).isEmpty()) {
      throw LedgerWriter.refused(
          "the store has no ledger and no job of the issuer %s under a trusted key; check the name and the key"
              .formatted(issuer.name()));
    }
  }

  /** Returns a checkpoint of all the entries, after a mark if there is none. */
  private Checkpoint signed() throws IOException {
    List<KeyedEntry> mark = List.of(KeyedEntry.mark(issuer.clock().instant(), Optional.empty()));
    writer().commit(head -> head.size() == 0 ? mark : List.of(), null);
    return writer().lastCheckpoint().orElseThrow();
  }

  private @Nullable EnteredJob said(String jobId, boolean now) {
    try {
      LedgerLog log = writer().log();
      LedgerHead head = log.latest();
      if (now || head == null || System.nanoTime() - freshUntil >= 0) {
        freshUntil = System.nanoTime() + FRESH;
        head = log.read();
      }
      return head == null || head.end().stopped()
          ? null
          : writer().indexOf(head).find(head, issuer.keyOf(jobId));
    } catch (IOException | RuntimeException toldByTheNextRound) {
      return null;
    }
  }

  private @Nullable ChainEnd closedEnd(String jobId, EnteredJob known) {
    try {
      StoredLedger ledger = stored().orElseThrow();
      try (LedgerEntries entries = LedgerEntries.of(ledger, known.index())) {
        if (entries.next() && entries.entry() instanceof LedgerEntry.OfJob entry) {
          JobHead job = entry.job();
          return known.endsWith(job.seal())
              ? new ChainEnd(jobId, job.lines(), job.rootHash().orElseThrow(), job.seal(), true)
              : null;
        }
      }
    } catch (IOException | RuntimeException toldByAnAudit) {
      // A ledger that cannot be read stops no call.
    }
    return null;
  }

  private static @Nullable FormatException faultOf(String jobId, JobLines job, EnteredJob known)
      throws IOException {
    try {
      JobChecks.requireReached(jobId, job, known);
      return null;
    } catch (FormatException e) {
      return e;
    }
  }

  private LedgerWriter writer() {
    LedgerWriter made = writer;
    if (made != null) {
      return made;
    }
    synchronized (this) {
      made = writer != null ? writer : new LedgerWriter(store, issuer, since, listeners);
      writer = made;
      return made;
    }
  }
}
