package dev.aer1.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.zaxxer.hikari.HikariDataSource;
import dev.aer1.canonical.JsonReader;
import dev.aer1.client.Aer1Client;
import dev.aer1.client.JobState;
import dev.aer1.client.Publish;
import dev.aer1.client.Remote;
import dev.aer1.journal.AnchorLog;
import dev.aer1.journal.Conversations;
import dev.aer1.journal.Job;
import dev.aer1.journal.JobSummary;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ledger.Ledger;
import dev.aer1.journal.ledger.log.LedgerEntries;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Anchor;
import dev.aer1.model.json.JsonObject;
import dev.aer1.postgres.PostgresStore;
import dev.aer1.server.JournalServer;
import dev.aer1.server.Token;
import dev.aer1.server.Tokens;
import dev.aer1.testing.PostgresServer;
import dev.aer1.testing.Programs;
import dev.aer1.verify.AnchorFinding;
import dev.aer1.verify.Anchors;
import dev.aer1.verify.CheckOutcome;
import dev.aer1.verify.Identity;
import dev.aer1.verify.Report;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.ledger.LedgerEntry;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Opens copies of the stores that 0.1.0 wrote. Their README says what is in them. */
@Timeout(300)
class ReleasedStoresTest {
  private static final Path DATA = Path.of(System.getProperty("aer1.root"), "spec/stores/0.1.0");
  private static final String ENCODED = "Größe 3/4?";
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  @TempDir Path copy;
  private final Properties known = new Properties();
  private JournalStore store;
  private Identity agent;
  private Identity serverIdentity;
  private Verifier trusting;
  private X509Certificate authority;
  private String base;

  @Test
  void theFolderOpensWhole() throws Exception {
    open("folder");
    store = JournalStore.files(copy.resolve("folder"));
    checkJobs("torn", "recovered");
    assertThat(verdict("recovered")).isEqualTo(Verdict.VERIFIED);
    try (Journal journal = journal()) {
      journal.job("torn").close();
    }
    assertThat(verdict("torn")).isEqualTo(Verdict.VERIFIED);
    assertThat(text("torn")).contains("journal.recover");
    checkServer();
    checkWriting();
  }

  @Test
  void theDatabaseOpensWhole() throws Exception {
    open("postgres");
    try (PostgresServer postgres = PostgresServer.start();
        HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl(restore(postgres));
      PostgresStore database = PostgresStore.on(pool);
      database.migrate();
      store = database;
      checkJobs();
      checkServer();
      checkWriting();
    }
  }

  @Test
  void theFolderIsWholeAfterACopyToADatabaseAndBack() throws Exception {
    open("folder");
    Desk desk = new Desk(copy);
    try (PostgresServer postgres = PostgresServer.start()) {
      String url = postgres.newDatabase();
      Programs.Result first = desk.run("copy", desk.path("folder"), url);
      assertThat(first.exitCode()).as(first.err()).isZero();
      assertThat(first.err()).hasLineCount(1).contains("job torn", "stays in the source");
      assertThat(desk.ok("copy", desk.path("folder"), url))
          .contains("0 lines of 0 jobs, 0 anchors and 0 other records");
      assertThat(desk.ok("copy", url, desk.path("back"))).isEqualTo(first.out());
    }
    store = JournalStore.files(copy.resolve("back"));
    checkJobs("torn", "recovered");
    checkServer();
    checkWriting();

    Tokens.in(store).revoke("billing");
    Programs.Result again = desk.run("copy", desk.path("folder"), desk.path("back"));
    assertThat(again.exitCode()).isOne();
    assertThat(again.err()).contains("conflict: server-tokens billing");
    assertThat(Tokens.in(store).list()).allMatch(Token::revoked);
    assertThat(Desk.refusal(desk.run("copy", desk.path("none"), desk.path("back")), 2))
        .contains("neither a folder");
  }

  @Test
  void theDatabaseIsWholeAfterACopyToAFolderAndBack() throws Exception {
    open("postgres");
    Desk desk = new Desk(copy);
    try (PostgresServer postgres = PostgresServer.start();
        HikariDataSource pool = new HikariDataSource()) {
      desk.ok("copy", restore(postgres), desk.path("between"));
      pool.setJdbcUrl(postgres.newDatabase());
      desk.ok("copy", desk.path("between"), pool.getJdbcUrl());
      store = PostgresStore.on(pool);
      checkJobs();
      checkServer();
      checkWriting();
    }
  }

