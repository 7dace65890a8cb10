package dev.aer1.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.client.Publish;
import dev.aer1.client.Publisher;
import dev.aer1.client.anchor.Anchorer;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.server.JournalServer;
import dev.aer1.testing.OpensslAuthority;
import dev.aer1.testing.Programs.Result;
import dev.aer1.verify.Identity;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ServedAnchorsTest extends AtAServer {
  private OpensslAuthority authority;

  @BeforeEach
  void startAuthority() throws IOException {
    authority = new OpensslAuthority(desk.folder.resolve("tsa"));
  }

  @AfterEach
  void stopAuthority() {
    if (authority != null) {
      authority.close();
    }
  }

  private Anchorer anchorer() {
    return Anchorer.builder().authority(authority.url()).timeout(Duration.ofMinutes(1)).build();
  }

  private static String get(String url) throws Exception {
    return send(HttpRequest.newBuilder(URI.create(url)));
  }

  private String post(String path, String body) throws Exception {
    return send(
        HttpRequest.newBuilder(URI.create(server.baseUrl() + path))
            .header("Authorization", "Bearer " + token)
            .POST(HttpRequest.BodyPublishers.ofString(body)));
  }

  private static String send(HttpRequest.Builder request) throws Exception {
    return HttpClient.newHttpClient()
        .send(request.build(), HttpResponse.BodyHandlers.ofString())
        .body();
  }

  private String verifiedPage(String url, String key) throws Exception {
    String page = desk.write("page.html", get(url));
    return desk.ok("verify", "--trust", key, "--tsa-cert", desk.path("tsa/root.pem"), page);
  }

  @Test
  void aPublishedJobsPageHoldsItsAnchorsAndALinkToOneReceiptOnlyThatOnes() throws Exception {
    desk.ok("anchor", desk.sampleJob(), "--tsa", authority.url());
    desk.environment.put("AER1_JOB", "sample");
    String link = desk.ok("publish", "--share").strip();
    desk.ok("anchor", "--entry", "4", "--tsa", authority.url());
    desk.ok("publish");

    assertThat(verifiedPage(link, desk.pub()))
        .contains("verified: timestamp for lines 1 to 8", "verified: timestamp for receipt");
    assertThat(get(link + "/anchors")).isEqualTo(desk.ok("anchor", "--print"));
    String fourth = client.job("sample").share(receiptId("sample", 4)).url();
    assertThat(get(fourth + "/anchors")).hasLineCount(1).doesNotContain("entry_count");
    assertThat(get(fourth)).contains("\"output_hash\":\"sha256").doesNotContain("\"entry_count\":");
    assertThat(get(link + "/entries/5/anchors")).isEmpty();
  }

  @Test
  void verifyingALinkChecksTheServersAnchors() throws Exception {
    desk.ok("anchor", desk.sampleJob(), "--tsa", authority.url());
    desk.environment.put("AER1_JOB", "sample");
    desk.ok("anchor", "--entry", "4", "--tsa", authority.url());
    String link = desk.ok("publish", "--share").strip();
    String root = desk.path("tsa/root.pem");

    for (String url : List.of(link, desk.ok("publish", "public").strip())) {
      assertThat(desk.ok("verify", "--trust", desk.pub(), "--tsa-cert", root, url))
          .contains("verified: timestamp for lines 1 to 8", "CN=Stamper");
    }
    assertThat(desk.ok("verify", "--trust", desk.pub(), link)).contains("not checked: timestamp");
    assertThat(desk.ok("verify", "--trust", desk.pub(), "--tsa-cert", root, link + "/entries/4"))
        .contains("verified: timestamp for receipt");
  }

  @Test
  void followingWaitsForTheTimestampOfTheClosingLine() throws Exception {
    desk.environment.put("AER1_JOB", "live");
    desk.pipe("{\"inputs\":1}", "log", "--tool", "first");
    Executor threads = work -> new Thread(work).start();
    CompletableFuture<Result> following =
        CompletableFuture.supplyAsync(() -> desk.run("publish", "--follow"), threads);
    CompletableFuture<Result> closing;
    OpensslAuthority held = authority;
    synchronized (held) { // It answers only once the server has the closing line.
      closing =
          CompletableFuture.supplyAsync(() -> desk.run("close", "--tsa", authority.url()), threads);
      awaitEntries("live", 3);
    }

    assertThat(closing.get().exitCode()).isZero();
    assertThat(following.get().exitCode()).isZero();
    assertThat(client.job("live").state().get().anchors()).isOne();
  }

  @Test
  void aJobNeverGetsTheAnchorsOfAnEarlierOneWithItsId() throws Exception {
    desk.ok("anchor", desk.sampleJob(), "--tsa", authority.url());
    desk.environment.put("AER1_JOB", "sample");
    desk.forget("sample");
    desk.sampleJob();

    Result refused = desk.run("publish");
    assertThat(refused.exitCode()).isNotZero();
    assertThat(refused.err()).contains("an anchor does not hold", "rewritten");
    assertThat(post("/api/jobs/sample/anchors", "{}")).contains("bad_request");
    assertThat(client.job("sample").state().get().anchors()).isZero();
  }

  @Test
  void aPublisherSendsTheAnchorThatComesAfterTheClosingLine() throws Exception {
    try (Publisher publisher =
            client.publisher(local, Publish.WHOLE).closeTimeout(Duration.ofMinutes(1)).start();
        Journal journal =
            Journal.builder()
                .store(local)
                .identity(Identity.read(desk.folder.resolve("acme.key")))
                .listener(publisher)
                .anchoring(anchorer())
                .build();
        Job job = journal.job("j")) {
      call(job, "paid");
    }
    assertThat(client.job("j").state().get().anchors()).isOne();
  }

  @Test
  void aServerAnchorsTheJobsThatItSignsAndNoOthers() throws Exception {
    server.close();
    server =
        JournalServer.builder()
            .store(served)
            .identity(SERVER)
            .port(0)
            .anchoring(anchorer())
            .start();
    client = client(token);
    desk.sampleJob();
    client.job("sample").publish(local, Publish.WHOLE);
    post(
        "/mcp",
        """
        {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"journal_log",
         "arguments":{"job_id":"j","tool_name":"refund","executor_identity":"agent"}}}""");
    post("/api/jobs/j/close", "");
    while (client.job("j").state().get().anchors() == 0) {
      Thread.sleep(20);
    }
    String keys = desk.write("keys.json", get(server.baseUrl() + "/.well-known/jwks.json"));
    assertThat(verifiedPage(client.job("j").share().url(), keys))
        .contains("verified: timestamp for lines 1 to 3");
    assertThat(client.job("sample").state().get().anchors()).isZero();
  }
}
