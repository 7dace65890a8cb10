package dev.aer1.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.cli.ScriptedWitness.Answer;
import dev.aer1.client.Aer1Client;
import dev.aer1.client.LogEntry;
import dev.aer1.client.witness.WitnessQuery;
import dev.aer1.client.witness.Witnesses;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.server.JournalServer;
import dev.aer1.server.Tokens;
import dev.aer1.testing.OpensslAuthority;
import dev.aer1.testing.Programs.Result;
import dev.aer1.verify.Identity;
import dev.aer1.verify.SigningKey;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Frontier;
import dev.aer1.verify.tlog.Hash;
import dev.aer1.verify.tlog.Policy;
import dev.aer1.verify.tlog.Signature;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A ledger and its witnesses: the real server, and one that is down, slow or lying. */
class WitnessesTest extends AtAServer {
  private static final Duration SOON = Duration.ofMillis(20);

  private ScriptedWitness scripted;
  private String policyFile;
  private Policy policy;

  @BeforeEach
  void meetWitnesses() throws IOException {
    scripted = new ScriptedWitness();
    try (InputStream in = URI.create(server.baseUrl() + "/witness/policy").toURL().openStream()) {
      policyFile = desk.write("policy", new String(in.readAllBytes(), UTF_8));
    }
    policy = Policy.read(Path.of(policyFile));
  }

  @AfterEach
  void stopWitness() {
    scripted.close();
  }

  @Test
  void aJournalIsWitnessedAsItGrowsAndWhenItCloses() throws Exception {
    try (Journal journal = builder().witnesses(Witnesses.of(policy).every(SOON)).build()) {
      Job job = journal.start("Refund");
      Checkpoint first = journal.ledger().flush().orElseThrow();
      await(() -> ledger().lastCosigned().filter(it -> it.size() >= first.size()).isPresent());
      await(() -> journal.witnessStatus().orElseThrow().lag().isZero());
      call(job, "paid");
    }

    Checkpoint kept = ledger().lastCosigned().orElseThrow();
    assertThat(kept.body()).isEqualTo(ledger().checkpoint().orElseThrow().body());
    assertThat(policy.witnessedAt(kept)).isPresent();
    assertThat(audit(policyFile).exitCode()).isZero();
  }

  @Test
  void writersThatRaceToOneWitnessNeverTakeEachOtherForARollback() throws Exception {
    Callable<Void> writer =
        () -> {
          try (Journal journal = builder().witnesses(Witnesses.of(policy).every(SOON)).build()) {
            for (int i = 0; i < 8; i++) {
              journal.start("Refund").close();
              journal.ledger().flush();
              assertThat(Witnesses.of(policy).submit(journal.ledger()).problems()).isEmpty();
            }
          }
          return null;
        };
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (Future<Void> done : threads.invokeAll(List.of(writer, writer, writer))) {
        done.get();
      }
    } finally {
      threads.shutdownNow();
    }

