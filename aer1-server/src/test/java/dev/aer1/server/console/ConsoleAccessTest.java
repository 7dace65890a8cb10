package dev.aer1.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.store.JournalStore;
import dev.aer1.server.JournalServer;
import dev.aer1.server.Tokens;
import dev.aer1.server.state.TokenTable;
import dev.aer1.verify.Identity;
import dev.aer1.verify.IssuerSecret;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;

class ConsoleAccessTest extends WithAConsole {
  private static final Identity SERVER = Identity.generate();

  @Test
  void aLocalConsoleShowsNothingWithoutItsSecretOrToAnotherHostOrOrigin() throws IOException {
    threeRefunds();
    Reader reader = console();
    URI home = reader.home();
    String otherPort = "127.0.0.1:" + (home.getPort() + 1);
    List<Reader> strangers =
        List.of(
            new Reader(home.resolve("/aer1s_" + "0".repeat(40))),
            new Reader(home.resolve(console().home().getPath())),
            new Reader(home.resolve("/x")).with("Cookie: key=" + home.getPath().substring(1)),
            reader.with("Host: records.example:" + home.getPort()),
            reader.with("Host: " + otherPort),
            reader.with("Origin: http://" + otherPort),
            reader.with("Origin: null"),
            reader.with("Sec-Fetch-Site: same-site", "Sec-Fetch-Dest: iframe"));

    for (String view : views("/jobs/ticket-4711")) {
      Reader.Answer shown = reader.with("Host: localhost:" + home.getPort()).view(view);
      assertThat(shown.status()).as(view).isEqualTo(200);
      assertThat(shown.header("Referrer-Policy")).isEqualTo("no-referrer");
      assertThat(shown.header("Cache-Control")).isEqualTo("no-store");
      assertThat(shown.header("Content-Security-Policy")).startsWith("default-src 'none'");
      assertThat(shown.header("Set-Cookie")).isEmpty();
      for (Reader stranger : strangers) {
        Reader.Answer refused = stranger.view(view);
        assertThat(refused.status()).as(view + " " + stranger).isEqualTo(403);
        assertThat(refused.body()).doesNotContain("Tanaka", "ticket", "aer1s_");
      }
    }
    assertThat(reader.get("/").body()).contains("aer1 console").doesNotContain("aer1s_");
    assertThat(home.getHost()).isEqualTo("127.0.0.1");
  }

  @Test
  void anOwnerSeesTheirLoggedAndPublishedJobsAndNobodyElses() throws Exception {
    threeRefunds();
    Reader server = serve(builder -> builder);
    String acme = tokens().create("acme", KEY);
    String rival = tokens().create("rival", KEY);
    publish(server, acme, "ticket-4711");
    publish(server, rival, "ticket-4712");
    log(server, acme);
    Reader owner = signIn(server, acme);
    Reader other = signIn(server, rival);
    Document audit = owner.audit();

    assertThat(owner.view("/jobs").page().select(".open").eachText())
        .containsExactly("Job note", "Refund order 4711 for Mei Tanaka");
    assertThat(owner.view("/calls").page().select(".open")).hasSize(4);
    assertThat(audit.select(".scope").eachText())
        .containsExactly(
            "Logged jobs: intact, but not verified", "Published jobs: intact, but not verified");
    for (String view : views("/areas/published/jobs/ticket-4711")) {
      assertThat(owner.view(view).status()).as(view).isEqualTo(200);
      assertThat(owner.view(view).body()).doesNotContain("Weber", "rival");
      assertThat(other.view(view).body()).doesNotContain("Tanaka", "ticket-4711", "acme");
      assertThat(new Reader(owner.home(), other.headers()).view(view).status()).isEqualTo(403);
      assertThat(new Reader(owner.home()).view(view).status()).isEqualTo(403);
      assertThat(owner.with("Origin: http://127.0.0.1:1").view(view).status()).isEqualTo(403);
    }
    for (String area : List.of("", "/areas/published", "/areas/server-published-acme")) {
      assertThat(other.view(area + "/jobs/ticket-4711").status()).isEqualTo(404);
    }
    assertThat(other.view("").page().select(".totals li").eachText())
        .containsExactly("All calls3", "Succeeded2", "Failed1");
    assertThat(other.audit().select("#verdict").text()).contains("in 1 job");
    assertThat(other.view("/calls?q=4711").page().select(".open, .named")).isEmpty();
    assertThat(other.view("/calls?q=ticket-4711").page().select(".open, .named")).isEmpty();
    assertThat(other.view("/calls").page().select("#tool-choices option").eachAttr("value"))
        .containsExactly("find_order", "refund_order", "send_email");
    assertThat(owner.get("/api/jobs").status()).isEqualTo(401);
  }

