package dev.aer1.journal.audit;

import static dev.aer1.journal.audit.AuditedStore.MARCH;
import static dev.aer1.journal.audit.AuditedStore.assertVerdict;
import static dev.aer1.journal.audit.AuditedStore.backUp;
import static dev.aer1.journal.audit.AuditedStore.lines;
import static dev.aer1.journal.audit.AuditedStore.replace;
import static dev.aer1.journal.audit.AuditedStore.restore;
import static dev.aer1.verify.Verdict.FAILED;
import static dev.aer1.verify.Verdict.INTACT;
import static dev.aer1.verify.Verdict.UNREADABLE;
import static dev.aer1.verify.Verdict.VERIFIED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.store.ForwardingStore;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.StoreContract;
import dev.aer1.verify.Identity;
import dev.aer1.verify.SigningKey;
import dev.aer1.verify.Trust;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.audit.AuditReport;
import dev.aer1.verify.audit.LineRange;
import dev.aer1.verify.audit.Period;
import dev.aer1.verify.audit.Removal;
import dev.aer1.verify.ledger.JobHead;
import dev.aer1.verify.ledger.LedgerEntry;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Frontier;
import dev.aer1.verify.tlog.Hash;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The rules of the verdict. They are the same for every store, so these use the quickest. */
class AuditTest {
  private static final String REASON = "0".repeat(64);

  private final JournalStore store = AuditedStore.inMemory();
  private final AuditedStore audited = new AuditedStore(store);

  private static Instant day(int day) {
    return MARCH.plus(Duration.ofDays(day - 1));
  }

  private AuditReport during(Instant since, Instant until, Checkpoint... kept) throws IOException {
    return audited.audit(kept).during(new Period(since, until)).run(store);
  }

  @Test
  void verifiedNeedsAKeyAndACheckpointThatIsNotEmpty() throws IOException {
    Checkpoint kept = audited.write("a");
    Checkpoint empty =
        Checkpoint.sign(kept.origin(), new Frontier(), audited.issuer.identity.key());

    assertVerdict(audited.run(kept), VERIFIED);
    assertVerdict(audited.run(empty), INTACT, "no_evidence");
    assertVerdict(Audit.keyless().withCheckpoint(kept).run(store), INTACT, "no_key");
  }

  @Test
  void openJobsAndLinesPastTheLastEntryAreNormalButCannotBeCutBelowIt() throws IOException {
    Journal journal = audited.journal();
    AuditedStore.call(journal.job("open"));
    audited.clock.advance(Duration.ofSeconds(3));
    Checkpoint kept = journal.ledger().checkpoint();
    AuditedStore.call(journal.job("open"));

    AuditReport report = audited.run(kept);
    replace(store, "open", lines(store, "open").subList(0, 2));

    assertVerdict(report, VERIFIED);
    assertThat(report.counts().open()).isEqualTo(1);
    assertThat(report.longestDelay()).isEqualTo(Duration.ofSeconds(3));
    assertVerdict(audited.run(kept), FAILED, "cut_job");
  }

  @Test
  void everyEntryMustHoldAndNotOnlyTheLatest() throws IOException {
    AuditedStore.call(audited.journal().job("a"));
    audited.write();
    replace(store, "a", lines(store, "a").subList(0, 1));
    JournalStore elsewhere = JournalStore.memory();
    restore(elsewhere, backUp(store));
    try (Job rewritten =
        audited.issuer.builder().store(elsewhere).clock(audited.clock).build().job("a")) {
      AuditedStore.call(rewritten);
    }
    replace(store, "a", lines(elsewhere, "a"));

    Checkpoint kept = audited.forge(new LedgerEntry.Closed(day(1), audited.head("a", 4)));

    assertVerdict(audited.run(kept), FAILED, "changed_job");
  }

