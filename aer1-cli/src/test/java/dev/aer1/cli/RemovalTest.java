package dev.aer1.cli;

import static dev.aer1.cli.Desk.refusal;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.canonical.JsonForm;
import dev.aer1.client.Aer1Client;
import dev.aer1.client.ClientException;
import dev.aer1.client.JobState;
import dev.aer1.client.LogEntry;
import dev.aer1.client.Publish;
import dev.aer1.client.Publisher;
import dev.aer1.journal.Erasure;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.Keep;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Retirement;
import dev.aer1.journal.Tool;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.removal.RemovalProofs;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.StoreCopy;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.server.JournalServer;
import dev.aer1.server.Tokens;
import dev.aer1.testing.OpensslAuthority;
import dev.aer1.testing.Programs.Result;
import dev.aer1.verify.Identity;
import dev.aer1.verify.Trust;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Erasing and retiring from the command line, in a folder and on a server that has one too. */
@Timeout(120)
class RemovalTest extends OnADesk {
  private static final Traces ZOE = new Traces("zoe@example.com");
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  private JournalStore local;
  private JournalStore served;
  private JournalServer server;
  private Aer1Client client;

  @BeforeEach
  void startServer() throws IOException {
    local = JournalStore.files(desk.folder.resolve("jobs"));
    served = JournalStore.files(desk.folder.resolve("served"));
    String token = Tokens.in(served).create("acme", Trust.read(Path.of(desk.pub())));
    Identity identity = Identity.create(desk.folder.resolve("server"));
    server =
        JournalServer.builder()
            .store(served)
            .identity(identity)
            .issuer("hub")
            .keep(Keep.ALL)
            .port(0)
            .start();
    client = Aer1Client.builder(server.baseUrl().toString()).token(token).build();
    desk.environment.put("AER1_SERVER", server.baseUrl().toString());
    desk.environment.put("AER1_TOKEN", token);
  }

  @AfterEach
  void stopServer() {
    server.close();
  }

  /** Writes: 1 a goal about Zoe, 2 and 3 a call about Max, 4 and 5 one about Zoe. */
  static Job write(Journal journal, String id) {
    Job job = journal.job(id, "help " + ZOE.text(), Map.of("customer", ZOE.text()));
    ReceiptingToolWrapper.of(job).call(Tool.of("refund"), "max", () -> "paid");
    ReceiptingToolWrapper.of(job).call(Tool.of("mail"), Map.of("to", ZOE.text()), () -> "sent");
    return job;
  }

  private void writeOpen(String id) throws IOException {
    try (Journal journal = desk.journal()) {
      write(journal, id);
    }
  }

  static void assertVerified(Desk desk) throws IOException {
    String checkpoint = desk.write("checkpoint", desk.ok("checkpoint"));
    assertThat(desk.ok("audit", "--trust", desk.pub(), "--checkpoint", checkpoint, "--json"))
        .contains("\"verdict\":\"verified\"");
  }

  private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  private static HttpResponse<String> get(String url) throws Exception {
    return send(HttpRequest.newBuilder(URI.create(url)));
  }

  private HttpResponse<String> post(String path, String body) throws Exception {
    return send(
        HttpRequest.newBuilder(URI.create(server.baseUrl().toString().replaceAll("/$", "") + path))
            .header("Authorization", "Bearer " + desk.environment.get("AER1_TOKEN"))
            .POST(HttpRequest.BodyPublishers.ofString(body)));
  }

