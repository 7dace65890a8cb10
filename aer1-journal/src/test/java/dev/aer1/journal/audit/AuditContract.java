package dev.aer1.journal.audit;

import static dev.aer1.journal.audit.AuditedStore.MARCH;
import static dev.aer1.journal.audit.AuditedStore.assertVerdict;
import static dev.aer1.journal.audit.AuditedStore.backUp;
import static dev.aer1.journal.audit.AuditedStore.restore;
import static dev.aer1.verify.Verdict.FAILED;
import static dev.aer1.verify.Verdict.INTACT;
import static dev.aer1.verify.Verdict.VERIFIED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.Erasure;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.Retirement;
import dev.aer1.journal.Threads;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.verify.audit.AuditReport;
import dev.aer1.verify.audit.Removal;
import dev.aer1.verify.tlog.Checkpoint;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What an audit must find in every kind of store. */
@Timeout(120)
public abstract class AuditContract {
  private JournalStore store;
  private AuditedStore audited;

  /** Returns a store with no jobs. */
  protected abstract JournalStore emptyStore() throws Exception;

  /** Audits a store with only the right to read it. */
  protected abstract AuditReport auditReadOnly(Audit audit, JournalStore store) throws Exception;

  /** Makes the store's catalog forget its jobs or lie about them. */
  protected abstract void doctorCatalog(JournalStore store) throws Exception;

  @BeforeEach
  public void openStore() throws Exception {
    store = emptyStore();
    audited = new AuditedStore(store);
  }

  @Test
  public void lawfulRemovalsStayVerifiedAndAreListedForAReader() throws Exception {
    audited.write("a", "b", "c");
    audited.erase("a", "Request 17");
    Checkpoint kept = audited.write();
    audited.retire("b", "Too old");

    AuditReport report = auditReadOnly(audited.audit(kept), store);

    assertVerdict(report, VERIFIED);
    assertThat(report)
        .hasToString(
            "verified: 2 jobs; outside evidence reaches 2025-03-04 00:00:00 UTC; 2 removals (1 retired, 1 erased), 1 since then");
    Instant time = audited.clock.instant();
    assertThat(report.removals())
        .containsExactly(
            new Removal(
                Removal.Kind.ERASED,
                time,
                Optional.of("Request 17"),
                Optional.of("a"),
                MARCH,
                3,
                1,
                false),
            new Removal(
                Removal.Kind.RETIRED,
                time,
                Optional.of("Too old"),
                Optional.empty(),
                MARCH.plus(Duration.ofDays(1)),
                4,
                1,
                true));
  }

  @Test
  public void aMissingJobIsToldByItsTimeLengthAndIdWhateverTheCatalogSays() throws Exception {
    Checkpoint kept = audited.write("a", "b");
    store.delete("b");

    AuditReport report = auditReadOnly(audited.audit(kept), store);
    doctorCatalog(store);

    assertThat(report.summary()).startsWith("1 job, 1 missing;");
    assertThat(report.findings())
        .singleElement()
        .asString()
        .startsWith("job b: the job of 4 lines that started at 2025-03-02 00:00:00 UTC is missing");
    assertThat(audited.run(kept).summary()).isEqualTo(report.summary());
  }

  @Test
  public void aDoctoredCatalogRaisesNoAlarm() throws Exception {
    Checkpoint kept = audited.write("a", "b");
    doctorCatalog(store);

    assertVerdict(audited.run(kept), VERIFIED);
  }

  @Test
  public void anHonestHistoryAuditsCleanAndEachAttackOnItFails() throws Exception {
    for (History.Attack attack : History.Attack.values()) {
      Random random = new Random(attack.name().hashCode());
      History.Step[] all = History.Step.values();
      List<History.Step> steps =
          new ArrayList<>(List.of(History.Step.START, History.Step.START, History.Step.CLOSE));
      random.ints(6, 0, all.length).forEach(i -> steps.add(all[i]));
      History.check(store.area("history-" + attack), steps, attack, random.nextLong());
    }
  }

  @Test
  public void aRollbackShowsOnlyAgainstOutsideEvidence() throws Exception {
    Checkpoint early = audited.write("a");
    Map<String, List<String>> ledgers = backUp(store.ledgers());
    Checkpoint late = audited.write("b");
    store.delete("b");
    restore(store.ledgers(), ledgers);

    assertVerdict(audited.run(), INTACT, "no_evidence");
    assertVerdict(audited.run(early), VERIFIED);
    assertVerdict(audited.run(early, late), FAILED, "rollback");
    assertThat(audited.run(late).findings().get(0).reason()).contains("was rolled back");
  }

  @Test
  public void aChangedEntryIsNamedAsDamageToTheLedger() throws Exception {
    Checkpoint kept = audited.write("a");
    audited.editLedger(
        log -> log.stream().map(line -> line.replace("\"time\":17", "\"time\":16")).toList());

    assertVerdict(audited.run(kept), FAILED, "ledger_damaged");
  }

  @Test
  public void aStoreThatIsBeingWrittenErasedAndRetiredRaisesNoAlarm() throws Exception {
    try (Journal journal = audited.issuer.journal()) {
      Audit audit = audited.audit(journal.ledger().checkpoint());
      AtomicBoolean done = new AtomicBoolean();
      Threads.run(
          3,
          thread -> {
            if (thread == 0) {
              try {
                churn(journal);
              } finally {
                done.set(true);
              }
            }
            while (!done.get()) {
              assertVerdict(audit.run(store), VERIFIED);
            }
            return null;
          });
      assertThat(audit.run(store).summary())
          .startsWith("6 jobs;")
          .contains("(6 retired, 3 erased)");
    }
  }

  private static void churn(Journal journal) throws IOException {
    for (int i = 0; i < 12; i++) {
      try (Job job = journal.job("job-" + i)) {
        AuditedStore.call(job);
      }
      if (i % 4 < 2) {
        Erasure.because("asked for").job("job-" + i).run(journal);
      }
      if (i % 2 == 1) {
        Retirement.because("too old").job("job-" + i).run(journal);
      }
    }
    journal.ledger().flush();
  }
}
