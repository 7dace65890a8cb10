package dev.aer1.journal.audit;

import static dev.aer1.journal.audit.AuditedStore.MARCH;
import static dev.aer1.journal.audit.AuditedStore.assertVerdict;
import static dev.aer1.journal.audit.AuditedStore.backUp;
import static dev.aer1.journal.audit.AuditedStore.replace;
import static dev.aer1.journal.audit.AuditedStore.restore;
import static dev.aer1.verify.Verdict.FAILED;
import static dev.aer1.verify.Verdict.INTACT;
import static dev.aer1.verify.Verdict.VERIFIED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.Journal;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.verify.Identity;
import dev.aer1.verify.SigningKey;
import dev.aer1.verify.Trust;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.audit.AuditReport;
import dev.aer1.verify.audit.Period;
import dev.aer1.verify.audit.WitnessAnswer;
import dev.aer1.verify.ledger.LedgerEntry;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Frontier;
import dev.aer1.verify.tlog.Hash;
import dev.aer1.verify.tlog.NoteKey;
import dev.aer1.verify.tlog.Policy;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What witnesses show, also against someone with the issuer's key and the whole store. */
class WitnessedAuditTest {
  private static final Instant APRIL = Instant.parse("2025-04-01T00:00:00Z");

  private final JournalStore store = AuditedStore.inMemory();
  private final AuditedStore audited = new AuditedStore(store);
  private final Map<String, SigningKey> keys =
      Map.of("a", SigningKey.generate(), "b", SigningKey.generate());

  /** The checkpoint that each witness holds. */
  private final Map<String, Checkpoint> held = new HashMap<>();

  private Checkpoint witness(Checkpoint checkpoint, String... names) {
    Checkpoint cosigned = checkpoint;
    for (String name : names) {
      cosigned = cosigned.with(List.of(checkpoint.cosign(name, keys.get(name), APRIL)));
      held.put(name, cosigned);
    }
    return cosigned;
  }

  private Policy policy(String rest) {
    return Policy.parse(
        "witness a %s\nwitness b %s\n%s"
            .formatted(
                NoteKey.witness("a", keys.get("a").publicKey()),
                NoteKey.witness("b", keys.get("b").publicKey()),
                rest));
  }

  private List<WitnessAnswer> ask(Policy policy, StoredLedger ledger) {
    List<WitnessAnswer> answers = new ArrayList<>();
    for (Policy.Witness witness : policy.witnesses()) {
      Checkpoint own = held.get(witness.name());
      answers.add(
          own != null && own.origin().equals(ledger.origin())
              ? WitnessAnswer.of(witness, own)
              : WitnessAnswer.none(witness, "it does not know the ledger"));
    }
    return answers;
  }

  private AuditReport run(String rest) throws IOException {
    return audited.audit().withPolicy(policy(rest), this::ask).run(store);
  }

  private AuditReport run() throws IOException {
    return run("group both all a b\nquorum both");
  }

  private String logLine(Checkpoint of, VerifyingKey key) {
    return "log " + NoteKey.log(of.origin(), key) + "\n";
  }

  @Test
  void theEvidenceReachesAsFarAsAQuorumDoes() throws IOException {
    witness(audited.write("first"), "a");
    assertVerdict(run(), INTACT, "no_evidence");
    assertThat(run().findings().toString())
        .contains("the witness b does not vouch", "it does not know the ledger");

    witness(audited.write("second"), "b");
    assertThat(run().toString())
        .startsWith("verified: 2 jobs; outside evidence reaches 2025-03-02");
    assertThat(run("group either any a b\nquorum either").summary()).contains("reaches 2025-03-03");
    assertVerdict(run("quorum none"), INTACT, "no_evidence");
  }

  @Test
  void aWitnessedJobCannotBeDroppedByARollbackNorByAForkThatGrowsPastIt() throws IOException {
    audited.write("first");
    Map<String, List<String>> ledgers = backUp(store.ledgers());
    witness(audited.write("second"), "a", "b");
    store.delete("second");
    restore(store.ledgers(), ledgers);
    assertVerdict(run(), FAILED, "rollback");

    LedgerEntry mark = new LedgerEntry.Mark(APRIL, Optional.empty());
    audited.forge(mark, mark, mark, mark);
    assertThat(run().findings().get(0).reason()).contains("was rewritten", "the witness a holds");
  }