  @Test
  void headsThatConflictFailEvenOnceTheJobIsRetired() throws IOException {
    audited.write("a", "b");
    JobHead a = audited.head("a", 4);
    JobHead b = audited.head("b", 4);
    audited.retire("a", "too old");
    audited.retire("b", "too old");

    AuditReport report =
        audited.run(
            audited.forge(
                new LedgerEntry.Closed(
                    day(3), new JobHead(a.name(), MARCH, MARCH, 4, b.seal(), a.rootHash())),
                new LedgerEntry.Reached(
                    day(3), new JobHead(b.name(), MARCH, MARCH, 5, a.seal(), Optional.empty()))));

    assertVerdict(report, FAILED, "conflict");
    assertThat(report.findings().toString())
        .contains("two different versions of line 4", "lines after it was closed");
  }

  @Test
  void aJobWhoseFirstLineWasChangedFailsAndIsNotAlsoMissing() throws IOException {
    Checkpoint kept = audited.write("a");
    List<String> job = lines(store, "a");
    job.set(0, job.get(0).replaceFirst("\"canonical_bytes\":\"e", "\"canonical_bytes\":\"f"));
    replace(store, "a", job);

    assertVerdict(audited.run(kept), FAILED, "output_hash");
  }

  @Test
  void aJobWithAFalseSignatureFailsThoughTheLedgerHasItsSeal() throws IOException {
    audited.write("a");
    List<String> job = AuditedStore.writtenAnew("b", audited.issuer.identity);
    String signature = job.get(2).replaceFirst(".*(\"value\":\"[^\"]*).*", "$1");
    job.set(3, job.get(3).replaceFirst("\"value\":\"[^\"]*", signature));
    replace(store, "b", job);

    assertVerdict(
        audited.run(audited.forge(new LedgerEntry.Closed(day(1), audited.head("b", 4)))),
        FAILED,
        "signature");
  }

  @Test
  void aJobInNoLedgerIsNotShownAndAStrangersFails() throws IOException {
    Checkpoint kept = audited.write("a");
    replace(store, "b", AuditedStore.writtenAnew("b", audited.issuer.identity));
    replace(store, "copy", lines(store, "a"));
    assertVerdict(audited.run(kept), INTACT, "not_entered", "misplaced_job");

    replace(store, "b", AuditedStore.writtenAnew("b", Identity.generate()));
    assertVerdict(audited.run(kept), FAILED, "unknown_key");
  }

  @Test
  void aRemovalThatWasEnteredAndNotDoneIsNotShown() throws IOException {
    Checkpoint kept = audited.write("a", "b");
    Journal journal = audited.journal();
    journal.ledger().enterErased(Map.of("a", List.of(new LineRange(2, 3))), "asked for");
    journal.ledger().enterRetired(List.of("b"), "too old");

    AuditReport report = audited.run(kept);

    assertVerdict(report, INTACT, "removal_not_done");
    assertThat(report.findings()).hasSize(2);
  }

  @Test
  void removalsBetweenTheReadingOfTheLedgerAndOfTheJobsAreExplained() throws IOException {
    Checkpoint kept = audited.write("a", "b", "c");
    AtomicBoolean first = new AtomicBoolean(true);
    JournalStore changing =
        new ForwardingStore(store) {
          @Override
          public List<String> jobIds() throws IOException {
            if (!first.getAndSet(false)) {
              return super.jobIds();
            }
            audited.erase("a", "asked for");
            audited.retire("b", "too old");
            audited.erase("c", "asked for");
            return List.of("a", "a", "b"); // As a folder may be listed while files are replaced.
          }
        };

    AuditReport report = audited.audit(kept).run(changing);

    assertVerdict(report, VERIFIED);
    assertThat(report.summary()).startsWith("2 jobs;").endsWith("3 since then");
  }

  @Test
  void noEntryExcusesTheErasureOfTheJournalsOwnLaterLines() throws IOException {
    audited.write("a");
    LedgerEntry all =
        new LedgerEntry.Erased(
            day(2), audited.head("a", 4), List.of(new LineRange(1, 4)), REASON, Optional.empty());
    replace(
        store,
        "a",
        lines(store, "a").stream()
            .map(line -> line.replaceFirst("\"canonical_bytes\":\"[^\"]*\",", ""))
            .toList());

    AuditReport report = audited.run(audited.forge(all));

    assertVerdict(report, FAILED, "missing_payload");
    assertThat(report.removals().get(0).reason()).isEmpty();
  }

