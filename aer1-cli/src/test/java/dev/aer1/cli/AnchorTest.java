package dev.aer1.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonReader;
import dev.aer1.cli.shell.Text;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.testing.OpensslAuthority;
import dev.aer1.testing.PostgresServer;
import dev.aer1.testing.Programs.Result;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import okhttp3.WebSocket;
import okhttp3.WebSocketListener;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AnchorTest extends OnADesk {
  private final MockWebServer server = new MockWebServer();
  private final List<JsonObject> events = new CopyOnWriteArrayList<>();
  private volatile boolean down;
  private String relay;

  @BeforeEach
  void startRelay() throws IOException {
    WebSocketListener talk =
        new WebSocketListener() {
          @Override
          public void onMessage(WebSocket socket, String text) {
            if (((JsonArray) JsonReader.read(text)).items().get(1) instanceof JsonObject event) {
              events.add(event);
              socket.send("[\"OK\",\"" + event.string("id").get() + "\",true,\"\"]");
            } else {
              events.forEach(event -> socket.send("[\"EVENT\",\"aer1\"," + Text.json(event) + "]"));
              socket.send("[\"EOSE\",\"aer1\"]");
            }
          }
        };
    server.setDispatcher(
        new Dispatcher() {
          @Override
          public MockResponse dispatch(RecordedRequest request) {
            return (down
                    ? new MockResponse.Builder().code(503)
                    : new MockResponse.Builder().webSocketUpgrade(talk))
                .build();
          }
        });
    server.start(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0);
    relay = "ws://127.0.0.1:" + server.getPort();
  }

  @AfterEach
  void stopRelay() {
    server.close();
  }

  private void log(String job, String output) {
    assertThat(
            desk.pipe("{\"outputs\":\"" + output + "\"}", "log", "--job", job, "--tool", "t")
                .exitCode())
        .isZero();
  }

  @Test
  void aJobThatIsTimestampedOnClosingFailsOnceItIsWrittenAgain() throws IOException {
    try (OpensslAuthority authority = new OpensslAuthority(desk.folder.resolve("tsa"))) {
      log("j", "paid 10");
      desk.ok("close", "--job", "j", "--tsa", authority.url());
      String anchors = desk.write("j.anchors", desk.ok("anchor", "--job", "j", "--print"));
      String[] verify = {
        "verify",
        "--trust",
        desk.pub(),
        "--anchor",
        anchors,
        "--tsa-cert",
        authority.file("root.pem").toString(),
        desk.job("j")
      };
      assertThat(desk.ok(verify))
          .contains(
              "verified: timestamp for lines 1 to 3: a trusted authority saw this digest by",
              "(CN=Stamper)");

      String page = desk.path("report.html");
      desk.ok("report", "--job", "j", "-o", page);
      assertThat(
              desk.ok(
                  "verify",
                  "--trust",
                  desk.pub(),
                  "--tsa-cert",
                  authority.file("root.pem").toString(),
                  page))
          .contains("verified: timestamp for lines 1 to 3");

      desk.forget("j");
      log("j", "paid 1000");
      desk.ok("close", "--job", "j");
      desk.ok("verify", "--trust", desk.pub(), desk.job("j"));
      for (Result result :
          List.of(
              desk.run(verify), desk.run("show", "--job", "j"), desk.run("show", desk.job("j")))) {
        assertThat(result.exitCode()).isOne();
        assertThat(result.out())
            .contains("verification failed: timestamp for lines 1 to 3", "rewritten");
      }
    }
  }

  @Test
  void aRelayThatIsDownDoesNotFailClosingAndIsTriedAgain() {
    desk.environment.put("AER1_RELAY", relay);
    down = true;
    log("j", "paid");
    log("open", "paid");
    assertThat(server.getRequestCount()).isZero();
    Result closed = desk.run("close", "--job", "j");
    assertThat(closed.exitCode()).isZero();
    assertThat(closed.err()).contains(relay + " did not anchor the job");
    Result pending = desk.run("anchor", "--job", "j");
    assertThat(pending.exitCode()).isOne();
    assertThat(pending.out()).contains("is pending", "not anchored " + relay);

    down = false;
    assertThat(desk.ok("anchor", "--all"))
        .contains("job j: lines 1 to 3", "job open: lines 1 to 2", "is published");
    int requests = server.getRequestCount();
    assertThat(desk.ok("show", "--job", "j", "--trust", desk.pub()))
        .contains("not checked: Nostr event for lines 1 to 3", "no relay was asked");
    assertThat(server.getRequestCount()).isEqualTo(requests);
    assertThat(desk.ok("show", "--job", "j", "--trust", desk.pub(), "--relay", relay))
        .contains("verified: Nostr event", "its author's word");
  }

  @Test
  void anchorsLieInTheDatabaseWithTheirJobs() throws Exception {
    try (PostgresServer postgres = PostgresServer.start()) {
      desk.environment.remove("AER1_DIR");
      desk.environment.put("AER1_DATABASE", postgres.newDatabase());
      log("j", "paid");
      desk.ok("close", "--job", "j", "--relay", relay);
      assertThat(desk.ok("anchor", "--all", "--relay", relay))
          .contains("is published", "has the event already")
          .hasLineCount(2);
      assertThat(desk.ok("show", "--job", "j", "--trust", desk.pub(), "--relay", relay))
          .contains("verified: Nostr event for lines 1 to 3");
    }
  }

  @Test
  void oneLineOfAJobIsAnchoredAsAReceipt() throws IOException {
    String job = desk.sampleJob();
    String line = desk.write("Line 4.json", Files.readAllLines(Path.of(job)).get(3));
    assertThat(desk.ok("anchor", line, "--relay", relay)).contains(": receipt ");
    assertThat(desk.ok("anchor", job, "--entry", "4", "--relay", relay)).contains(": receipt ");
    assertThat(events.get(0).get("tags")).isEqualTo(events.get(1).get("tags"));

    String anchors = desk.write("anchors", desk.ok("anchor", line, "--print"));
    assertThat(
            desk.ok(
                "verify",
                "--json",
                "--trust",
                desk.pub(),
                "--anchor",
                anchors,
                "--relay",
                relay,
                job))
        .contains("\"online\":true,\"outcome\":\"verified\"");
  }

  @Test
  void whatCannotBeAnchoredOrCheckedIsRefusedBeforeAnyoneIsContacted() throws IOException {
    String job = desk.sampleJob();
    assertThat(Desk.refusal(desk.run("anchor", job), 2)).contains("--relay URL");
    assertThat(Desk.refusal(desk.run("anchor", job, "--print"), 2)).contains("has no anchors");
    assertThat(Desk.refusal(desk.run("anchor", "-", "--relay", relay), 2))
        .contains("beside a file");
    assertThat(Desk.refusal(desk.run("anchor", "--job", "typo", "--relay", relay), 2))
        .contains("no job typo");
    assertThat(
            Desk.refusal(
                desk.run(
                    "anchor",
                    desk.edited(job, text -> text.replace("unlock", "lock")),
                    "--relay",
                    relay),
                2))
        .contains("failed");
    assertThat(Desk.refusal(desk.run("verify", job, "--anchor", job), 2))
        .contains("not an anchor file");
    assertThat(Desk.refusal(desk.run("verify", job, "--tsa-cert", desk.pub()), 2))
        .contains("a public key where a PEM CERTIFICATE is due");
    assertThat(Desk.refusal(desk.run("verify", job, "--anchor", desk.path("jobs")), 2))
        .contains("jobs is a folder");
    assertThat(server.getRequestCount()).isZero();
  }

  @Test
  void aResponseATokenAndCertificatesAreReadAsOpensslSavesThem() throws IOException {
    try (OpensslAuthority authority = new OpensslAuthority(desk.folder.resolve("tsa"))) {
      log("j", "paid");
      String root = desk.ok("close", "--job", "j").strip();
      authority.token("-sha256 -cert -digest " + root);
      authority.reply(Files.readAllBytes(authority.file("query.tsq")));
      authority.run("x509 -in root.pem -outform der -out root.cer");
      authority.run("crl2pkcs7 -nocrl -certfile root.pem -outform der -out root.p7b");
      String job = desk.job("j");
      for (Result result :
          List.of(stamped(job, "reply.tsr", "root.cer"), stamped(job, "token.der", "root.p7b"))) {
        assertThat(result.exitCode()).as(result.toString()).isZero();
        assertThat(result.out()).contains("verified: timestamp for lines 1 to 3");
      }
      Result cut =
          stamped(
              desk.edited(job, text -> text.replaceFirst("[^\n]+\n$", "")),
              "reply.tsr",
              "root.cer");
      assertThat(cut.exitCode()).isOne();
      assertThat(cut.out()).contains("no line or receipt has the token's digest");

      assertThat(Desk.refusal(stamped(job, "token.der", "token.der"), 2))
          .contains("is a timestamp, not its authority's certificate");
      assertThat(Desk.refusal(stamped(job, "query.tsq", "root.cer"), 2))
          .contains("is not a usable timestamp");

      JsonObject second = (JsonObject) JsonReader.read(Files.readAllLines(Path.of(job)).get(1));
      authority.token("-sha256 -cert -digest " + second.string("output_hash").get().substring(7));
      assertThat(stamped(job, "token.der", "root.cer").out())
          .contains("verified: timestamp for receipt", "covers the job from line 1 on");
    }
  }

  private Result stamped(String job, String token, String certificate) {
    return desk.run(
        "verify",
        "--trust",
        desk.pub(),
        "--anchor",
        desk.path("tsa/" + token),
        "--tsa-cert",
        desk.path("tsa/" + certificate),
        job);
  }

  @Test
  void aJobIsNeverHeldToAnotherJobsAnchorsByAccident() throws IOException {
    for (String job : List.of("j", "k")) {
      log(job, "paid");
      desk.ok("close", "--job", job);
      String download = desk.write("download.jsonl", Files.readString(Path.of(desk.job(job))));
      desk.ok("anchor", download, "--relay", relay);
      assertThat(desk.ok("show", download, "--trust", desk.pub())).containsOnlyOnce("Nostr event");
    }
    String anchors =
        desk.write("anchors", desk.ok("anchor", desk.path("download.jsonl"), "--print"));
    assertThat(
            Desk.refusal(desk.run("verify", "--anchor", anchors, desk.job("j"), desk.job("k")), 2))
        .contains("--anchor takes one input");
  }

  @Test
  void namingAnAuthorityDoesNotAlsoPublishToTheRelayInTheVariable() throws IOException {
    try (OpensslAuthority authority = new OpensslAuthority(desk.folder.resolve("tsa"))) {
      desk.environment.put("AER1_RELAY", relay);
      desk.ok("anchor", desk.sampleJob(), "--tsa", authority.url());
      assertThat(server.getRequestCount()).isZero();
    }
  }

  @Test
  void aRunOverAllJobsAsksASilentWitnessOnce() {
    List.of("a", "b", "c").forEach(job -> log(job, "paid"));
    desk.ok("anchor", "--job", "c", "--relay", relay);
    down = true;
    Result result =
        desk.run("anchor", "--all", "--relay", relay, "--tsa", relay.replace("ws:", "http:"));
    assertThat(result.exitCode()).isOne();
    assertThat(result.out()).contains("not asked", "has the event already");
    assertThat(server.getRequestCount()).isEqualTo(3);
  }
}