  @Test
  void aWitnessedJobCannotBeDroppedByANewLedger() throws IOException {
    Checkpoint kept = witness(audited.write("first", "second"), "a", "b");
    store.delete("second");
    audited.restart();
    assertVerdict(run(), FAILED, "missing_job");

    restore(store.ledgers(), Map.of());
    audited.forgeLedger("f", new LedgerEntry.Closed(MARCH, audited.head("first", 4)));
    assertThat(run().toString()).startsWith("intact: 1 job; no outside evidence");
    assertVerdict(
        run(logLine(kept, audited.issuer.identity.key().publicKey()) + "quorum a"),
        FAILED,
        "ledger_missing");
  }

  @Test
  void aWitnessedJobCannotBeRetiredAndWrittenAnewUnseenEvenIfThatIsWitnessedToo()
      throws IOException {
    witness(audited.write("first"), "a", "b");
    audited.retire("first", "nothing to see");
    replace(store, "first", AuditedStore.writtenAnew("first", audited.issuer.identity));
    Checkpoint covered = audited.forge(new LedgerEntry.Closed(MARCH, audited.head("first", 4)));
    assertThat(run().summary()).endsWith("1 removal (1 retired, 0 erased), 1 since then");

    witness(covered, "a", "b");
    assertThat(run().summary()).endsWith("1 removal (1 retired, 0 erased), 0 since then");
  }

  @Test
  void aLyingWitnessNeitherVouchesNorRaisesAnAlarm() throws IOException {
    Checkpoint real = audited.write("first");
    Frontier invented = new Frontier();
    IntStream.range(0, 99).forEach(i -> invented.add(Hash.EMPTY));
    witness(Checkpoint.sign(real.origin(), invented, keys.get("a")), "a");
    held.put("b", real.with(List.of(real.cosign("b", keys.get("a"), APRIL))));

    AuditReport report = run("group either any a b\nquorum either");

    assertVerdict(report, INTACT, "no_evidence");
    assertThat(report.findings().toString())
        .contains("no trusted key of that ledger signed", "missing or false");
  }

  @Test
  void aMarkFromTheFutureReachesNoFurtherThanItsCosignature() throws IOException {
    audited.write("first");
    witness(
        audited.forge(new LedgerEntry.Mark(APRIL.plus(Duration.ofDays(99)), Optional.empty())),
        "a",
        "b");

    assertThat(run().reaches()).contains(APRIL.plusSeconds(1));
  }

  @Test
  void cosignaturesInTheStoreCountOnlyForAPeriodThatEndsByTheirTime() throws IOException {
    Checkpoint cosigned = witness(audited.write("first", "second"), "a");
    StoredLedger.list(store).get(0).keep(cosigned);
    Audit offline = audited.audit().withPolicy(policy("quorum a"), WitnessSource.NONE);

    assertVerdict(offline.run(store), INTACT, "no_evidence");
    assertVerdict(
        offline.during(new Period(MARCH, MARCH.plus(Duration.ofDays(2)))).run(store), VERIFIED);
    assertVerdict(
        offline.during(new Period(MARCH, APRIL.plusSeconds(60))).run(store), INTACT, "no_evidence");
  }

  @Test
  void aPolicysLogMustHaveSignedItsLedger() throws IOException {
    Checkpoint kept = witness(audited.write("first"), "a", "b");

    assertVerdict(
        run(logLine(kept, audited.issuer.identity.key().publicKey()) + "quorum a"), VERIFIED);
    assertVerdict(run(logLine(kept, keys.get("b").publicKey()) + "quorum a"), FAILED, "policy");
  }

  @Test
  void aPolicyThatStillNamesTheTrustedKeyFromBeforeARotationRaisesNoAlarm() throws IOException {
    audited.write("first");
    VerifyingKey old = audited.issuer.identity.key().publicKey();
    Identity rotated = new Identity(SigningKey.generate(), audited.issuer.identity.secret());
    Checkpoint kept;
    try (Journal journal =
        audited
            .issuer
            .builder()
            .identity(rotated)
            .trust(Trust.of(old))
            .clock(audited.clock)
            .build()) {
      AuditedStore.call(journal.job("second"));
      kept = witness(journal.ledger().checkpoint(), "a", "b");
    }

    assertVerdict(
        Audit.trusting(old, rotated.key().publicKey())
            .withPolicy(policy(logLine(kept, old) + "quorum a"), this::ask)
            .run(store),
        VERIFIED);
  }
}