  @Test
  void adoptionExcusesOnlyPayloadsThatNoLedgerEverSaw() throws IOException {
    Checkpoint kept = audited.write("a");
    LedgerEntry adoption =
        new LedgerEntry.Adopted(day(2), audited.head("a", 4), List.of(new LineRange(2, 3)));
    store.withhold(Map.of("a", StoreContract.positions(2, 3)));

    assertVerdict(audited.run(audited.forge(adoption)), FAILED, "missing_payload");
    Checkpoint sortsFirst = audited.forgeLedger("0", adoption);
    assertVerdict(audited.run(kept, sortsFirst), FAILED, "missing_payload");
    store.ledgers().delete(StoredLedger.list(store).get(1).name());
    assertVerdict(audited.run(sortsFirst), VERIFIED, "adopted");
  }

  @Test
  void aPeriodTakesInOnlyItsJobsAndMustEndWithinTheEvidence() throws IOException {
    Checkpoint kept = audited.write("first", "second", "third");
    store.delete("first");

    assertThat(during(day(2), day(3), kept).toString()).startsWith("verified: 1 job;");
    assertVerdict(during(day(2), day(4), kept), VERIFIED);
    assertVerdict(during(day(2), day(5), kept), INTACT, "period");
    assertVerdict(during(day(5), Instant.MAX, kept), INTACT, "period");
    assertVerdict(during(Instant.MIN, day(2), kept), FAILED, "missing_job");
  }

  @Test
  void aBackdatedJobIsAlsoInThePeriodOfItsEntry() throws IOException {
    audited.write("a");
    replace(store, "b", AuditedStore.writtenAnew("b", audited.issuer.identity));
    Checkpoint kept =
        audited.forge(
            new LedgerEntry.Closed(day(9), audited.head("b", 4)),
            new LedgerEntry.Mark(day(20), Optional.empty()));

    assertThat(during(day(9), day(10), kept).longestDelay()).isEqualTo(Duration.ofDays(8));
    store.delete("b");
    assertVerdict(during(day(9), day(10), kept), FAILED, "missing_job");
    assertVerdict(during(day(5), day(6), kept), VERIFIED);
  }

  @Test
  void aRetirementShowsInThePeriodOfItsJob() throws IOException {
    Checkpoint kept = audited.write("first", "second", "third");
    audited.retire("first", "too old");

    assertThat(during(day(1), day(2), kept).summary())
        .endsWith("1 removal (1 retired, 0 erased), 1 since then");
    assertThat(during(day(2), day(3), kept).summary()).endsWith("no removals");
  }

  @Test
  void aPeriodThatPrecedesTheAdoptionOfItsJobsIsNotShown() throws IOException {
    replace(store, "old", AuditedStore.writtenAnew("old", audited.issuer.identity));
    audited.clock.advance(Duration.ofDays(10));
    audited.write();
    Checkpoint kept = audited.write("new");

    assertVerdict(audited.run(kept), VERIFIED, "adopted");
    assertVerdict(during(day(1), day(2), kept), INTACT, "adopted", "period");
    assertVerdict(during(day(3), day(4), kept), INTACT, "period");
    assertVerdict(during(day(1), day(12), kept), INTACT, "adopted", "period");
    // Its own jobs could all have been deleted before the ledger began.
    assertVerdict(during(day(3), day(12), kept), INTACT, "period");
    assertVerdict(during(day(11), day(12), kept), VERIFIED, "adopted");
    assertThat(audited.run(kept).summary()).startsWith("2 jobs, 1 adopted;");
  }

  @Test
  void aJobWhoseLastLineIsDatedBeforeItsFirstIsInThePeriodsOfBoth() throws IOException {
    audited.write("a");
    String name = "1".repeat(64);
    JobHead lost = new JobHead(name, day(5), day(5).minusMillis(1), 2, name, Optional.empty());
    Checkpoint kept =
        audited.forge(
            new LedgerEntry.Reached(day(9), lost), new LedgerEntry.Mark(day(20), Optional.empty()));

    assertVerdict(during(day(4), day(5), kept), FAILED, "missing_job");
    assertVerdict(during(day(5), day(6), kept), FAILED, "missing_job");
  }

