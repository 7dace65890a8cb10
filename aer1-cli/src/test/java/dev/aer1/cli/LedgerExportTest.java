package dev.aer1.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ledger.LedgerExport;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.testing.Programs.Result;
import dev.aer1.verify.Identity;
import dev.aer1.verify.SigningKey;
import dev.aer1.verify.Trust;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.NoteKey;
import dev.aer1.verify.tlog.Policy;
import dev.aer1.verify.tlog.TlogProof;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A job's proof, and the ledger as tiles. */
class LedgerExportTest extends OnADesk {
  @Test
  void aProofVerifiesWithItsJobAndWithNoOther() throws IOException {
    String job = desk.sampleJob();
    desk.log("other", "lookup");
    desk.ok("close", "--job", "other");
    String proof = proofOf("sample");

    assertThat(desk.ok("export", "--as", "proof", job)).isEqualTo(Files.readString(Path.of(proof)));
    assertThat(desk.ok("verify", job, proof, "--trust", desk.pub()))
        .contains("the job is in the ledger aer1/");
    Path upperCase = Files.copy(Path.of(proof), desk.folder.resolve("JOB.TLOG-PROOF"));
    assertThat(desk.ok("verify", job, upperCase.toString(), "--trust", desk.pub()))
        .contains("the job is in the ledger aer1/");
    assertThat(desk.run("verify", job, "--proof", proof).exitCode()).isEqualTo(3);
    fails(desk.job("other"), proof, "another job's");
    fails(desk.edited(job, text -> text.replaceFirst("[^\n]*\n$", "")), proof, "cut short");
    assertThat(Desk.refusal(desk.run("verify", proof), 2)).contains("its job");
  }

  @Test
  void aJobThatItsKeysHolderEndedAnotherWayFails() throws IOException {
    desk.log("a", "lookup");
    Files.createDirectory(desk.folder.resolve("again"));
    Files.copy(Path.of(desk.job("a")), desk.folder.resolve("again/a.jsonl"));
    desk.ok("checkpoint");
    String early = proofOf("a");
    desk.log("a", "transfer");
    desk.ok("close", "--job", "a");
    String whole = proofOf("a");
    String original = desk.job("a");
    desk.environment.put("AER1_DIR", desk.path("again"));
    desk.log("a", "harmless");
    desk.ok("close", "--job", "a");

    Result partly = desk.run("verify", original, early, "--trust", desk.pub());
    assertThat(partly.exitCode()).isEqualTo(3);
    assertThat(partly.out()).contains("only the first 2 of 4 lines");
    fails(desk.path("again/a.jsonl"), whole, "rewritten");
  }

  @Test
  void aProofWithAnyPartChangedFails() throws IOException {
    String job = desk.sampleJob();
    desk.ok("checkpoint");
    String file = proofOf("sample");
    TlogProof proof = TlogProof.read(Path.of(file));
    String entry = Base64.getEncoder().encodeToString(proof.extra());
    String backdated = new String(proof.extra(), UTF_8).replace("\"time\":1", "\"time\":2");
    String size = "\n" + proof.checkpoint().size() + "\n";

    for (List<String> change :
        List.of(
            List.of(entry, Base64.getEncoder().encodeToString(backdated.getBytes(UTF_8))),
            List.of("extra " + entry + "\n", ""),
            List.of("index " + proof.index(), "index " + (proof.index() + 1)),
            List.of(size, "\n99\n"),
            List.of("\n\naer1/", "\n\naer2/"))) {
      fails(job, desk.edited(file, text -> text.replace(change.get(0), change.get(1))), "proof");
    }
  }

  @Test
  void aLedgerUnderAnUnknownKeyFailsOnlyWhereItsProofWasDemanded() throws IOException {
    Path job = Path.of(desk.sampleJob());
    VerifyingKey old = VerifyingKey.read(Path.of(desk.pub()));
    SigningKey next = SigningKey.generate();
    try (Journal rotated =
        Journal.builder()
            .store(store())
            .identity(next, Identity.read(desk.folder.resolve("acme.key")).secret())
            .issuer("acme")
            .trust(Trust.of(old))
            .build()) {
      rotated.ledger().checkpoint();
    }
    TlogProof proof = LedgerExport.proof(store(), "sample").orElseThrow();
    Verifier verifier = Verifier.trusting(old);
    Policy log =
        Policy.parse(
            "log " + NoteKey.log(proof.checkpoint().origin(), next.publicKey()) + "\nquorum none");
    Verifier revoking = Verifier.trusting(Trust.of(old).revoking(next.publicKey()));

    assertThat(verifier.withEnclosedProof(proof).verify(job).verdict()).isEqualTo(Verdict.VERIFIED);
    assertThat(verifier.withProof(proof).verify(job).verdict()).isEqualTo(Verdict.FAILED);
    assertThat(verifier.withProof(proof).withPolicy(log).verify(job).isVerified()).isTrue();
    assertThat(revoking.withProof(proof).withPolicy(log).verify(job).verdict())
        .isEqualTo(Verdict.FAILED);
  }