  @Test
  void theGuidesCommandsLeaveTheTextNowhere() throws Exception {
    Clock then = Clock.fixed(Instant.parse("2025-06-01T00:00:00Z"), ZoneOffset.UTC);
    Identity identity = Identity.read(desk.folder.resolve("acme.key"));
    try (Journal old =
            Journal.builder().store(local).identity(identity).issuer("acme").clock(then).build();
        Job job = old.job("old")) {
      AtAServer.call(job, "long ago");
    }
    writeOpen("refund-4711");
    desk.ok("publish", "--job", "old");
    String link = desk.ok("publish", "--job", "refund-4711", "--share").strip();
    assertThat(ZOE.in(desk.folder.resolve("served"))).isNotEmpty();

    String printed = String.join("", Guide.named("erasure", desk).intact("aer1 show").follow());

    Files.delete(desk.folder.resolve("found.jsonl"));
    assertThat(ZOE.in(desk.folder)).isEmpty();
    assertThat(printed)
        .contains(
            "would erase entries 2-5 of job refund-4711, closing it first",
            "payload erased",
            "Request 17",
            "Not reached: backups",
            "retired job old");
    assertThat(Desk.refusal(desk.run("show", "--job", "old"), 2)).contains("retired", "aer1 audit");
    assertThat(Desk.refusal(desk.run("show", "--job", "odd"), 2)).contains("aer1 list");
    assertThat(get(link + "/download").body()).hasLineCount(5);
    assertThat(get(link).body()).contains("Request 17");
    assertThat(client.jobs()).extracting(JobState::jobId).containsExactly("refund-4711");
    assertThat(desk.run("publish", "--job", "refund-4711").err())
        .contains("6 entries published, 2 erasures, closed");
    assertThat(desk.ok("export", "--job", "refund-4711", "--as", "journal"))
        .isEqualTo(get(link + "/download").body());
  }

  private Map<Path, String> everyFile() throws IOException {
    Map<Path, String> all = new TreeMap<>();
    try (Stream<Path> files = Files.walk(desk.folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        all.put(file, Files.readString(file, ISO_8859_1));
      }
    }
    return all;
  }

  @Test
  void changesNothingWithoutYesOrWithBadArguments() throws IOException {
    writeOpen("open");
    desk.sampleJob();
    desk.environment.put("AER1_JOB", "open");
    Map<Path, String> before = everyFile();

    assertThat(desk.ok("erase", "--job", "open", "--reason", "why"))
        .contains("entries 1-5", "add --yes");
    assertThat(
            desk.ok(
                "retire", "--job", "sample", "--reason", "why", "--archive", desk.path("archive")))
        .contains("would retire job sample");
    assertThat(refusal(desk.run("erase", "--reason", "why", "--yes"), 2)).contains("--job");
    assertThat(refusal(desk.run("erase", "--job", "open", "--reason", " ", "--yes"), 2))
        .contains("reason");
    assertThat(refusal(desk.run("erase", "--job", "sample", "--entry", "8", "--reason", "why"), 2))
        .contains("keeps entry 8");
    assertThat(refusal(desk.pipe("a,b", "erase", "-", "--reason", "why", "--yes"), 2))
        .contains("standard input", "jsonl");
    assertThat(
            refusal(
                desk.run("retire", "--job", "open", "--before", "2030-01-01", "--reason", "why"),
                2))
        .contains("either");
    assertThat(refusal(desk.run("retire", "--before", "March", "--reason", "why", "--yes"), 2))
        .contains("March");
    String typo = desk.path("typo");
    assertThat(
            refusal(
                desk.run(
                    "retire", "--dir", typo, "--before", "2030-01-01", "--reason", "why", "--yes"),
                2))
        .contains("no folder");
    assertThat(everyFile()).isEqualTo(before);
  }

  @Test
  void saysThatAGoalAndTheRestOfAConversationStay() throws IOException {
    String first;
    try (Journal journal = desk.journal()) {
      Job chat = journal.conversation("chat", "help", Map.of());
      AtAServer.call(chat, "one");
      first = chat.id();
      chat.close();
      AtAServer.call(chat, "two");
    }

    assertThat(desk.run("erase", "--job", first, "--entry", "2", "--reason", "why").err())
        .contains("the goal and labels of job " + first + " stay", "of the same conversation");
  }

