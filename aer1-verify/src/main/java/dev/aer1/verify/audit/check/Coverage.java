package dev.aer1.verify.audit.check;

import dev.aer1.model.display.Wording;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.audit.LedgerSummary;
import dev.aer1.verify.audit.Period;
import dev.aer1.verify.ledger.LedgerEntry;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.NoteKey;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Says for what time a store's ledgers, taken together, show that no job is missing. */
record Coverage(AuditTerms terms, List<LedgerCheck> ledgers, AuditFindings findings) {
  /**
   * Takes each ledger's summary, and returns the time that the evidence for all of them reaches.
   */
  Optional<Instant> check(List<LedgerSummary> summaries) {
    requireNamedLedgers();
    ledgers.forEach(this::checkBreak);
    List<LedgerSummary> counted =
        summaries.stream().filter(ledger -> ledger.size() > 0 || !ledger.sound()).toList();
    for (LedgerSummary ledger : counted) {
      if (ledger.sound() && ledger.evidence().isEmpty()) {
        findings.add(
            AuditCode.NO_EVIDENCE.notShown(
                "nothing from outside the store vouches for the ledger %s, so the store could have been put back to an older state"
                    .formatted(ledger.origin())));
      }
    }
    if (counted.isEmpty() || counted.stream().anyMatch(ledger -> ledger.evidence().isEmpty())) {
      return Optional.empty();
    }
    LedgerSummary shortest =
        Collections.min(
            counted, Comparator.comparing(this::isOver).thenComparing(Coverage::reachOf));
    if (endsAfter(reachOf(shortest))) {
      findings.add(
          AuditCode.PERIOD.notShown(
              "the period ends after %s, which is as far as the outside evidence%s reaches"
                  .formatted(
                      Wording.utc(reachOf(shortest)),
                      counted.size() == 1 ? "" : " for the ledger " + shortest.origin())));
    }
    return Optional.of(reachOf(shortest));
  }

  /** A ledger that was replaced, and is vouched for to its end, leaves later times to the next. */
  private boolean isOver(LedgerSummary ledger) {
    return find(ledger.origin()).orElseThrow().isReplaced()
        && ledger.evidence().orElseThrow().size() == ledger.size();
  }

  private static Instant reachOf(LedgerSummary ledger) {
    return ledger.evidence().orElseThrow().reaches();
  }

  /**
   * Tells of a period that starts or ends before any ledger begins. If the store was in use by
   * then, jobs of that time could have gone unseen.
   *
   * @param oldestAdopted when the first of the adopted jobs started
   */
  void checkStart(Optional<Instant> oldestAdopted) {
    Optional<Instant> start =
        ledgers.stream()
            .flatMap(ledger -> ledger.first().stream())
            .map(Coverage::beginning)
            .min(Comparator.naturalOrder());
    Period period = terms.period();
    if (start.isEmpty()) {
      return;
    }
    boolean isOlder = oldestAdopted.filter(start.get()::isAfter).isPresent();
    boolean endsBefore = !period.until().isAfter(start.get());
    if (endsBefore || (isOlder && period.hasStart() && period.since().isBefore(start.get()))) {
      findings.add(
          AuditCode.PERIOD.finding(
              isOlder ? Verdict.INTACT : Verdict.VERIFIED,
              "the period %s before the ledger begins, at %s"
                  .formatted(endsBefore ? "ends" : "starts", Wording.utc(start.get()))));
    }
  }

  private static Instant beginning(LedgerEntry first) {
    return first instanceof LedgerEntry.OfJob about && !(first instanceof LedgerEntry.Adopted)
        ? about.job().firstTime()
        : first.time();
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
                    Wording.utc(mark.time()),
                    from.map(time -> Wording.utc(time) + " until then").orElse("before then"))));
  }

  private Optional<LedgerCheck> find(String origin) {
    return ledgers.stream().filter(ledger -> ledger.origin().equals(origin)).findFirst();
  }
}
