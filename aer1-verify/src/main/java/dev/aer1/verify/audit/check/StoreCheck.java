package dev.aer1.verify.audit.check;

import static dev.aer1.model.display.Wording.count;
import static dev.aer1.model.display.Wording.digits;

import dev.aer1.verify.Verdict;
import dev.aer1.verify.audit.AuditFinding;
import dev.aer1.verify.audit.AuditReport;
import dev.aer1.verify.audit.LedgerSummary;
import dev.aer1.verify.audit.check.LedgerIndex.Flag;
import dev.aer1.verify.chain.ChainEnd;
import dev.aer1.verify.ledger.LedgerEntry;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The audit of one store, without the reading of it. Give it the ledgers, then the jobs, then any
 * entries that were signed meanwhile, and ask for the report. An area is a store within the store,
 * with ledgers of its own. Only {@link #jobCheck} may be used by several threads.
 */
public final class StoreCheck {
  /** What the store knows besides its ledgers and jobs. No verdict depends on it. */
  public interface Hints {
    /** Returns the text to which a removal's entry commits. */
    Optional<String> reason(String area, String commitment) throws IOException;

    /** Tells of the closed jobs that the catalog remembers. */
    void forEachClosed(String area, Consumer<ChainEnd> action);
  }

  /**
   * A job as it was read.
   *
   * @param area where it lies, or nothing if that is the archive
   * @param id the name that it lies under
   */
  public record Reading(Optional<String> area, String id, CheckedJob job) {}

  /** How long a job may take to get into a ledger, or a removal to be done. Writers need half. */
  public static final Duration GRACE = Duration.ofSeconds(10);

  private final AuditTerms terms;
  private final Instant began;
  private final LedgerIndex index;
  private final List<LedgerCheck> ledgers = new CopyOnWriteArrayList<>();
  private final RemovalLog removals = new RemovalLog();
  private final AuditFindings findings = new AuditFindings();

  private boolean jobsBegun;
  private long met;
  private long jobs;
  private long open;
  private long faulty;
  private long unreadable;

  /** Takes the time before any ledger is read. */
  public StoreCheck(AuditTerms terms, Instant began) {
    this.terms = terms;
    this.began = began;
    index = new LedgerIndex(terms.period());
  }

  /** Starts the check of a ledger. */
  public LedgerCheck addLedger(String area, String origin, String issuer, OutsideEvidence offered) {
    LedgerCheck ledger = new LedgerCheck(this, area, origin, issuer, ledgers.size(), offered);
    ledgers.add(ledger);
    return ledger;
  }

  /** Ends the first reading of the ledgers, and returns how many jobs they lead one to expect. */
  public long beginJobs() {
    jobsBegun = true;
    return index.size() - countRows(row -> index.has(row, Flag.RETIRED));
  }

  /** Returns a check for a job of an area, or else of the archive. */
  public JobCheck jobCheck(Optional<String> area) {
    return new JobCheck(terms, index, name -> account(area, name));
  }

  /** Returns what is wrong with a job by the entries so far. Later ones may yet explain it. */
  public Optional<AuditFinding> judge(Reading reading, Instant now) {
    CheckedJob job = reading.job;
    Optional<JobAccount> account = account(reading);
    if (!isInPeriod(job, account)) {
      return Optional.empty();
    } else if (job.fault().isPresent()) {
      return job.fault();
    } else if (reading.area.isEmpty()) {
      return account.isPresent() && index.has(account.get().row(), Flag.RETIRED)
          ? JobRules.difference(job, account.get())
          : Optional.of(
              AuditCode.ARCHIVE.notShown("no ledger of this store says that it was retired"));
    } else if (account.isEmpty()) {
      return notEntered(reading, now);
    } else if (isMisplaced(reading)) {
      return JobRules.difference(job, account.get())
          .or(
              () ->
                  Optional.of(
                      AuditCode.MISPLACED_JOB.notShown("it holds another job than its name says")));
    }
    return JobRules.difference(job, account.get()).or(() -> JobRules.undone(job, account.get()));
  }

  /** Tells whether a writer may be about to put a finding right. */
  public boolean isWorthWaitingFor(Reading reading, AuditFinding finding) {
    Instant recent = began.minus(GRACE);
    return AuditCode.NOT_ENTERED.isCodeOf(finding)
        ? reading.job.started().isAfter(recent) && reading.job.started().isBefore(began)
        : AuditCode.REMOVAL_NOT_DONE.isCodeOf(finding) && removals.latest().isAfter(recent);
  }

  /** Takes a job for good, with what {@link #judge} last said of it. */
  public void accept(Reading reading, Optional<AuditFinding> finding) {
    CheckedJob job = reading.job;
    Optional<JobAccount> account = account(reading);
    boolean inStore = reading.area.isPresent();
    met++;
    if (account.isPresent()) {
      int row = account.get().row();
      if (inStore && !isMisplaced(reading) && index.has(row, Flag.FOUND) && finding.isEmpty()) {
        return; // A job that is rewritten while a folder is listed may be listed twice.
      }
      index.set(row, Flag.IN_PERIOD, job.inPeriod() && job.started().isAfter(Instant.MIN));
      index.set(
          row, !inStore ? Flag.ARCHIVED : isMisplaced(reading) ? Flag.MISPLACED : Flag.FOUND, true);
      if (index.has(row, Flag.ERASED) || index.has(row, Flag.RETIRED)) {
        removals.name(row, job.claimedId().orElse(reading.id));
      }
    }
    if (inStore && isInPeriod(job, account)) {
      jobs++;
      open += job.closed() || job.fault().isPresent() ? 0 : 1;
    }
    if (finding.isPresent()) {
      faulty += finding.get().verdict() == Verdict.FAILED ? 1 : 0;
      unreadable += inStore && job.name().isEmpty() && AuditCode.IO.isCodeOf(finding.get()) ? 1 : 0;
      String place =
          reading
              .area
              .map(area -> area.isEmpty() ? "" : " (in " + area + ")")
              .orElse(" (in the archive)");
      AuditFinding found = finding.get();
      findings.add(
          new AuditFinding(
              found.check(), found.verdict(), found.reason() + place, Optional.of(reading.id)));
    }
  }

  /** Tells whether a job is one that was expected, and has not been met yet. */
  public boolean isSought(Reading reading) {
    return account(reading).filter(it -> isSought(it.row())).isPresent() && !isMisplaced(reading);
  }

  /**
   * Tells whether a job that was not met has an erasure, which may have hidden it from a listing.
   */
  public boolean mayHaveMissedErasedJob() {
    return countRows(row -> isSought(row) && index.has(row, Flag.ERASED)) > 0;
  }

  /** Adds a finding about the store. */
  public void add(AuditFinding finding) {
    findings.add(finding);
  }

  /**
   * Concludes the audit.
   *
   * @param published how many jobs others have published to the store's server
   */
  public AuditReport report(Hints hints, boolean withArchive, long published, Instant now)
      throws IOException {
    List<LedgerSummary> summaries = ledgers.stream().map(ledger -> ledger.summarize(now)).toList();
    Coverage coverage = new Coverage(terms, ledgers, findings);
    Optional<Instant> reaches = coverage.check(summaries);
    coverage.checkStart(
        IntStream.rangeClosed(1, index.size())
            .filter(row -> index.has(row, Flag.ADOPTED))
            .mapToObj(index::started)
            .min(Instant::compareTo));
    long missing = new AbsentJobs(index, ledgers, findings).check(unreadable, hints);
    AuditReport.Counts counts =
        new AuditReport.Counts(
            jobs,
            open,
            faulty,
            missing,
            countInPeriod(row -> index.has(row, Flag.ADOPTED)),
            countInPeriod(row -> index.has(row, Flag.ERASED) && !index.has(row, Flag.RETIRED)),
            countInPeriod(row -> index.has(row, Flag.RETIRED)),
            removals.jobsSinceEvidence(index),
            countInPeriod(row -> index.has(row, Flag.RETIRED) && index.has(row, Flag.ARCHIVED)),
            published);
    addLimits(counts, withArchive);
    return new AuditReport(
        findings.verdict(),
        terms.period(),
        counts,
        findings.list(),
        findings.unlisted(),
        summaries,
        reaches,
        removals.list(index, hints),
        index.longestDelay());
  }

  /** Adds what the store as a whole leaves unshown. */
  private void addLimits(AuditReport.Counts counts, boolean withArchive) {
    if (!hasLedger()) {
      findings.add(
          met + counts.published() == 0
              ? AuditCode.EMPTY.unreadable("there is no job and no ledger here")
              : AuditCode.NO_LEDGER.notShown("there is no ledger, so whole jobs could be missing"));
    }
    if (terms.keys().isEmpty()) {
      findings.add(
          AuditCode.NO_KEY.notShown("no trusted key was given, so anyone could have made this"));
    }
    if (counts.adopted() > 0) {
      findings.add(
          AuditCode.ADOPTED.finding(
              countRows(row -> index.has(row, Flag.ADOPTED_AFTER_PERIOD)) > 0
                  ? Verdict.INTACT
                  : Verdict.VERIFIED,
              "the ledger adopted %s that it did not see written, and cannot show what was lost before then"
                  .formatted(count(counts.adopted(), "job"))));
    }
    if (withArchive && counts.archived() < counts.retired()) {
      findings.add(
          AuditCode.ARCHIVE.notShown(
              "the archive lacks %s of the %s"
                  .formatted(
                      digits(counts.retired() - counts.archived()),
                      count(counts.retired(), "retired job"))));
    }
  }

  /** A job that began during the audit need not be entered yet. One that is dated later must be. */
  private Optional<AuditFinding> notEntered(Reading reading, Instant now) {
    Instant started = reading.job.started();
    boolean isNew = !started.isBefore(began) && started.isBefore(now.plus(GRACE));
    boolean toldAlready = !hasLedger() || ledgers.stream().anyMatch(LedgerCheck::isBroken);
    return isNew || toldAlready
        ? Optional.empty()
        : Optional.of(
            AuditCode.NOT_ENTERED.notShown("it is in no ledger, so its loss would not show"));
  }

  private boolean hasLedger() {
    return ledgers.stream().anyMatch(ledger -> ledger.size() > 0 || ledger.isBroken());
  }

  void enter(LedgerCheck ledger, LedgerEntry.OfJob entry) {
    removals.add(
        ledger, ledger.size(), entry, index.add(ledger.area(), ledger.number(), entry, jobsBegun));
  }

  AuditTerms terms() {
    return terms;
  }

  AuditFindings findings() {
    return findings;
  }

  private Optional<JobAccount> account(Reading reading) {
    return reading.job.name().flatMap(name -> account(reading.area, name));
  }

  private Optional<JobAccount> account(Optional<String> area, String name) {
    return area.isPresent()
        ? index.find(area.get(), name)
        : ledgers.stream().flatMap(ledger -> index.find(ledger.area(), name).stream()).findFirst();
  }

  private boolean isInPeriod(CheckedJob job, Optional<JobAccount> account) {
    return job.inPeriod() || (account.isPresent() && index.isInPeriod(account.get().row()));
  }

  private boolean isSought(int row) {
    return index.has(row, Flag.EXPECTED)
        && !index.has(row, Flag.FOUND)
        && !index.has(row, Flag.RETIRED);
  }

  private static boolean isMisplaced(Reading reading) {
    return !reading.job.claimedId().orElse(reading.id).equals(reading.id);
  }

  private long countInPeriod(IntPredicate test) {
    return countRows(row -> test.test(row) && index.isInPeriod(row));
  }

  private long countRows(IntPredicate test) {
    return IntStream.rangeClosed(1, index.size()).filter(test).count();
  }
}