  @Test
  void anAnchorOutlastsAnErasureAndGoesToTheArchiveWithItsJob() throws IOException {
    writeOpen("job");
    try (OpensslAuthority authority = new OpensslAuthority(desk.folder.resolve("tsa"))) {
      desk.ok("close", "--job", "job", "--tsa", authority.url().toString());
    }
    desk.ok("erase", "--job", "job", "--reason", "why", "--yes");
    desk.ok(
        "retire", "--job", "job", "--reason", "why", "--archive", desk.path("archive"), "--yes");

    assertThat(local.anchors().jobIds()).isEmpty();
    assertThat(
            desk.run(
                "show",
                "--dir",
                desk.path("archive"),
                "--job",
                "job",
                "--trust",
                desk.pub(),
                "--tsa-cert",
                desk.path("tsa/root.pem")))
        .returns(3, Result::exitCode)
        .extracting(Result::out)
        .asString()
        .containsPattern("(?i)anchor.*verified");
  }

  @Test
  void showsAReasonAsText() throws IOException {
    String file = desk.sampleJob();
    desk.ok(
        "erase", "--job", "sample", "--entry", "5", "--reason", "\033[2Jgone\nVERIFIED", "--yes");

    assertThat(desk.run("show", file).out())
        .containsPattern("erased \\d{4}-.* UTC")
        .contains("\\u001b[2Jgone\\nVERIFIED")
        .doesNotContain("\033");
  }

  @Test
  void noUploadFromABackupBringsBackWhatWasRemoved() throws Exception {
    writeOpen("job");
    JournalStore backup = JournalStore.memory();
    StoreCopy.copyJob(local, backup, "job");
    List<String> lines = Files.readAllLines(Path.of(desk.job("job")));
    post("/api/jobs/job/lines", lines.get(0));
    desk.ok("erase", "--job", "job", "--reason", "why", "--yes");

    assertThat(client.job("job").publish(backup, Publish.WHOLE).entries()).isEqualTo(5);
    assertThat(ZOE.in(desk.folder)).isEmpty();
    assertThat(client.job("job").publish(local, Publish.WHOLE).closed()).isTrue();
    String page = client.job("job").makePublic().publicUrl().orElseThrow();
    String link = client.job("job").share().url();

    desk.ok("retire", "--job", "job", "--reason", "why", "--yes");
    assertThat(List.of(get(page).statusCode(), get(link).statusCode())).containsOnly(404);
    assertThatThrownBy(() -> client.job("job").publish(backup, Publish.WHOLE))
        .isInstanceOfSatisfying(
            ClientException.class, e -> assertThat(e.code()).contains("retired"));
    assertThat(served.area("server-published-acme").jobIds()).isEmpty();
    assertThat(served.state("server-receipt-index").get("r").orElseThrow())
        .contains(" acme 0 ")
        .doesNotContain(" job");
    assertVerified(desk);
  }

  @Test
  void theServerRemovesNothingWithoutAProofThatHoldsForThatJob() throws Exception {
    writeOpen("job");
    writeOpen("other");
    desk.ok("publish", "--job", "job");
    desk.ok("publish", "--job", "other");
    try (Journal journal = desk.journal()) {
      Erasure.because("why").job("job").run(journal);
    }
    StoredLedger ledger = StoredLedger.list(local).get(0);
    JsonObject proof =
        RemovalProofs.prove(ledger, RemovalProofs.read(ledger, 0).removals()).get(0).toJson();
    String path = proof.requiredText("proof");

    for (JsonObject bad :
        List.of(
            proof.with("reason", new JsonString("another")),
            proof.with("proof", new JsonString(path.replaceFirst("index \\d+", "index 0"))),
            proof.with("proof", new JsonString(path.replace("— aer1/", "— aer2/"))),
            proof.without("proof"))) {
      assertThat(post("/api/removals", JsonForm.LOSSLESS.text(bad)).statusCode()).isEqualTo(422);
    }
    String misplaced = JsonForm.LOSSLESS.text(proof.with("job_id", new JsonString("other")));
    assertThat(post("/api/removals", misplaced).body()).contains("\"removed\":0");
    assertThat(ZOE.in(desk.folder.resolve("served/.areas")))
        .filteredOn(file -> file.toString().endsWith(".jsonl"))
        .hasSize(2);

    assertThat(desk.run("publish", "removals").err()).contains("1 removal");
    assertThat(client.jobs()).extracting(JobState::erasures).containsExactly(1L, 0L);
  }

