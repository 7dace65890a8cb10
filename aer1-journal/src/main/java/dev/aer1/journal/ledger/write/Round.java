package dev.aer1.journal.ledger.write;

import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.format.StoredLines;
import dev.aer1.model.FormatException;
import dev.aer1.model.Receipt;
import dev.aer1.verify.Trust;
import dev.aer1.verify.audit.LineRange;
import dev.aer1.verify.chain.ChainEnd;
import dev.aer1.verify.ledger.JobHead;
import dev.aer1.verify.ledger.LedgerEntry;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gathers the heads of jobs that the ledger lacks, and enters them together. Used once. */
final class Round implements LedgerWriter.Plan {
  /** A job that has lain so long without an entry is taken to have been copied in. */
  private static final Duration LONG_AGO = Duration.ofMinutes(10);

  private static final int ENTRY_BYTES = 350;

  /**
   * A head to enter.
   *
   * @param withheld the lines that lack their payloads, if the job is to be adopted
   */
  private record Sighting(
      String jobId, String key, JobHead head, @Nullable List<LineRange> withheld) {

    LedgerEntry.OfJob entry(Instant now, boolean isFirst) {
      if (isFirst && withheld != null) {
        return new LedgerEntry.Adopted(now, head, withheld);
      }
      return head.closed() ? new LedgerEntry.Closed(now, head) : new LedgerEntry.Reached(now, head);
    }
  }

  private final JournalStore store;
  private final LedgerIssuer issuer;
  private final LedgerWriter writer;
  private final LedgerHead head;
  private final long mostBytes;
  private final List<Sighting> sightings = new ArrayList<>();
  private final Map<String, Sighting> latest = new HashMap<>();
  private final Map<String, String> refused = new TreeMap<>();
  private long checkedBytes;
  private int leftBehind;
  private int entered;
  private @Nullable Instant mark;

  /** Takes the size above which a job that has to be checked is left for a later round. */
  Round(JournalStore store, LedgerIssuer issuer, LedgerWriter writer, long mostBytes)
      throws IOException {
    this.store = store;
    this.issuer = issuer;
    this.writer = writer;
    this.head = writer.head();
    this.mostBytes = mostBytes;
  }

  String cursor() {
    return head.base().cursor();
  }

  /**
   * Tells whether it has its fill of entries, or of the slow work of checking jobs. One that is
   * refused does not count, or it could end every round.
   */
  boolean isFull() {
    return sightings.size() >= LedgerWriter.MOST_ENTRIES || checkedBytes > mostBytes / 4;
  }

  /** Returns the count of jobs found so far that are not old, so that a crash left them out. */
  int leftBehind() {
    return leftBehind;
  }

  int entered() {
    return entered;
  }

  Map<String, String> refused() {
    return refused;
  }

  /** Has the round end with a mark: all that was written before this time has been looked at. */
  void mark(Instant time) {
    mark = time;
  }

  /** Takes a write of this process, and reads back no more of the job than it must. */
  void add(WrittenEnd write) throws IOException {
    String jobId = write.end.jobId();
    String key = issuer.keyOf(jobId);
    if (write.first != null) {
      add(new Sighting(jobId, key, write.head(write.first), null));
      return;
    }
    EnteredJob known = writer.find(head, key);
    try (JobLines job = store.open(jobId)) {
      if (known == null && job.size() <= mostBytes) {
        check(jobId, key, job, null);
        return;
      }
      Receipt first = StoredLines.receipt(jobId, job.at(1));
      if (known != null || issuer.signed(first)) {
        add(new Sighting(jobId, key, write.head(first), null));
      }
    } catch (FormatException | IOException e) {
      refuse(jobId, e);
    }
  }

  /**
   * Takes a job that may have changed. One that the ledger knows as closed is not even opened.
   *
   * @return false if the store failed to give the job, which it may do later
   */
  boolean look(String jobId) throws IOException {
    String key = issuer.keyOf(jobId);
    Sighting own = latest.get(key);
    EnteredJob known =
        own == null
            ? writer.find(head, key)
            : EnteredJob.of(key, 0, own.entry(Instant.EPOCH, false));
    if (known == null || known.isOpen()) {
      try (JobLines job = store.open(jobId)) {
        check(jobId, key, job, known);
      } catch (FormatException | IOException e) {
        refuse(jobId, e);
        return e instanceof FormatException;
      }
    }
    return true;
  }

