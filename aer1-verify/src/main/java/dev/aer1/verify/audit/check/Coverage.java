package dev.aer1.verify.audit.check;

import dev.aer1.verify.Verdict;
import dev.aer1.verify.audit.LedgerSummary;
import dev.aer1.verify.audit.Period;
import dev.aer1.verify.ledger.LedgerEntry;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.NoteKey;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Says for what time a store's ledgers, taken together, show that no job is missing. */
record Coverage(AuditTerms terms, List<LedgerCheck> ledgers, AuditFindings findings) {
  /**
   * Takes each ledger's summary, in the same order, and returns the time that the evidence for all
   * of them reaches.
   */
  Optional<Instant> check(List<LedgerSummary> summaries) {
    requireNamedLedgers();
    ledgers.forEach(this::checkBreak);
    Instant reaches = Instant.MAX;
    boolean everyOne = true;
    for (int i = 0; i < ledgers.size(); i++) {
      LedgerCheck ledger = ledgers.get(i);
      Optional<LedgerSummary.Evidence> evidence = summaries.get(i).evidence();
      if (evidence.isEmpty() && (ledger.size() > 0 || ledger.isBroken())) {
        everyOne = false;
        findings.add(
            AuditCode.NO_EVIDENCE.notShown(
                "nothing from outside the store vouches for %s, so the store could have been put back to an older state"
                    .formatted(ledger)));
      } else if (evidence.isPresent()
          && !(ledger.isReplaced() && evidence.get().size() == ledger.size())
          && evidence.get().reaches().isBefore(reaches)) {
        reaches = evidence.get().reaches();
      }
    }
    if (!everyOne || reaches.equals(Instant.MAX)) {
      return Optional.empty();
    } else if (endsAfter(reaches)) {
      findings.add(
          AuditCode.PERIOD.notShown(
              "the period ends after %s, which is as far as the outside evidence reaches"
                  .formatted(Words.time(reaches))));
    }
    return Optional.of(reaches);
  }

  /** Tells of a period that is over before any ledger begins. */
  void checkStart(boolean storeIsOlder) {
    Optional<Instant> start =
        ledgers.stream()
            .flatMap(ledger -> ledger.first().stream())
            .map(
                first ->
                    first instanceof LedgerEntry.Adopted
                            || !(first instanceof LedgerEntry.OfJob about)
                        ? first.time()
                        : about.job().firstTime())
            .min(Comparator.naturalOrder());
    if (start.isPresent() && !terms.period().until().isAfter(start.get())) {
      findings.add(
          AuditCode.PERIOD.finding(
              storeIsOlder ? Verdict.INTACT : Verdict.VERIFIED,
              "the period ends before the ledger begins, at " + Words.time(start.get())));
    }
  }

  /** A period with no end goes as far as the evidence does, unless it only starts after that. */
  private boolean endsAfter(Instant reaches) {
    Period period = terms.period();
    return (period.hasEnd() ? period.until() : period.since()).isAfter(reaches);
  }

  private void requireNamedLedgers() {
    for (Checkpoint kept : terms.checkpoints()) {
      require(kept.origin(), "the given checkpoint is of");
    }
    terms.policy().stream()
        .flatMap(policy -> policy.logs().stream())
        .map(NoteKey::name)
        .distinct()
        .forEach(origin -> require(origin, "the policy names"));
  }

  private void require(String origin, String source) {
    if (find(origin).isEmpty()) {
      findings.add(
          AuditCode.LEDGER_MISSING.failed(
              source + " the ledger " + origin + ", which is not in this store"));
    }
  }

  /** Jobs may have been lost from the old ledger's last entry to the new one's first. */
  private void checkBreak(LedgerCheck ledger) {
    if (!(ledger.first().orElse(null) instanceof LedgerEntry.Mark mark)
        || mark.replaces().isEmpty()) {
      return;
    }
    LedgerEntry.Replaced old = mark.replaces().get();
    if (old.size() > 0) {
      require(old.origin(), ledger + " replaces");
    }
    Optional<Instant> from =
        find(old.origin())
            .filter(it -> it.size() > 0)
            .map(LedgerCheck::reaches)
            .filter(time -> time.isBefore(mark.time()));
    boolean inPeriod = terms.period().overlaps(from.orElse(Instant.MIN), mark.time());
    findings.add(
        AuditCode.BREAK.finding(
            inPeriod ? Verdict.INTACT : Verdict.VERIFIED,
            "a new ledger was started at %s, as after restoring a backup, so jobs from %s may be lost"
                .formatted(
                    Words.time(mark.time()),
                    from.map(time -> Words.time(time) + " until then").orElse("before then"))));
  }

  private Optional<LedgerCheck> find(String origin) {
    return ledgers.stream().filter(ledger -> ledger.origin().equals(origin)).findFirst();
  }
}