  @Test
  void aLedgerThatClaimsToReplaceItselfReachesNoFurtherForThat() throws IOException {
    LedgerEntry.Replaced itself = new LedgerEntry.Replaced("aer1/" + "f".repeat(32), 0, Hash.EMPTY);
    Checkpoint kept = audited.forgeLedger("f", new LedgerEntry.Mark(day(1), Optional.of(itself)));

    assertVerdict(during(day(2), day(3), kept), INTACT, "period");
  }

  @Test
  void aFileTooDeepToCheckDoesNotPassForAJobThatIsMissing() throws IOException {
    Checkpoint kept = audited.write("a");
    replace(store, "a", List.of("{\"a\":" + "[".repeat(5000) + "]".repeat(5000) + "}"));

    assertVerdict(audited.run(kept), FAILED, "missing_job");
  }

  @Test
  void aBreakIsAlwaysToldAndSpoilsThePeriodsThatHoldIt() throws IOException {
    Checkpoint old = audited.write("a");
    audited.clock.advance(Duration.ofDays(3));
    audited.restart();
    audited.clock.advance(Duration.ofDays(1));
    Checkpoint renewed = audited.write("b");

    assertVerdict(audited.run(old, renewed), INTACT, "break");
    assertVerdict(during(day(3), day(4), old, renewed), INTACT, "break");
    assertVerdict(during(day(6), day(7), old, renewed), VERIFIED, "break");
    assertThat(during(day(6), day(7), old, renewed).summary()).contains("1 break in the ledger");

    store.ledgers().delete(StoredLedger.list(store).get(0).name());
    assertVerdict(audited.run(renewed), FAILED, "ledger_missing");
  }

  @Test
  void anEntryOfAnUnknownKindIsNotShown() throws IOException {
    audited.write("a");

    assertVerdict(
        audited.run(audited.forge(new LedgerEntry.Unknown(day(2), "sealed"))),
        INTACT,
        "unknown_entry");
  }

  @Test
  void eachIssuersLedgerNeedsATrustedKeyAndEvidenceOfItsOwn() throws IOException {
    Checkpoint ours = audited.write("a");
    AuditedStore other = new AuditedStore(store);
    Checkpoint theirs = other.write("b");
    VerifyingKey theirKey = other.issuer.identity.key().publicKey();
    Trust trust = Trust.of(audited.issuer.identity.key().publicKey(), theirKey);
    Audit both = Audit.trusting(trust).withCheckpoint(ours);

    assertVerdict(audited.run(ours), FAILED, "ledger_signature", "unknown_key");
    assertThat(audited.run(ours).summary()).endsWith("; a ledger is damaged or not trusted");
    assertVerdict(both.run(store), INTACT, "no_evidence");
    assertThat(both.run(store).summary()).contains("; no outside evidence for 1 of 2 ledgers;");
    assertVerdict(both.withCheckpoint(theirs).run(store), VERIFIED);
    assertThat(Audit.trusting(trust.revoking(theirKey)).run(store).findings().get(0).reason())
        .endsWith("is signed by a revoked key");
  }

  @Test
  void aCheckpointOfAnotherLedgerOrByAnotherKeyFails() throws IOException {
    Checkpoint kept = audited.write("a");
    Checkpoint foreign =
        new AuditedStore(JournalStore.memory(), audited.issuer.identity).write("a");
    Checkpoint edited =
        Checkpoint.parse(kept.toString().replace("\n" + kept.size() + "\n", "\n1\n"));
    Checkpoint byStranger = Checkpoint.sign(kept.origin(), new Frontier(), SigningKey.generate());

    assertVerdict(audited.run(foreign), FAILED, "ledger_missing");
    assertVerdict(audited.run(edited), FAILED, "checkpoint");
    assertVerdict(audited.run(byStranger), FAILED, "checkpoint");
  }

