package dev.aer1.verify.audit.check;

import dev.aer1.verify.audit.LineRange;
import dev.aer1.verify.audit.Period;
import dev.aer1.verify.chain.ChainEnd;
import dev.aer1.verify.ledger.JobHead;
import dev.aer1.verify.ledger.LedgerEntry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All that a store's ledgers say of its jobs, and what the audit has found of each. A job takes
 * about 36 bytes, and each of its entries 16. Thread-safe.
 */
@SuppressWarnings("EnumOrdinal") // The packed values last for one audit, and are never stored.
public final class LedgerIndex {
  /** What is known of a job. */
  enum Flag {
    /** It was in a checkpoint before the audit began, so it must be there. */
    EXPECTED,
    ENTERED_BEFORE_END,
    ENTERED_AFTER_START,
    IN_PERIOD,
    ADOPTED,
    ADOPTED_AFTER_PERIOD,
    ERASED,
    RETIRED,
    RETIRED_BEFORE_AUDIT,
    FOUND,
    MISPLACED,
    ARCHIVED
  }

  private enum Kind {
    OPEN,
    CLOSED,
    ERASED_BEFORE_AUDIT,
    ERASED_DURING_AUDIT
  }

  // The columns of a job, after the three of its name.
  private static final int LAST_CLAIM = 3;
  private static final int FLAGS = 4;
  private static final int LEDGER = 5;
  private static final int STARTED = 6;

  // The columns of a claim. Its value is a head's fingerprint, or a range of erased lines.
  private static final int EARLIER = 0;
  private static final int KIND_AND_LINES = 1;
  private static final int HIGH = 2;
  private static final int LOW = 3;

  private static final int KIND_BITS = 2;
  private static final int MOST_LINES = Integer.MAX_VALUE >> KIND_BITS;

  private final Period period;
  private final Fingerprints fingerprints = new Fingerprints();
  private final IntTable jobs = new IntTable(STARTED + 1);
  private final IntTable claims = new IntTable(LOW + 1);
  private final Map<Integer, List<LineRange>> adoptedWithout = new HashMap<>();

  /** A hash table of the jobs' rows by name, with 0 in a free slot. */
  private int[] slots = new int[1024];

  private Duration longestDelay = Duration.ZERO;

  public LedgerIndex(Period period) {
    this.period = period;
  }

  /**
   * Takes in an entry, and returns its job's row. One that was signed during the audit explains a
   * removal, but demands nothing of a job that may have been read already.
   */
  synchronized int add(String area, int ledger, LedgerEntry.OfJob entry, boolean duringAudit) {
    JobHead head = entry.job();
    int[] name = fingerprints.ofName(area, head.name());
    int row = slots[slotOf(name)];
    boolean isNew = row == 0;
    if (isNew) {
      row = insert(name, head.firstTime());
    }
    if (isNew || (jobs.get(row, LEDGER) != ledger && !duringAudit)) {
      jobs.set(row, LEDGER, ledger);
      introduce(row, entry, isNew);
    }
    if (entry instanceof LedgerEntry.Erased erased) {
      set(row, Flag.ERASED, true);
      Kind kind = duringAudit ? Kind.ERASED_DURING_AUDIT : Kind.ERASED_BEFORE_AUDIT;
      for (LineRange range : erased.lines()) {
        claim(row, kind, 0, ((long) lines(range.first()) << Integer.SIZE) | lines(range.last()));
      }
    } else if (entry instanceof LedgerEntry.Retired) {
      set(row, Flag.RETIRED, true);
      set(row, Flag.RETIRED_BEFORE_AUDIT, !duringAudit);
    }
    noteTimes(row, entry, isNew);
    if (!duringAudit) {
      set(row, Flag.EXPECTED, true);
      Kind kind = head.closed() ? Kind.CLOSED : Kind.OPEN;
      claim(row, kind, lines(head.lines()), fingerprints.ofLine(head.seal(), head.rootHash()));
    }
    return row;
  }

  /** Returns what the ledgers of an area say of the job with this seal of line 1. */
  public synchronized Optional<JobAccount> find(String area, String name) {
    int row = slots[slotOf(fingerprints.ofName(area, name))];
    return row == 0 ? Optional.empty() : Optional.of(account(row));
  }

  /** Returns the count of jobs. Their rows count from 1. */
  public synchronized int size() {
    return jobs.size();
  }

  synchronized JobAccount account(int row) {
    List<JobAccount.Head> heads = new ArrayList<>();
    List<LineRange> erased = new ArrayList<>();
    List<LineRange> erasedBefore = new ArrayList<>();
    for (int at = jobs.get(row, LAST_CLAIM); at != 0; at = claims.get(at, EARLIER)) {
      int kind = claims.get(at, KIND_AND_LINES) & ((1 << KIND_BITS) - 1);
      int lines = claims.get(at, KIND_AND_LINES) >> KIND_BITS;
      if (lines > 0) {
        heads.add(
            new JobAccount.Head(lines, kind == Kind.CLOSED.ordinal(), claims.getLong(at, HIGH)));
      } else {
        erased.add(new LineRange(claims.get(at, HIGH), claims.get(at, LOW)));
        if (kind == Kind.ERASED_BEFORE_AUDIT.ordinal()) {
          erasedBefore.add(erased.get(erased.size() - 1));
        }
      }
    }
    heads.sort(Comparator.comparingLong(JobAccount.Head::lines));
    return new JobAccount(
        row,
        started(row),
        heads,
        adoptedWithout.getOrDefault(row, List.of()),
        erased,
        erasedBefore,
        has(row, Flag.RETIRED_BEFORE_AUDIT));
  }