    desk.ok("checkpoint", "--issuer", "local", "--policy", policyFile);
    assertThat(audit(policyFile).out()).contains("[verified] 24 jobs");
  }

  @Test
  void aServerHasTheLedgerOfItsLoggedJobsWitnessed() throws Exception {
    JournalStore store = JournalStore.memory();
    String secret = Tokens.in(store).create("acme");
    JournalServer.Builder logging =
        JournalServer.builder()
            .store(store)
            .identity(SERVER)
            .port(0)
            .witnesses(Witnesses.of(scripted.policy()));
    try (JournalServer other = logging.start()) {
      Aer1Client.builder(other.baseUrl().toString())
          .token(secret)
          .build()
          .log(LogEntry.of("a", "refund", "agent"));
    }

    StoredLedger ledger = StoredLedger.list(store.area("server-logged-acme")).get(0);
    assertThat(scripted.policy().witnessedAt(ledger.lastCosigned().orElseThrow())).isPresent();
  }

  @Test
  void aWitnessThatHangsDelaysNoCallAndIsCaughtUpLater() throws Exception {
    ScriptedWitness.Script honest = scripted.script;
    CountDownLatch release = new CountDownLatch(1);
    scripted.script =
        request -> {
          release.await();
          return new Answer(503, "busy");
        };
    List<String> told = new CopyOnWriteArrayList<>();
    Witnesses witnesses =
        Witnesses.of(scripted.policy())
            .every(SOON)
            .timeout(Duration.ofHours(1))
            .onFailure(told::add);
    try (Journal journal = builder().witnesses(witnesses).build()) {
      Job job = journal.start("Refund");
      journal.ledger().flush();
      await(() -> !scripted.requests.isEmpty());
      call(job, "paid");
      journal.ledger().flush();
      release.countDown();

      await(() -> scripted.requests.size() > 2);
      assertThat(journal.witnessStatus().orElseThrow().lag()).isPositive();
      assertThat(journal.witnessStatus().orElseThrow().problems()).isEqualTo(told);
      assertThat(told).singleElement().asString().contains("scripted", "HTTP 503: busy");

      scripted.script = honest;
      await(() -> journal.witnessStatus().orElseThrow().lag().isZero());
      assertThat(journal.witnessStatus().orElseThrow().problems()).isEmpty();
    }
  }

  @Test
  void aWitnessThatIsDownSlowOrLyingIsNamedWithTheCauseAndNothingIsKept() throws Exception {
    Checkpoint other = Checkpoint.sign("aer1/other", new Frontier(), SigningKey.generate());
    Map<String, ScriptedWitness.Script> scripts =
        Map.of(
            "does not match the checkpoint", it -> scripted.cosign(other, Instant.now()),
            "its clock or ours is wrong",
                it -> scripted.cosign(it.checkpoint(), Instant.now().plusSeconds(86_400)),
            "no cosignature by the key", it -> new Answer(200, other.signatures().get(0) + "\n"),
            "its answer is no cosignature", it -> new Answer(200, "<html>"),
            "larger than 256 KiB", it -> new Answer(200, "x".repeat(300_000)),
            "does not know the ledger aer1/", it -> new Answer(404, "\u001b[2J"),
            "does not trust the key", it -> new Answer(403, ""),
            "sizes that it names itself", it -> new Answer(409, (1 - it.oldSize()) + "\n"),
            "HTTP 422", it -> new Answer(422, ""));
    Witnesses witnesses = Witnesses.of(scripted.policy());
    desk.sampleJob();
    try (Journal journal = desk.journal()) {
      for (Map.Entry<String, ScriptedWitness.Script> script : scripts.entrySet()) {
        scripted.script = script.getValue();
        assertThat(problem(witnesses, journal)).contains(script.getKey()).doesNotContain("\u001b");
      }
      scripted.script =
          request -> {
            new CountDownLatch(1).await();
            return null;
          };
      assertThat(problem(witnesses.timeout(SOON), journal)).contains("no answer within 20 ms");
      scripted.close();
      assertThat(problem(witnesses, journal)).contains("cannot be reached");
    }
    assertThat(ledger().lastCosigned()).isEmpty();
  }

  @Test
  void aWitnessCannotStopALedgerByItsWordOrByACheckpointOfItsOwnMaking() throws Exception {
    desk.sampleJob();
    Frontier larger = new Frontier();
    Stream.generate(() -> Hash.EMPTY).limit(999).forEach(larger::add);
    scripted.script = request -> new Answer(409, "999\n");
    try (Journal journal = desk.journal()) {
      assertThat(problem(Witnesses.of(scripted.policy()), journal))
          .contains("999 entries", "no checkpoint of ours");
      scripted.show(Checkpoint.sign(ledger().origin(), larger, scripted.key));
      assertThat(problem(Witnesses.of(scripted.policy()), journal))
          .contains("no checkpoint of ours");
    }
    assertThat(ledger().isStopped()).isFalse();
    desk.ok("checkpoint");
  }

  @Test
  void aWitnessCannotSpoilTheCosignatureOfAnother() throws Exception {
    desk.sampleJob();
    String server = Files.readString(Path.of(policyFile)).replace("quorum server\n", "");
    Policy both = Policy.parse(server + scripted.line() + "group g all server scripted\nquorum g");
    scripted.script = request -> new Answer(422, "");
    try (Journal journal = desk.journal()) {
      Checkpoint earlier = Witnesses.of(policy).submit(journal.ledger()).checkpoint();
      List<Signature> lies = new ArrayList<>(earlier.signatures());
      lies.removeIf(line -> line.name().equals(earlier.origin()));
      while (lies.size() < 98) {
        lies.add(new Signature(earlier.origin(), "%04dAAAA".formatted(lies.size())));
      }
      scripted.show(journal.ledger().checkpoint().with(lies));

      assertThat(Witnesses.of(both).submit(journal.ledger()).problems()).isEmpty();
    }
    assertThat(both.witnessedAt(ledger().lastCosigned().orElseThrow())).isPresent();
  }

  @Test
  void aQuorumIsEnoughAndAnIdleLedgerKeepsNoRepeats() throws Exception {
    desk.sampleJob();
    String both =
        scripted.line() + Files.readString(Path.of(policyFile)).replace("quorum server\n", "");
    Policy any = Policy.parse(both + "group g any server scripted\nquorum g");
    Policy all = Policy.parse(both + "group g all server scripted\nquorum g");
    ScriptedWitness.Script honest = scripted.script;
    scripted.script = request -> new Answer(500, "");
    try (Journal journal = desk.journal()) {
      assertThat(Witnesses.of(any).submit(journal.ledger()).witnessed()).isTrue();
      assertThat(Witnesses.of(all).submit(journal.ledger()).witnessed()).isFalse();
      scripted.script = honest;
      assertThat(Witnesses.of(all).submit(journal.ledger()).witnessed()).isTrue();
    }
    List<Checkpoint> kept = new ArrayList<>();
    ledger().forEachCosigned(kept::add);
    assertThat(kept).map(it -> all.witnessedAt(it).isPresent()).containsExactly(false, true);
  }

  @Test
  void aRollbackStopsTheWriterAndFailsTheAuditHoweverFarTheForkHasGrown() throws Exception {
    desk.sampleJob();
    desk.ok("checkpoint", "--policy", policyFile);
    copy("jobs", "shorter");
    copy("jobs", "longer");
    desk.log("shameful", "transfer");
    desk.ok("checkpoint", "--policy", policyFile);

    for (String restored : List.of("shorter", "longer")) {
      desk.environment.put("AER1_DIR", desk.path(restored));
      for (int i = 0; restored.equals("longer") && i < 5; i++) {
        desk.ok("checkpoint");
      }
      assertThat(audit(policyFile).exitCode()).isEqualTo(1);
      Result refused = desk.run("checkpoint", "--policy", policyFile);
      assertThat(refused.exitCode()).isNotZero();
      assertThat(refused.err()).contains("rolled back");
      assertThat(desk.run("checkpoint").err()).contains("rolled back");
    }
  }

  @Test
  void aFreshLedgerUnderAWitnessedKeyIsNotWitnessedUntilTheAdministratorAllowsIt()
      throws Exception {
    desk.sampleJob();
    desk.ok("checkpoint", "--policy", policyFile);
    desk.environment.put("AER1_DIR", desk.path("fresh"));
    desk.log("clean", "lookup");

    Result refused = desk.run("checkpoint", "--policy", policyFile);
    assertThat(refused.exitCode()).isEqualTo(1);
    assertThat(refused.err()).contains("aer1 token witness NAME --origin ORIGIN");
    assertThat(audit(policyFile).exitCode()).isEqualTo(3);

    Tokens.in(served).witness("acme", Checkpoint.parse(refused.out()).origin());
    assertThat(policy.witnessedAt(Checkpoint.parse(desk.ok("checkpoint", "--policy", policyFile))))
        .isPresent();
  }

  @Test
  void anAuditNeverMovesOnAWitnessThatShowsNoCheckpoint() throws Exception {
    desk.sampleJob();
    String file = desk.write("scripted", scripted.line() + "quorum scripted\n");
    long witnessed = Checkpoint.parse(desk.ok("checkpoint", "--policy", file)).size();
    desk.ok("checkpoint");
    scripted.requests.clear();
    scripted.latest = new Answer(200, "<html>Welcome</html>");
    scripted.script =
        it ->
            it.oldSize() == witnessed
                ? scripted.cosign(it.checkpoint(), Instant.now())
                : new Answer(409, witnessed + "\n");

    assertThat(WitnessQuery.standard().ask(scripted.policy(), ledger()))
        .map(answer -> answer.checkpoint().orElseThrow().size())
        .containsExactly(witnessed);
    assertThat(scripted.requests).allMatch(it -> it.oldSize() == it.checkpoint().size());
  }

  @Test
  void aTimestampOnACheckpointIsKeptAndOpensslAcceptsIt() throws Exception {
    desk.sampleJob();
    try (OpensslAuthority authority = new OpensslAuthority(desk.folder.resolve("tsa"))) {
      Checkpoint checkpoint = Checkpoint.parse(desk.ok("checkpoint", "--tsa", authority.url()));
      List<String> tokens = new ArrayList<>();
      ledger().forEachTimestamp((stamped, token) -> tokens.add(token.token()));
      Files.write(authority.file("token"), Base64.getDecoder().decode(tokens.get(0)));
      Files.writeString(authority.file("body"), checkpoint.body());

      assertThat(authority.run("ts -verify -data body -in token -token_in -CAfile root.pem"))
          .contains("OK");
    }
  }

  @Test
  void aPolicyWhoseQuorumCannotBeAskedIsRefusedAtOnce() {
    String silent = scripted.line().replaceFirst(" http.*", "") + "quorum scripted";
    assertThatThrownBy(() -> Witnesses.of(Policy.parse(silent))).hasMessageContaining("URL");
    assertThatThrownBy(() -> builder().withoutLedger().witnesses(Witnesses.of(policy)).build())
        .hasMessageContaining("ledger");
  }

  private static String problem(Witnesses witnesses, Journal journal) throws IOException {
    Witnesses.Result result = witnesses.submit(journal.ledger());
    assertThat(result.witnessed()).isFalse();
    assertThat(result.problems()).hasSize(1);
    return result.problems().get(0);
  }

  private Result audit(String file) {
    return desk.run("audit", "--trust", desk.pub(), "--policy", file);
  }

  private Journal.Builder builder() throws IOException {
    return Journal.builder()
        .store(JournalStore.files(desk.folder.resolve("jobs")))
        .identity(Identity.read(desk.folder.resolve("acme.key")));
  }

  private StoredLedger ledger() throws IOException {
    return StoredLedger.list(local).get(0);
  }

  private void copy(String from, String to) throws IOException {
    Path source = desk.folder.resolve(from);
    try (Stream<Path> files = Files.walk(source)) {
      for (Path file : files.toList()) {
        Files.copy(file, desk.folder.resolve(to).resolve(source.relativize(file)));
      }
    }
  }

  private static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(10);
    }
  }
}