  @Test
  void aPolicyDemandsAProofThatItsWitnessesCosigned() throws IOException {
    String job = desk.sampleJob();
    try (ScriptedWitness witness = new ScriptedWitness()) {
      String policy = desk.write("policy", witness.line() + "quorum scripted\n");
      String bare = proofOf("sample");
      desk.ok("checkpoint", "--policy", policy);
      desk.ok("checkpoint");

      assertThat(
              desk.ok("verify", job, proofOf("sample"), "--trust", desk.pub(), "--policy", policy))
          .contains("a quorum of witnesses");
      assertThat(
              desk.run("verify", job, bare, "--trust", desk.pub(), "--policy", policy).exitCode())
          .isEqualTo(3);
      assertThat(desk.run("verify", job, "--trust", desk.pub(), "--policy", policy).exitCode())
          .isEqualTo(3);
    }
  }

  @Test
  void aClosedJobHasNoProofUntilItsEndIsEntered() throws IOException {
    try (Journal journal =
        Journal.builder().store(JournalStore.memory()).identity(Identity.generate()).build()) {
      Job job = journal.start("Refund");
      journal.ledger().checkpoint();
      assertThat(LedgerExport.proof(journal.store(), job.id())).isPresent();
      job.close();
      assertThat(LedgerExport.proof(journal.store(), job.id())).isEmpty();
    }
  }

  @Test
  void anExportGrowsAndMendsItselfButNeverReplacesAnotherLedger() throws IOException {
    desk.sampleJob();
    String tiles = desk.path("tiles");
    Path latest = Path.of(tiles, "checkpoint");
    StoredLedger earlier = StoredLedger.list(store()).get(0);
    long size = Checkpoint.parse(desk.ok("checkpoint", "--tiles", tiles)).size();
    Path tile = Path.of(tiles, "tile/0/000.p/" + size);
    byte[] hashes = Files.readAllBytes(tile);
    Files.writeString(tile, "damaged");
    LedgerExport.tiles(StoredLedger.list(store()).get(0), Path.of(tiles));

    String next = desk.ok("checkpoint", "--tiles", tiles);
    assertThat(tile).hasBinaryContent(hashes);
    assertThat(Path.of(tiles, "tile/0/000.p/" + (size + 1))).hasSize(32 * (size + 1));
    assertThat(desk.run("checkpoint", "--tiles", tiles, "--dir", desk.path("other")).err())
        .contains("does not extend");
    assertThatThrownBy(() -> LedgerExport.tiles(earlier, Path.of(tiles)))
        .hasMessageContaining("does not extend");
    assertThat(Files.readString(latest)).isEqualTo(next);
  }

  @Test
  void aLedgerThatWasEditedGivesNeitherTilesNorProofs() throws IOException {
    desk.sampleJob();
    desk.ok("checkpoint");
    try (Stream<Path> files = Files.list(desk.folder.resolve("jobs/.areas/ledger.d"))) {
      Path log = files.filter(it -> it.toString().matches(".*log-.*\\.jsonl")).findAny().get();
      Files.writeString(log, Files.readString(log).replace("\"time\":1", "\"time\":2"));
    }
    StoredLedger ledger = StoredLedger.list(store()).get(0);

    assertThatThrownBy(() -> LedgerExport.tiles(ledger, desk.folder.resolve("tiles")))
        .hasMessageContaining("not those that its checkpoint signs");
    assertThatThrownBy(() -> LedgerExport.proof(store(), "sample"))
        .hasMessageContaining("not those that its checkpoint signs");
    assertThat(desk.folder.resolve("tiles")).doesNotExist();
  }

  private JournalStore store() {
    return JournalStore.files(desk.folder.resolve("jobs"));
  }

  private String proofOf(String job) throws IOException {
    Path file = Files.createTempFile(desk.folder, job, TlogProof.SUFFIX);
    return Files.writeString(file, desk.ok("export", "--as", "proof", "--job", job)).toString();
  }

  private void fails(String job, String proof, String cause) {
    Result result = desk.run("verify", job, "--proof", proof, "--trust", desk.pub());
    assertThat(result.exitCode()).as(result.toString()).isEqualTo(1);
    assertThat(result.out()).contains(cause);
  }
}