  synchronized Instant started(int row) {
    return Instant.ofEpochSecond(Integer.toUnsignedLong(jobs.get(row, STARTED)));
  }

  /** Returns the number of the last ledger that told of a job. */
  synchronized int ledgerOf(int row) {
    return jobs.get(row, LEDGER);
  }

  synchronized boolean has(int row, Flag flag) {
    return (jobs.get(row, FLAGS) & (1 << flag.ordinal())) != 0;
  }

  /** Raises a flag, if a condition holds. */
  synchronized void set(int row, Flag flag, boolean condition) {
    jobs.set(row, FLAGS, jobs.get(row, FLAGS) | (condition ? 1 << flag.ordinal() : 0));
  }

  synchronized boolean isInPeriod(int row) {
    return has(row, Flag.IN_PERIOD)
        || (has(row, Flag.ENTERED_BEFORE_END) && has(row, Flag.ENTERED_AFTER_START));
  }

  synchronized Duration longestDelay() {
    return longestDelay;
  }

  long fingerprint(ChainEnd end) {
    return fingerprints.ofLine(end);
  }

  /**
   * Takes a job's first entry in one ledger. Adoption excuses only what no ledger has seen whole,
   * or else a new ledger could cover up the loss of a payload.
   */
  private void introduce(int row, LedgerEntry.OfJob entry, boolean isNew) {
    List<LineRange> withheld = List.of();
    if (entry instanceof LedgerEntry.Adopted adopted) {
      withheld = adopted.withheld();
      set(row, Flag.ADOPTED, isNew);
      set(row, Flag.ADOPTED_AFTER_PERIOD, isNew && periodPrecedes(adopted));
    } else {
      int adoption = (1 << Flag.ADOPTED.ordinal()) | (1 << Flag.ADOPTED_AFTER_PERIOD.ordinal());
      jobs.set(row, FLAGS, jobs.get(row, FLAGS) & ~adoption);
    }
    List<LineRange> excused =
        isNew ? withheld : common(withheld, adoptedWithout.getOrDefault(row, List.of()));
    if (excused.isEmpty()) {
      adoptedWithout.remove(row);
    } else {
      adoptedWithout.put(row, excused);
    }
  }

  private boolean periodPrecedes(LedgerEntry.Adopted adopted) {
    JobHead job = adopted.job();
    return period.overlaps(job.firstTime(), job.lastTime())
        && (period.hasStart() || !period.until().isAfter(adopted.time()));
  }

  private static List<LineRange> common(List<LineRange> some, List<LineRange> others) {
    List<LineRange> both = new ArrayList<>();
    for (LineRange one : others) {
      for (LineRange other : some) {
        long first = Math.max(one.first(), other.first());
        long last = Math.min(one.last(), other.last());
        if (first <= last) {
          both.add(new LineRange(first, last));
        }
      }
    }
    return both;
  }

  /** A removal puts its job into the period of that removal, but into none of those between. */
  private void noteTimes(int row, LedgerEntry.OfJob entry, boolean isNew) {
    JobHead job = entry.job();
    Instant time = entry.time();
    boolean inPeriod =
        period.overlaps(job.firstTime(), job.lastTime()) || period.overlaps(time, time);
    set(row, Flag.IN_PERIOD, inPeriod);
    if (entry instanceof LedgerEntry.Reached || entry instanceof LedgerEntry.Closed) {
      set(row, Flag.ENTERED_BEFORE_END, time.isBefore(period.until()));
      set(row, Flag.ENTERED_AFTER_START, !time.isBefore(period.since()));
      Duration delay = Duration.between(isNew ? job.firstTime() : job.lastTime(), time);
      if (inPeriod && delay.compareTo(longestDelay) > 0) {
        longestDelay = delay;
      }
    }
  }

  private void claim(int row, Kind kind, int lines, long value) {
    int last = jobs.get(row, LAST_CLAIM);
    int kindAndLines = (lines << KIND_BITS) | kind.ordinal();
    if (last == 0
        || claims.get(last, KIND_AND_LINES) != kindAndLines
        || claims.getLong(last, HIGH) != value) {
      int added = claims.add(last, kindAndLines);
      claims.setLong(added, HIGH, value);
      jobs.set(row, LAST_CLAIM, added);
    }
  }

  /** A job that claims more lines than this can only be found cut. */
  private static int lines(long count) {
    return (int) Math.min(count, MOST_LINES);
  }

  private int insert(int[] name, Instant started) {
    int row = jobs.add(name);
    jobs.set(row, STARTED, (int) Math.max(0, Math.min(started.getEpochSecond(), 0xffff_ffffL)));
    slots[slotOf(name)] = row;
    if (row > slots.length / 4 * 3) {
      slots = new int[2 * slots.length];
      for (int old = 1; old <= row; old++) {
        slots[slotOf(nameOf(old))] = old;
      }
    }
    return row;
  }

  /** Returns the slot that has a name, or the free one where it belongs. */
  private int slotOf(int[] name) {
    int slot = name[0] & (slots.length - 1);
    while (slots[slot] != 0 && !Arrays.equals(nameOf(slots[slot]), name)) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private int[] nameOf(int row) {
    return new int[] {jobs.get(row, 0), jobs.get(row, 1), jobs.get(row, 2)};
  }
}