  @Test
  void aLostOrGarbledLineOfTheLedgerFailsUnlessItWasAnOldCheckpoint() throws IOException {
    Checkpoint kept = audited.write("a", "b");
    List<String> log = lines(store.ledgers(), StoredLedger.list(store).get(0).name());
    for (int i = 0; i < log.size(); i++) {
      boolean spare = log.get(i).contains("\"kind\":\"checkpoint\"") && i < log.size() - 1;
      for (String garbled :
          List.of("", "{", "{\"kind\":\"entries\",\"index\":0,\"entries\":[7]}")) {
        List<String> changed = new ArrayList<>(log);
        changed.set(i, garbled);
        audited.editLedger(old -> changed);

        AuditReport report = audited.run(kept);

        assertThat(report.verdict())
            .as("line %d as '%s'", i, garbled)
            .isEqualTo(spare && garbled.isEmpty() ? VERIFIED : FAILED);
        assertThat(report.findings()).allMatch(it -> it.reason().contains("ledger"));
      }
    }
  }

  @Test
  void anArchiveIsHeldToTheLedger() throws IOException {
    Checkpoint kept = audited.write("a", "b");
    JournalStore archive = JournalStore.memory();
    List<String> job = lines(store, "a");
    audited.retire("a", "too old");
    Audit audit = audited.audit(kept).withArchive(archive);
    assertVerdict(audit.run(store), INTACT, "archive");

    replace(archive, "a", job);
    assertVerdict(audit.run(store), VERIFIED);
    assertThat(audit.run(store).removals().get(0).jobId()).contains("a");

    archive.withhold(Map.of("a", StoreContract.positions(2)));
    assertVerdict(audit.run(store), FAILED, "missing_payload");
    replace(archive, "a", job.subList(0, 3));
    assertVerdict(audit.run(store), FAILED, "cut_job");
    replace(archive, "a", AuditedStore.writtenAnew("a", audited.issuer.identity));
    assertVerdict(audit.run(store), INTACT, "archive");
  }

  @Test
  void aJobThatCannotBeReadIsNotCalledMissing() throws IOException {
    Checkpoint kept = audited.write("a");
    JournalStore failing =
        new ForwardingStore(store) {
          @Override
          public JobLines open(String jobId) throws IOException {
            throw new IOException("the disk is away");
          }
        };

    assertVerdict(audited.audit(kept).run(failing), UNREADABLE, "io");
  }

  @Test
  void aLongJobIsCheckedToItsEnd() throws IOException {
    try (Job job = audited.journal().job("long")) {
      IntStream.range(0, 120).forEach(i -> AuditedStore.call(job));
    }
    Checkpoint kept = audited.write();
    assertThat(audited.issuer.bytes("long").length).isGreaterThan(256 << 10);
    assertVerdict(audited.run(kept), VERIFIED);

    store.withhold(Map.of("long", StoreContract.positions(241)));
    assertVerdict(audited.run(kept), FAILED, "missing_payload");
  }

  @Test
  void theReportStaysSmallAndItsCountsExactWhenAGreatManyJobsAreGone() throws IOException {
    audited.write();
    List<LedgerEntry> entries = new ArrayList<>();
    for (int i = 0; i < 10_500; i++) {
      String name = "%064x".formatted(i);
      JobHead job = new JobHead(name, MARCH, MARCH, 4, name, Optional.of(name));
      entries.add(
          i < 300
              ? new LedgerEntry.Closed(MARCH, job)
              : new LedgerEntry.Retired(MARCH, job, name, REASON));
    }

    AuditReport report = audited.run(audited.forge(entries.toArray(LedgerEntry[]::new)));

    assertThat(report.summary()).contains("300 missing", "10,200 retired");
    assertThat(report.findings()).hasSize(100);
    assertThat(report.unlisted()).isEqualTo(200);
    assertThat(report.removals()).hasSize(10_001);
    assertThat(report.removals().stream().mapToLong(Removal::jobs).sum()).isEqualTo(10_200);
  }

  @Test
  void itTellsOfItsProgressAndCanBeInterrupted() throws IOException {
    Checkpoint kept = audited.write("a", "b");
    List<String> told = new ArrayList<>();
    audited
        .audit(kept)
        .withProgress((done, expected) -> told.add(done + "/" + expected))
        .run(store);
    assertThat(told).containsExactly("1/2", "2/2");

    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> audited.run(kept)).isInstanceOf(InterruptedIOException.class);
    assertThat(Thread.interrupted()).isTrue();
  }
}