  private String restore(PostgresServer postgres) throws Exception {
    String url = postgres.newDatabase();
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(Files.readString(copy.resolve("postgres.sql")));
    }
    return url;
  }

  private void open(String name) throws Exception {
    try (Stream<Path> files = Files.walk(DATA)) {
      for (Path file : files.skip(1).toList()) {
        Files.copy(file, copy.resolve(DATA.relativize(file)));
      }
    }
    try (InputStream secrets = Files.newInputStream(copy.resolve(name + ".properties"));
        InputStream root = Files.newInputStream(copy.resolve("keys/tsa-root.pem"))) {
      known.load(secrets);
      agent = Identity.read(copy.resolve("keys/agent.key"));
      serverIdentity = Identity.read(copy.resolve("keys/server.key"));
      trusting = Verifier.trusting(agent.key().publicKey(), serverIdentity.key().publicKey());
      authority =
          (X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(root);
    }
  }

  private void checkJobs(String... more) throws IOException {
    List<String> closed =
        List.of("refund-4711", ENCODED, known("job.chat-first"), known("job.chat-second"));
    List<String> open = List.of("open", known("job.chat-open"));
    try (Journal journal = journal()) {
      assertThat(journal.jobs())
          .extracting(JobSummary::id)
          .containsExactlyInAnyOrderElementsOf(
              Stream.of(closed, open, List.of(more)).flatMap(List::stream).toList());
    }
    for (String id : closed) {
      assertThat(verdict(id)).as(id).isEqualTo(Verdict.VERIFIED);
    }
    for (String id : open) {
      assertThat(verdict(id)).as(id).isEqualTo(Verdict.INTACT);
    }
    assertThat(summary("refund-4711").goal()).isEqualTo("Refund order 4711");
    assertThat(summary("refund-4711").labels()).isEqualTo(Map.of("team", "billing"));
    assertThat(summary(known("job.chat-second")).continues()).contains(known("job.chat-first"));
    assertAnchored(text("refund-4711"), AnchorLog.of(store, "refund-4711").read());
  }

  private void checkWriting() throws IOException {
    try (Journal journal = journal();
        Conversations conversations = Conversations.of(journal)) {
      conversations.sweep();
      assertThat(verdict(known("job.chat-open"))).isEqualTo(Verdict.VERIFIED);
      Job third = conversations.job("chat-continued");
      AtAServer.call(third, "again");
      assertThat(summary(third.id()).continues()).contains(known("job.chat-second"));
      checkAdoption(journal);
    }
  }

  private void checkAdoption(Journal journal) throws IOException {
    Ledger.Update update = journal.ledger().update();
    assertThat(update.refused()).isEmpty();
    Set<String> adopted = new HashSet<>();
    try (LedgerEntries entries = LedgerEntries.of(journal.ledger().stored().orElseThrow(), 0)) {
      while (entries.next()) {
        if (entries.entry() instanceof LedgerEntry.Adopted entry) {
          adopted.add(entry.job().name());
        }
      }
    }
    assertThat(adopted).as("all jobs but the new one").hasSize(store.jobIds().size() - 1);
  }

  private void checkServer() throws Exception {
    assertThat(Tokens.in(store).list())
        .extracting(Token::name, Token::revoked, Token::hidden, Token::mayUnpublish)
        .containsExactly(
            tuple("billing", false, false, false),
            tuple("hidden", true, true, false),
            tuple("revoked", true, false, false));
    try (JournalServer server =
        JournalServer.builder()
            .store(store)
            .identity(serverIdentity)
            .issuer("server")
            .port(0)
            .start()) {
      base = server.baseUrl().toString();
      Aer1Client client = Aer1Client.builder(base).token(known("token.billing")).build();
      assertThat(client.jobs())
          .extracting(JobState::jobId, JobState::published, JobState::closed, JobState::withheld)
          .containsExactly(
              tuple(ENCODED, true, true, false),
              tuple("logged-closed", false, true, false),
              tuple("logged-open", false, false, false),
              tuple("old-key", true, false, false),
              tuple("open", true, false, true),
              tuple("refund-4711", true, true, false));
      checkLinks(client);
      checkPublicJobs(client);
      checkTokens();
      checkIdempotency(client);
      try (Journal journal = journal()) {
        journal.job("open").close();
      }
      assertThat(verdict("open")).isEqualTo(Verdict.VERIFIED);
      assertThat(client.job("open").extend(store, Publish.WITHOUT_PAYLOADS).closed()).isTrue();
    }
  }

  private void checkLinks(Aer1Client client) throws Exception {
    String job = known("link.job");
    assertThat(get(job + "/download")).isEqualTo(text("refund-4711"));
    assertAnchored(job);
    assertThat(get(known("link.receipt") + "/download"))
        .hasLineCount(1)
        .contains(known("receipt.shared"));
    assertThat(client.job("refund-4711").links())
        .extracting(link -> link.receiptId().orElse("job"))
        .containsExactly("job", known("receipt.shared"));
    assertThat(Remote.at(base + known("link.of-revoked-token")).verify(trusting).verdict())
        .isEqualTo(Verdict.INTACT);
    for (String ended : List.of("revoked", "earlier-epoch", "unpublished", "of-hidden-token")) {
      assertThat(send("GET", known("link." + ended), "", "").statusCode()).as(ended).isEqualTo(404);
    }
  }

  private void checkPublicJobs(Aer1Client client) throws Exception {
    assertThat(client.journal(ENCODED).verify(trusting).isVerified()).isTrue();
    assertThat(client.receipt(known("receipt.logged-closed")).verify(trusting).isVerified())
        .isTrue();
    assertAnchored("/by/billing/journal/logged-closed");
    assertThat(get("/api/journal/old-key/verify")).contains("revoked_key");
    assertThat(get("/sitemap.xml").split("<loc>", -1)).hasSize(1 + 3);
    assertThat(send("GET", "/journal/refund-4711", "", "").statusCode()).isEqualTo(404);
  }

  private void checkTokens() throws Exception {
    for (String name : List.of("revoked", "hidden")) {
      assertThat(send("GET", "/api/jobs", known("token." + name), "").statusCode()).isEqualTo(401);
    }
    String billing = known("token.billing");
    assertThat(send("POST", "/api/jobs/old-key/lines", billing, get("/api/journal/old-key")).body())
        .contains("verification_failed", "revoked");
    assertThat(send("DELETE", "/api/jobs/refund-4711", billing, "").statusCode()).isEqualTo(403);
  }

  private void checkIdempotency(Aer1Client client) throws Exception {
    assertThat(log("logged-closed", "plain", 4711).string("receipt_id"))
        .contains(known("receipt.logged-closed"));
    for (String key : List.of("plain", "redacted")) {
      assertThat(log("logged-open", key, 4711).string("receipt_id"))
          .contains(known("receipt." + key));
      assertThat(log("logged-open", key, 1).object("error").string("code"))
          .contains("idempotency_conflict");
    }
    assertThat(log("logged-open", "new", 1).object("entry").integer("sequence")).hasValue(4);
    client.closeJob("logged-open");
    assertThat(client.job("logged-open").journal().verify(trusting).isVerified()).isTrue();
  }

  private JsonObject log(String job, String key, int order) throws Exception {
    String call =
        """
        {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "journal_log", "arguments":
          {"job_id": "%s", "tool_name": "refund", "executor_identity": "agent",
           "inputs": {"order": %s}, "outputs": "paid", "idempotency_key": "%s"}}}
        """
            .formatted(job, order, key);
    String answer = send("POST", "/mcp", known("token.billing"), call).body();
    return JsonReader.record(answer.getBytes(UTF_8)).object("result").object("structuredContent");
  }

  private void assertAnchored(String page) throws Exception {
    byte[] anchors = get(page + "/anchors").getBytes(UTF_8);
    assertAnchored(get(page + "/download"), Anchors.read(new ByteArrayInputStream(anchors)));
  }

  private void assertAnchored(String job, List<Anchor> anchors) {
    Report report =
        trusting
            .withAuthorities(List.of(authority))
            .withAnchors(anchors)
            .verify(job.getBytes(UTF_8));
    assertThat(report.verdict()).isEqualTo(Verdict.VERIFIED);
    assertThat(report.anchors())
        .extracting(AnchorFinding::outcome)
        .containsExactly(CheckOutcome.VERIFIED);
  }

  private String get(String path) throws Exception {
    HttpResponse<String> answer = send("GET", path, "", "");
    assertThat(answer.statusCode()).as(path).isEqualTo(200);
    return answer.body();
  }

  private HttpResponse<String> send(String method, String path, String token, String body)
      throws Exception {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(base + path))
            .method(method, HttpRequest.BodyPublishers.ofString(body));
    if (!token.isEmpty()) {
      request.header("Authorization", "Bearer " + token);
    }
    return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString(UTF_8));
  }

  private Journal journal() {
    return Journal.builder().store(store).identity(agent).issuer("acme").build();
  }

  private JobSummary summary(String id) throws IOException {
    return JobSummary.read(store, id).orElseThrow();
  }

  private Verdict verdict(String id) throws IOException {
    return trusting.verify(text(id).getBytes(UTF_8)).verdict();
  }

  private String text(String id) throws IOException {
    try (InputStream lines = store.read(id)) {
      return new String(lines.readAllBytes(), UTF_8);
    }
  }

  private String known(String name) {
    return known.getProperty(name);
  }
}
