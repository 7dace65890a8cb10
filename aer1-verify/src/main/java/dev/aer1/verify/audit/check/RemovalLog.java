package dev.aer1.verify.audit.check;

import dev.aer1.verify.audit.LineRange;
import dev.aer1.verify.audit.Removal;
import dev.aer1.verify.ledger.LedgerEntry;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The erasures and retirements of a store's ledgers, in 28 bytes each. Not thread-safe. */
final class RemovalLog {
  /** Past so many, removals that follow one another with the same reason are told as one. */
  static final int MOST_TOLD_SINGLY = 10_000;

  private static final int JOB = 0;
  private static final int CAUSE = 1;
  private static final int LINES = 2;
  private static final int INDEX = 3;
  private static final int TIME = 5;

  /** What the removals of one command share. */
  private record Cause(LedgerCheck ledger, Removal.Kind kind, String commitment) {}

  private final IntTable rows = new IntTable(TIME + 2);
  private final List<Cause> causes = new ArrayList<>();
  private final Map<Integer, String> jobIds = new HashMap<>();
  private Instant latest = Instant.MIN;

  /** Takes an entry of any kind, and the row of its job. */
  void add(LedgerCheck ledger, long index, LedgerEntry.OfJob entry, int job) {
    Cause cause;
    long lines = entry.job().lines();
    if (entry instanceof LedgerEntry.Erased erased) {
      cause = new Cause(ledger, Removal.Kind.ERASED, erased.reason());
      lines = erased.lines().stream().mapToLong(LineRange::count).sum();
    } else if (entry instanceof LedgerEntry.Retired retired) {
      cause = new Cause(ledger, Removal.Kind.RETIRED, retired.reason());
    } else {
      return;
    }
    if (causes.isEmpty() || !causes.get(causes.size() - 1).equals(cause)) {
      causes.add(cause);
    }
    int row = rows.add(job, causes.size() - 1, (int) Math.min(lines, Integer.MAX_VALUE));
    rows.setLong(row, INDEX, index);
    rows.setLong(row, TIME, entry.time().toEpochMilli());
    latest = entry.time();
  }

  /** Returns the time of the removal that was added last. */
  Instant latest() {
    return latest;
  }

  /** Remembers the id of a job that has a removal. */
  void name(int job, String jobId) {
    if (jobIds.size() < MOST_TOLD_SINGLY) {
      jobIds.put(job, jobId);
    }
  }

  /** Counts the jobs of the period with a removal that no outside evidence covers. */
  long jobsSinceEvidence(LedgerIndex index) {
    BitSet jobs = new BitSet();
    for (int row = 1; row <= rows.size(); row++) {
      if (isAfterEvidence(row) && index.isInPeriod(rows.get(row, JOB))) {
        jobs.set(rows.get(row, JOB));
      }
    }
    return jobs.cardinality();
  }

  /** Returns the removals of the period's jobs, oldest first. */
  List<Removal> list(LedgerIndex index, StoreCheck.Hints hints) throws IOException {
    List<Removal> list = new ArrayList<>();
    Cause previous = null;
    Optional<String> reason = Optional.empty();
    for (int row = 1; row <= rows.size(); row++) {
      int job = rows.get(row, JOB);
      if (!index.isInPeriod(job)) {
        continue;
      }
      Cause cause = causes.get(rows.get(row, CAUSE));
      boolean goesOn = cause.equals(previous);
      reason = goesOn ? reason : hints.reason(cause.ledger.area(), cause.commitment);
      previous = cause;
      Removal removal =
          new Removal(
              cause.kind,
              Instant.ofEpochMilli(rows.getLong(row, TIME)),
              reason,
              Optional.ofNullable(jobIds.get(job)),
              index.started(job),
              rows.get(row, LINES),
              1,
              isAfterEvidence(row));
      boolean joins = goesOn && list.size() > MOST_TOLD_SINGLY;
      list.add(joins ? joined(list.remove(list.size() - 1), removal) : removal);
    }
    list.sort(Comparator.comparing(Removal::time));
    return list;
  }

  private static Removal joined(Removal first, Removal next) {
    return new Removal(
        first.kind(),
        first.time(),
        first.reason(),
        Optional.empty(),
        first.jobStarted(),
        first.lines() + next.lines(),
        first.jobs() + 1,
        next.afterEvidence());
  }

  private boolean isAfterEvidence(int row) {
    return rows.getLong(row, INDEX) >= causes.get(rows.get(row, CAUSE)).ledger.coveredSize();
  }
}