  /** Enters and signs what was gathered. */
  void commit(@Nullable String cursor) throws IOException {
    dropStripped();
    writer.commit(this, cursor);
  }

  @Override
  public List<KeyedEntry> entries(LedgerHead now) throws IOException {
    Instant time = issuer.clock().instant();
    List<KeyedEntry> entries = new ArrayList<>();
    Set<String> keys = new HashSet<>();
    for (Sighting job : sightings) {
      EnteredJob known = writer.find(now, job.key);
      if (known == null
          || (known.isOpen()
              && known.isNamed(job.head.name())
              && known.lines() < job.head.lines())) {
        boolean isFirst = keys.add(job.key) && known == null;
        entries.add(new KeyedEntry(job.key, job.entry(time, isFirst)));
      }
    }
    entered = keys.size();
    if (mark != null) {
      entries.add(KeyedEntry.mark(mark, Optional.empty()));
    }
    return entries;
  }

  private void check(String jobId, String key, JobLines job, @Nullable EnteredJob known)
      throws IOException {
    if (known == null && job.isEmpty()) {
      return;
    }
    ChainEnd reached = known == null ? null : JobChecks.requireReached(jobId, job, known);
    Receipt last = StoredLines.receipt(jobId, job.last());
    if (reached != null && reached.seq() == last.link().orElseThrow().seq()) {
      return;
    }
    Receipt first = StoredLines.receipt(jobId, job.at(1));
    JobHead found = JobHead.of(first, last);
    if (known != null && reached != null) {
      long grown = job.size() / found.lines() * (found.lines() - reached.seq());
      if (!known.isNamed(found.name())) {
        throw JobChecks.fault("has another line 1 than the ledger says");
      } else if (grown <= mostBytes) {
        JobChecks.requireGrowth(job, reached, last, issuer.trust().toCheck(last));
        checkedBytes += grown;
        add(new Sighting(jobId, key, found, null));
        leftBehind++;
      }
    } else if (issuer.opened(first) && job.size() <= mostBytes) {
      Trust trust = issuer.trust().toCheck(last);
      JobChecks.requireTrusted(first, trust);
      List<LineRange> withheld = JobChecks.requireSound(job, found, trust);
      checkedBytes += job.size();
      boolean old = found.firstTime().toEpochMilli() < head.base().since();
      boolean copiedIn =
          !withheld.isEmpty() || found.lastTime().plus(LONG_AGO).isBefore(issuer.clock().instant());
      add(new Sighting(jobId, key, found, old || copiedIn ? withheld : null));
      leftBehind += old ? 0 : 1;
    }
  }

  private void add(Sighting job) {
    sightings.add(job);
    latest.put(job.key, job);
  }

  private void dropStripped() throws IOException {
    Map<String, List<LineRange>> withheld = new HashMap<>();
    for (Sighting job : sightings) {
      if (job.withheld != null && !job.withheld.isEmpty()) {
        withheld.put(job.head.name(), job.withheld);
      }
    }
    if (withheld.isEmpty()) {
      return;
    }
    boolean tooMany = head.size() > mostBytes / ENTRY_BYTES;
    Set<String> dropped =
        tooMany ? withheld.keySet() : EarlierEntries.stripped(StoredLedger.list(store), withheld);
    for (Iterator<Sighting> all = sightings.iterator(); all.hasNext(); ) {
      Sighting job = all.next();
      if (dropped.contains(job.head.name())) {
        all.remove();
        if (!tooMany) {
          refused.put(job.jobId, "it lacks a payload that it had when it was entered");
        }
      }
    }
  }

  /** One job that cannot be read must not keep all others out of the ledger. */
  private void refuse(String jobId, Exception e) throws InterruptedIOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("interrupted while reading a job for the ledger");
    }
    String cause = String.valueOf(e.getMessage());
    boolean ours = e instanceof FormatException fault && fault.rule().equals("ledger");
    refused.put(jobId, ours ? cause : "it cannot be read: " + cause);
  }
}