  @Test
  void aSessionHoldsOnEveryServerUntilItsTokenIsRevokedOrRotated() throws IOException {
    Reader server = serve(builder -> builder);
    Reader second = serve(builder -> builder);
    String token = tokens().create("acme", KEY);
    Reader owner = signIn(server, token);
    Reader elsewhere = new Reader(second.home().resolve(owner.home().getPath()), owner.headers());

    assertThat(elsewhere.view("").body()).contains("aer1 publish");
    tokens().revoke("acme");
    assertThat(owner.view("").status()).isEqualTo(403);
    assertThat(server.send("POST", "/console", "token=" + token).page().select("[role=alert]"))
        .hasSize(1);
    Reader again = signIn(server, tokens().rotate("acme"));
    assertThat(again.view("").status()).isEqualTo(200);
    assertThat(owner.view("").status()).isEqualTo(403);
  }

  @Test
  void aSessionEndsInTimeAndCannotBeProlonged() throws IOException {
    TokenTable tokens = new TokenTable(JournalStore.memory());
    Sessions sessions = new Sessions(tokens, IssuerSecret.generate());
    Instant now = Instant.parse("2026-03-02T09:00:00Z");
    Sessions.Session session = sessions.begin(tokens.create("acme"), now).orElseThrow();
    Sessions.Session longer =
        new Sessions.Session(session.key(), session.cookie().replace("acme.1", "acme.2"));

    assertThat(sessions.token(session, now.plus(Sessions.LIFETIME).minusSeconds(1))).isPresent();
    assertThat(sessions.token(session, now.plus(Sessions.LIFETIME))).isEmpty();
    assertThat(sessions.token(longer, now)).isEmpty();
  }

  @Test
  void behindAProxyTheCookieIsSecureAndSigningInLeadsOnlyIntoTheConsole() throws IOException {
    Reader server = serve(builder -> builder.baseUrl(URI.create("https://records.example/aer1")));
    String form = "token=" + tokens().create("acme", KEY);
    Reader.Answer answer =
        server
            .with("Origin: https://records.example")
            .send("POST", "/console", form + "&view=/jobs");

    assertThat(answer.header("Location")).matches("/aer1/console/[0-9a-f]{40}/jobs");
    assertThat(answer.header("Set-Cookie"))
        .matches("[^;]+; Path=/aer1/console/[0-9a-f]{40}; HttpOnly; SameSite=Strict; Secure")
        .doesNotContain("aer1t_");
    assertThat(server.send("POST", "/console", form + "&view=/%0d%0aX:1").header("Location"))
        .matches("/aer1/console/[0-9a-f]{40}");
    assertThat(server.with("Origin: https://other.example").send("POST", "/console", form).status())
        .isEqualTo(403);
    assertThat(server.send("POST", "/console", "token=%zz").status()).isEqualTo(400);
  }

  private Tokens tokens() {
    return Tokens.in(store.area("hosted"));
  }

  private Reader serve(UnaryOperator<JournalServer.Builder> settings) throws IOException {
    JournalServer server =
        settings
            .apply(JournalServer.builder().store(store.area("hosted")).identity(SERVER).port(0))
            .onFailure((what, cause) -> failures.add(what + ": " + cause))
            .start();
    opened.add(server);
    return new Reader(URI.create("http://127.0.0.1:" + server.port()));
  }

  private static Reader signIn(Reader server, String token) throws IOException {
    Reader.Answer answer = server.send("POST", "/console", "token=+" + token + "%0A");
    return new Reader(server.home().resolve(answer.header("Location")))
        .with("Cookie: " + answer.header("Set-Cookie").replaceFirst(";.*", ""));
  }

  private void publish(Reader server, String token, String job) throws IOException {
    String lines = Files.readString(folder.resolve(job + ".jsonl"));
    assertThat(bearing(server, token).send("POST", "/api/jobs/" + job + "/lines", lines).status())
        .isEqualTo(200);
  }

  private static void log(Reader server, String token) throws IOException {
    String call =
        """
        {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"journal_log",
         "arguments":{"job_id":"note","tool_name":"note","executor_identity":"agent"}}}
        """;
    assertThat(bearing(server, token).send("POST", "/mcp", call).body()).contains("\"logged\"");
  }

  private static Reader bearing(Reader server, String token) {
    return server.with("Authorization: Bearer " + token, "Content-Type: application/json");
  }
}