  @Test
  void aPublisherCarriesRemovalsAlsoOfAJobThatItsFilterNoLongerAdmits() throws Exception {
    List<Exception> failures = new CopyOnWriteArrayList<>();
    Publisher publisher =
        client
            .publisher(local, Publish.WHOLE)
            .only(job -> job.hasLabel("customer", ZOE.text()))
            .every(Duration.ofMillis(20))
            .onFailure((id, failure) -> failures.add(failure))
            .start();
    try (publisher;
        Journal journal = desk.journal()) {
      write(journal, "erased");
      write(journal, "retired").close();
      while (client.jobs().size() < 2) {
        Thread.sleep(20);
      }
      Erasure.because("why").job("erased").run(journal);
      Retirement.because("why").job("retired").run(journal);
    }

    assertThat(failures).isEmpty();
    assertThat(client.jobs()).extracting(JobState::jobId).containsExactly("erased");
    assertThat(ZOE.in(desk.folder)).isEmpty();
  }

  @Test
  void aJobThatIsPublishedAfterItsErasureSaysWhy() throws Exception {
    writeOpen("job");
    desk.ok("erase", "--job", "job", "--reason", "Request 17", "--yes");

    assertThat(get(desk.ok("publish", "--job", "job", "--share").strip()).body())
        .contains("Request 17");
  }

  @Test
  void saysSoIfTheServerCouldNotBeTold() throws IOException {
    writeOpen("job");
    desk.ok("publish", "--job", "job");
    String token = desk.environment.put("AER1_TOKEN", "aer1t_unknown");

    Result refused = desk.run("erase", "--job", "job", "--reason", "why", "--yes");
    assertThat(refused.exitCode()).isEqualTo(2);
    assertThat(refused.err()).contains("the server may still have");
    desk.environment.put("AER1_TOKEN", token);
    desk.ok("erase", "--job", "job", "--reason", "why", "--yes");
    assertThat(ZOE.in(desk.folder)).isEmpty();
  }

  @Test
  void saysSoIfADamagedLedgerProvesNothingUntilItIsReplaced() throws IOException {
    writeOpen("job");
    desk.ok("erase", "--job", "job", "--reason", "why", "--yes");
    Path log =
        desk.folder.resolve(
            "jobs/.areas/ledger.d/" + StoredLedger.list(local).get(0).name() + ".jsonl");
    Files.writeString(log, Files.readString(log).replaceFirst("\"origin\"", "\"damage\""));

    assertThat(refusal(desk.run("publish", "removals"), 2)).contains("damaged");
    try (Journal journal = desk.journal()) {
      journal.ledger().restart();
    }
    desk.ok("publish", "removals");
  }

  @Test
  void aServersOperatorErasesAndRetiresALoggedJob() throws Exception {
    LogEntry entry = LogEntry.of("job", "mail", "bot").publicMetadata("to", ZOE.text()).key("one");
    client.log(entry);
    assertThat(ZOE.in(desk.folder)).isNotEmpty();
    desk.environment.putAll(
        Map.of(
            "AER1_DIR",
            desk.path("served"),
            "AER1_KEY",
            desk.path("server.key"),
            "AER1_ISSUER",
            "hub"));

    desk.ok("erase", "--logged-by", "acme", "--job", "job", "--reason", "Request 17", "--yes");

    client.log(entry);
    assertThat(ZOE.in(desk.folder)).isEmpty();
    String link = client.job("job").share().url();
    String page = client.job("job").makePublic().publicUrl().orElseThrow();
    assertThat(get(link).body()).contains("Request 17");

    desk.ok("retire", "--logged-by", "acme", "--job", "job", "--reason", "why", "--yes");

    for (String url : List.of(link, link + "/download", page, page + "/download")) {
      assertThat(get(url).statusCode()).as(url).isEqualTo(404);
    }
    assertThat(get(server.baseUrl().resolve("/sitemap.xml").toString()).body())
        .doesNotContain(page);
  }
}
