package dev.aer1.journal.audit;

import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.LineStore;
import dev.aer1.verify.audit.AuditFinding;
import dev.aer1.verify.audit.AuditReport;
import dev.aer1.verify.audit.check.AuditCode;
import dev.aer1.verify.audit.check.AuditTerms;
import dev.aer1.verify.audit.check.StoreCheck;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One audit, in the order that keeps a live store from raising a false alarm.
 *
 * <p>A writer signs an entry only after its lines are durable, and before it removes anything. So
 * the ledgers are read before the jobs, and again before anything is held against a job.
 */
final class AuditRun {
  private static final int MOST_DOUBTS = 2000;
  private static final long POLL_MILLIS = 100;

  /** A job with a finding that a second look may clear. */
  private record Doubt(JobReader.Source source, StoreCheck.Reading reading, AuditFinding finding) {}

  private final WitnessSource witnesses;
  private final Audit.Progress progress;
  private final Areas areas;
  private final long deadline = System.nanoTime() + StoreCheck.GRACE.toNanos();
  private final StoreCheck check;
  private final LedgerReader ledgers;
  private final JobReader jobs;
  private final List<Doubt> doubts = new ArrayList<>();
  private long expected;
  private long done;

  AuditRun(AuditTerms terms, WitnessSource witnesses, Audit.Progress progress, Areas areas) {
    this.witnesses = witnesses;
    this.progress = progress;
    this.areas = areas;
    check = new StoreCheck(terms, Instant.now());
    ledgers = new LedgerReader(terms, check, areas);
    jobs = new JobReader(check);
  }

  AuditReport run(Optional<LineStore> archive) throws IOException {
    try (jobs) {
      ledgers.readFirst(witnesses);
      expected = check.beginJobs();
      readAreas(this::take);
      settle();
      if (check.mayHaveMissedErasedJob()) {
        readAreas(this::takeIfSought);
        settle();
      }
      if (archive.isPresent()) {
        jobs.readAll(Optional.empty(), archive.get(), this::take);
        settle();
      }
      return check.report(areas, archive.isPresent(), areas.countPublished(), Instant.now());
    }
  }

  private void readAreas(JobReader.Sink sink) throws IOException {
    for (Map.Entry<String, JournalStore> area : areas.audited().entrySet()) {
      jobs.readAll(Optional.of(area.getKey()), area.getValue(), sink);
    }
  }

  private void takeIfSought(JobReader.Source source, StoreCheck.Reading reading)
      throws IOException {
    if (check.isSought(reading)) {
      take(source, reading);
    }
  }

  private void take(JobReader.Source source, StoreCheck.Reading reading) throws IOException {
    Optional<AuditFinding> finding = check.judge(reading, Instant.now());
    if (finding.isEmpty()) {
      check.accept(reading, finding);
    } else {
      doubts.add(new Doubt(source, reading, finding.get()));
    }
    if (doubts.size() == MOST_DOUBTS) {
      settle();
    }
    progress.update(++done, expected);
  }

  /**
   * Looks again at the doubtful jobs and then at the ledgers, until no writer is worth waiting for.
   */
  private void settle() throws IOException {
    while (true) {
      boolean mayWait = System.nanoTime() - deadline < 0;
      List<Doubt> again = new ArrayList<>();
      for (Doubt doubt : doubts) {
        requireUninterrupted();
        readAgain(doubt).ifPresent(again::add);
      }
      doubts.clear();
      ledgers.readNews();
      for (Doubt doubt : again) {
        Optional<AuditFinding> finding = check.judge(doubt.reading, Instant.now());
        if (mayWait
            && finding.isPresent()
            && check.isWorthWaitingFor(doubt.reading, finding.get())) {
          doubts.add(new Doubt(doubt.source, doubt.reading, finding.get()));
        } else {
          check.accept(doubt.reading, finding);
        }
      }
      if (doubts.isEmpty()) {
        return;
      }
      pause();
    }
  }

  /** A job that only lacks its entry is the same at a second reading. */
  private Optional<Doubt> readAgain(Doubt doubt) {
    return AuditCode.NOT_ENTERED.isCodeOf(doubt.finding)
        ? Optional.of(doubt)
        : jobs.read(doubt.source).map(reading -> new Doubt(doubt.source, reading, doubt.finding));
  }

  private static void pause() throws InterruptedIOException {
    try {
      Thread.sleep(POLL_MILLIS);
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  static void requireUninterrupted() throws InterruptedIOException {
    if (Thread.currentThread().isInterrupted()) {
      throw interrupted();
    }
  }

  static InterruptedIOException interrupted() {
    Thread.currentThread().interrupt();
    return new InterruptedIOException("the audit was interrupted");
  }
}
