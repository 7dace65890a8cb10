package dev.aer1.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.journal.Keep;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonObject;
import dev.aer1.server.http.HttpListener;
import dev.aer1.verify.Verdict;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AccessTest extends OnAServer {
  private static final List<String> OWNERS_REQUESTS =
      List.of(
          "GET ",
          "GET /download",
          "DELETE ",
          "POST /close",
          "PUT /public",
          "DELETE /public",
          "POST /links",
          "GET /links",
          "DELETE /links");

  @Test
  void noTokenAWrongOneAndARevokedOneAreRefusedAlike() throws IOException {
    acme.log("j");
    String rotatedAway = rival.token();
    String current = tokens.rotate("rival");
    tokens.revoke("acme");
    String expected = reader.log("j").body();
    assertThat(expected).contains("missing, unknown or revoked");
    for (String token :
        List.of(
            "",
            "x",
            acme.token(),
            rotatedAway,
            current + "0",
            current.replace("rival", "acme"),
            current.replace("rival", "../x"))) {
      Visitor caller = new Visitor(server.baseUrl(), token);
      List<Visitor.Answer> answers =
          new ArrayList<>(
              List.of(caller.log("j"), caller.publish("j", List.of("x")), caller.get("/api/jobs")));
      OWNERS_REQUESTS.forEach(request -> answers.add(send(caller, request, "j")));
      for (Visitor.Answer answer : answers) {
        assertThat(answer.error()).isEqualTo("401 unauthorized");
        assertThat(answer.body()).isEqualTo(expected);
        assertThat(answer.header("WWW-Authenticate")).startsWith("Bearer");
      }
    }
    assertThat(
            new Visitor(server.baseUrl(), tokens.rotate("acme"))
                .get("/api/jobs/j")
                .number("entries"))
        .isEqualTo(2);
  }

  @Test
  void aTokenCannotReachProbeOrSquatOnAnothersJob() throws IOException {
    acme.publish("j", signed(ACME, "j", 1));
    Visitor.Answer link = acme.send("POST", "/api/jobs/j/links", "");
    for (String request : OWNERS_REQUESTS) {
      assertThat(send(rival, request, "j").error()).as(request).isEqualTo("404 not_found");
      assertThat(send(rival, request, "j").body()).isEqualTo(send(rival, request, "never").body());
    }
    assertThat(rival.get("/api/jobs").json().array("jobs")).isEmpty();
    assertThat(rival.log("j").receipt().link().get().seq()).isEqualTo(2);
    assertThat(rival.send("DELETE", "/api/jobs/j/links/" + link.text("id"), "").status())
        .isEqualTo(404);
    assertThat(verdict(ACME, reader.get(link.text("url") + "/download")))
        .isEqualTo(Verdict.VERIFIED);
    assertThat(store.jobIds()).isEmpty();
  }

  @Test
  void tokensAndLinksAreStoredNowhereEvenWhenAnAgentReportsThem() throws IOException {
    acme.log("j");
    String link = acme.share("j");
    String text = "see " + link + " and " + acme.token();
    String report =
        "{'job_id':'k','tool_name':'%s','executor_identity':'%s','goal':'%s','metadata':{'note':'%s'},'inputs':'%s','error':'%s'}";
    acmeAtAnother(builder -> builder.keep(Keep.ALL))
        .tool("journal_log", report.replace("%s", text))
        .receipt();
    assertThat(everythingStored())
        .contains("see http")
        .doesNotContain(tail(link), tail(acme.token()), tail(rival.token()));
  }

  @Test
  void aFailingStoreGivesA503AndALogLineWithoutTheLink() throws IOException {
    acme.log("j");
    String link = acme.share("j");
    WatchedStore watched = new WatchedStore(store);
    Visitor caller = acmeAtAnother(builder -> builder.store(watched.store));
    assertThat(caller.get("/health").text("status")).isEqualTo("ok");
    watched.down.set(true);
    for (Visitor.Answer answer :
        List.of(caller.get(URI.create(link).getPath()), caller.get("/health"), caller.log("j"))) {
      assertThat(answer.error()).isEqualTo("503 unavailable");
      assertThat(answer.header("Retry-After")).isEqualTo("1");
    }
    assertThat(String.join("\n", failures))
        .contains("GET /s/{link} failed", "the disk is gone")
        .doesNotContain(tail(link), tail(acme.token()));
    failures.clear();
  }

  @Test
  void stateOfALaterVersionLetsNoOneIn() throws IOException {
    Path file = folder.resolve(".areas/server-tokens.d/acme.jsonl");
    Files.writeString(file, Files.readString(file).replace("\"v\":1", "\"v\":2"));
    assertThat(acme.log("j").status()).isEqualTo(503);
    assertThat(failures.remove(0)).contains("upgrade");
  }

  @Test
  void writesPastTheRateWaitWhileOtherTokensGoOn() throws IOException {
    Visitor limited = acmeAtAnother(builder -> builder.writesPerMinute(1));
    Visitor.Answer answer = limited.log("j");
    int accepted = 0;
    for (; answer.status() == 200 && accepted < 50; answer = limited.log("j")) {
      accepted++;
    }
    assertThat(answer.error()).isEqualTo("429 rate_limited");
    assertThat(Integer.parseInt(answer.header("Retry-After"))).isBetween(1, 61);
    assertThat(limited.get("/api/jobs/j").number("entries")).isEqualTo(accepted + 1);
    assertThat(new Visitor(limited.base(), rival.token()).log("j").status()).isEqualTo(200);
  }

  @Test
  void bodiesAndJobsPastTheirLimitsAreRefused() throws IOException {
    byte[] big = new byte[(16 << 20) + 1];
    assertThat(
            acme.send("POST", "/api/jobs/j/lines", HttpRequest.BodyPublishers.ofByteArray(big))
                .error())
        .isEqualTo("413 too_large");
    assertThat(
            acme.send(
                    "POST",
                    "/mcp",
                    HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(big)))
                .error())
        .isEqualTo("413 too_large");
    assertThat(reader.send("POST", "/mcp", HttpRequest.BodyPublishers.ofByteArray(big)).status())
        .isEqualTo(401);
    assertThat(acme.publish("j", List.of("\"" + "x".repeat(9 << 20) + "\"")).status())
        .isEqualTo(422);

    Visitor small = acmeAtAnother(builder -> builder.maxJobBytes(100));
    assertThat(small.publish("p", signed(ACME, "p", 1)).error()).isEqualTo("413 job_full");
    Receipt last = small.log("j", "'idempotency_key':'k'").receipt();
    assertThat(small.log("j").toolError()).isEqualTo("job_full");
    assertThat(small.log("j", "'idempotency_key':'l'").toolError()).isEqualTo("job_full");
    assertThat(small.log("j", "'idempotency_key':'k'").receipt()).isEqualTo(last);
    assertThat(small.send("POST", "/api/jobs/j/close", "").number("entries")).isEqualTo(3);
  }

  @Test
  void aMalformedPathIsRefusedWithoutBeingRepeated() throws IOException {
    for (String path :
        List.of(
            "/s/%zzmark",
            "/s/%ffmark", "/../mark", "//mark", "/s/mark%00", "/s/mark" + "x".repeat(10_000))) {
      try (Socket socket = new Socket(server.baseUrl().getHost(), server.port())) {
        socket.getOutputStream().write(("GET " + path + " HTTP/1.0\r\n\r\n").getBytes(UTF_8));
        assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
            .as(path)
            .containsPattern("^HTTP/1.1 40[04]")
            .contains("\"error\"")
            .doesNotContain("mark");
      }
    }
    assertThat(reader.get("/").status()).isEqualTo(404);
    assertThat(acme.get("/api/jobs/" + "x".repeat(300)).status()).isEqualTo(404);
  }

  @Test
  void strangersWhoNeverFinishTheirBodiesAreRefusedAtOnceAndHoldUpNoOne() throws IOException {
    List<Socket> sockets = new ArrayList<>();
    try {
      for (int i = 0; i < HttpListener.THREADS + 10; i++) {
        Socket socket = new Socket(server.baseUrl().getHost(), server.port());
        sockets.add(socket);
        socket
            .getOutputStream()
            .write(
                "POST /mcp HTTP/1.1\r\nHost: x\r\nContent-Length: 9999\r\n\r\n{".getBytes(UTF_8));
        assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
            .isEqualTo("HTTP/1.1 401");
      }
      acme.log("j").receipt();
    } finally {
      for (Socket socket : sockets) {
        socket.close();
      }
    }
  }

  @Test
  void jobsAreListedPageByPage() throws IOException {
    store = JournalStore.memory();
    Visitor caller =
        new Visitor(start(builder -> builder).baseUrl(), Tokens.in(store).create("many"));
    IntStream.range(1000, 1205).forEach(i -> caller.log("j" + i));
    Visitor.Answer first = caller.get("/api/jobs");
    JsonObject second = caller.get("/api/jobs?after=" + first.text("next")).json();
    assertThat(first.json().array("jobs")).hasSize(200);
    assertThat(second.array("jobs")).hasSize(5);
    assertThat(second.has("next")).isFalse();
  }

  @Test
  void closingLetsAWriteInFlightFinishAndFreesThePort() throws Exception {
    WatchedStore watched = new WatchedStore(store);
    JournalServer stopping = start(builder -> builder.store(watched.store));
    Visitor caller = new Visitor(stopping.baseUrl(), acme.token());
    CompletableFuture<Void> entered = new CompletableFuture<>();
    CompletableFuture<Void> released = new CompletableFuture<>();
    watched.hook.set(
        area -> {
          entered.complete(null);
          released.join();
        });
    CompletableFuture<Receipt> write =
        CompletableFuture.supplyAsync(() -> caller.log("j").receipt());
    entered.get();
    Thread closer = new Thread(stopping::close);
    closer.start();
    Visitor.Answer health = caller.get("/health");
    while (health.status() == 200) {
      health = caller.get("/health");
    }
    assertThat(health.error()).isEqualTo("503 unavailable");
    released.complete(null);
    String id = write.get().id();
    closer.join();
    Visitor next = acmeAtAnother(builder -> builder.port(stopping.port()));
    assertThat(next.get("/api/jobs/j/download").body()).contains(id);
  }

  @Test
  void settingsThatCannotWorkAreRefusedAtTheStart() {
    assertThatThrownBy(() -> start(builder -> builder.host("0.0.0.0")))
        .hasMessageContaining("base URL");
    assertThatThrownBy(() -> start(builder -> builder.port(server.port())))
        .hasMessageContaining("cannot listen on 127.0.0.1");
    assertThatThrownBy(() -> JournalServer.builder().baseUrl(URI.create("receipts.example")))
        .hasMessageContaining("base URL");
    assertThatThrownBy(() -> tokens.create("acme")).hasMessageContaining("exists");
    assertThatThrownBy(() -> tokens.create("Acme Inc")).hasMessageContaining("lower-case");
    assertThatThrownBy(() -> tokens.revoke(acme.token()))
        .hasMessage("there is no token of that name");
  }

  private static Visitor.Answer send(Visitor caller, String request, String job) {
    String[] parts = request.split(" ", -1);
    return caller.send(parts[0], Visitor.path(job) + parts[1], "");
  }

  private static String tail(String secret) {
    return secret.substring(secret.length() - 16);
  }
}
