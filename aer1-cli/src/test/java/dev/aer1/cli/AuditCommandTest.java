package dev.aer1.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.aer1.canonical.JsonReader;
import dev.aer1.cli.shell.Terminal;
import dev.aer1.client.Aer1Client;
import dev.aer1.client.LogEntry;
import dev.aer1.client.Publish;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.json.JsonObject;
import dev.aer1.server.JournalServer;
import dev.aer1.server.Tokens;
import dev.aer1.testing.OpensslAuthority;
import dev.aer1.testing.Programs.Result;
import dev.aer1.verify.Identity;
import dev.aer1.verify.SigningKey;
import dev.aer1.verify.Trust;
import dev.aer1.verify.tlog.NoteKey;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class AuditCommandTest extends OnADesk {
  private String kept;

  @BeforeEach
  void writeAJobAndKeepACheckpoint() throws IOException {
    desk.sampleJob();
    kept = desk.write("kept", desk.ok("checkpoint"));
  }

  private Result audit(String... more) {
    return desk.run(
        Stream.concat(Stream.of("audit", "--trust", desk.pub()), Stream.of(more))
            .toArray(String[]::new));
  }

  @Test
  void exitsAsVerifyDoesAndSaysWhatIsWrongInPlainWords() throws IOException {
    Result verified = audit("--checkpoint", kept);
    Result intact = audit();
    Result unreadable = audit("--dir", desk.path("nowhere"));
    Files.delete(Path.of(desk.job("sample")));
    Result failed = audit("--checkpoint", kept);

    assertThat(Stream.of(verified, intact, unreadable, failed).map(Result::exitCode))
        .containsExactly(0, 3, 2, 1);
    assertThat(verified.out())
        .startsWith("[verified] 1 job; outside evidence reaches 2")
        .contains("confirmed by your checkpoint");
    assertThat(intact.out())
        .startsWith("[intact] 1 job; no outside evidence; no removals\n")
        .contains("Add --checkpoint FILE");
    assertThat(unreadable.out()).contains("there is no job and no ledger here");
    assertThat(failed.out())
        .startsWith("[failed] 0 jobs, 1 missing;")
        .contains("job sample: the job of 8 lines");
    assertThat(desk.folder.resolve("nowhere")).doesNotExist();
  }

  @Test
  void aCopyWithoutItsHiddenFoldersFailsAndSaysWhatToDo() throws IOException {
    Path flat = Files.createDirectory(desk.folder.resolve("flat"));
    Files.copy(Path.of(desk.job("sample")), flat.resolve("sample.jsonl"));

    assertThat(audit("--dir", flat.toString(), "--checkpoint", kept).out())
        .startsWith("[failed] 1 job; no ledger\n")
        .contains("with its hidden folders");
  }

  @Test
  void printsOneJsonObjectWithEachRemoval() throws IOException {
    desk.ok("erase", "--job", "sample", "--entry", "5", "--reason", "Request 17", "--yes");

    Result result = audit("--checkpoint", kept, "--json", "--since", "2020-01-01");

    assertThat(result.out()).hasLineCount(1);
    JsonObject json = JsonReader.record(result.out().getBytes(UTF_8));
    assertThat(json.string("verdict")).contains("verified");
    assertThat(json.string("since")).contains("2020-01-01T00:00:00Z");
    assertThat(json.integer("removed_since_evidence")).hasValue(1);
    assertThat(((JsonObject) json.array("removals").get(0)).string("reason"))
        .contains("Request 17");
  }

  @Test
  void theStoresTextCannotSteerTheTerminalOrFakeALine() throws IOException {
    desk.ok("retire", "--job", "sample", "--reason", "old\033[2J\u202e", "--yes");
    desk.write("jobs/x\033[2J\n[verified].jsonl", "{}\n");

    String out = audit("--checkpoint", kept).out();

    assertThat(out)
        .startsWith("[failed]")
        .contains("old\\u001b[2J")
        .doesNotContain("\033", "\u202e", "\n[verified]");
  }

  @Test
  void aCheckpointIsReadAsPeopleSaveIt() throws IOException {
    String windows = "\uFEFF" + Files.readString(Path.of(kept)).replace("\n", "\r\n");
    Path wide =
        Files.write(desk.folder.resolve("wide"), windows.getBytes(StandardCharsets.UTF_16LE));

    assertThat(
            audit("--checkpoint", desk.write("crlf", windows), "--checkpoint", wide.toString())
                .exitCode())
        .isZero();
  }

  @Test
  void badArgumentsAreRefusedWithTheirCause() throws IOException {
    String cut = desk.write("cut", Files.readString(Path.of(kept)).substring(0, 50));
    String policy = desk.write("policy", "# ours\nwitness a\nquorum a\n");

    assertThat(Desk.refusal(audit("--checkpoint", cut), 2)).contains(cut, "checkpoint");
    assertThat(Desk.refusal(audit("--checkpoint", desk.write("empty", "")), 2)).contains("empty");
    assertThat(Desk.refusal(audit("--checkpoint", desk.path("none")), 2)).contains("no such file");
    assertThat(Desk.refusal(audit("--policy", policy), 2)).contains(policy, "line 2");
    assertThat(Desk.refusal(audit("--since", "March"), 2)).contains("--since March");
    assertThat(Desk.refusal(audit("--since", "2027-02-01", "--until", "2027-01-01"), 2))
        .contains("the period is empty");
    assertThat(Desk.refusal(audit("--archive", desk.path("none")), 2)).contains("is no folder");
  }

  @Test
  void aTimestampDatesTheLedgerAndAloneGivesIntact(@TempDir Path one, @TempDir Path two)
      throws IOException {
    try (OpensslAuthority authority = new OpensslAuthority(one);
        OpensslAuthority other = new OpensslAuthority(two)) {
      desk.ok("checkpoint", "--tsa", authority.url());

      Result dated = audit("--tsa-cert", authority.file("root.pem").toString());
      Result untrusted =
          audit("--checkpoint", kept, "--tsa-cert", other.file("root.pem").toString());

      assertThat(dated.out()).startsWith("[intact]").contains("; timestamped 2");
      assertThat(untrusted.out()).startsWith("[intact]").contains("no trusted timestamp dates");
    }
  }

  @Test
  void aServersLoggedJobsAreAuditedAndPublishedOnesOnlyCounted() throws IOException {
    JournalStore served = JournalStore.files(desk.folder.resolve("served"));
    Identity identity = Identity.create(desk.folder.resolve("server"));
    String token = Tokens.in(served).create("billing", Trust.read(Path.of(desk.pub())));
    try (JournalServer server =
        JournalServer.builder().store(served).identity(identity).port(0).start()) {
      Aer1Client client = Aer1Client.builder(server.baseUrl().toString()).token(token).build();
      client.log(LogEntry.of("logged", "refund", "agent"));
      client.closeJob("logged");
      client.job("sample").publish(JournalStore.files(desk.folder.resolve("jobs")), Publish.WHOLE);
    }
    JournalStore logged = served.area("server-logged-billing");
    String checkpoint =
        desk.write(
            "served.checkpoint",
            StoredLedger.list(logged).get(0).checkpoint().orElseThrow().toString());
    String[] audit = {
      "audit",
      "--dir",
      desk.path("served"),
      "--trust",
      desk.path("server.pub"),
      "--checkpoint",
      checkpoint
    };

    assertThat(desk.ok(audit))
        .startsWith("[verified] 1 job;")
        .contains("1 published here by others");
    logged.delete("logged");
    assertThat(desk.run(audit).out())
        .startsWith("[failed]")
        .contains("is missing (in server-logged-billing)");
  }

  @Test
  void aRealWitnessVouchesCatchesARollbackAndIsNamedWhenItIsDown() throws IOException {
    JournalStore served = JournalStore.memory();
    Tokens.in(served).create("acme", Trust.read(Path.of(desk.pub())));
    String policy;
    try (JournalServer server =
            JournalServer.builder().store(served).identity(Identity.generate()).port(0).start();
        InputStream offered = server.baseUrl().resolve("/witness/policy").toURL().openStream()) {
      policy = desk.write("policy", new String(offered.readAllBytes(), UTF_8));
      JournalStore store = JournalStore.files(desk.folder.resolve("jobs"));
      Path log =
          desk.folder.resolve(
              "jobs/.areas/ledger.d/" + StoredLedger.list(store).get(0).name() + ".jsonl");
      byte[] before = Files.readAllBytes(log);
      desk.ok("checkpoint", "--policy", policy);
      assertThat(audit("--policy", policy).out())
          .startsWith("[verified]")
          .contains("confirmed by witnesses");

      Files.write(log, before);
      assertThat(audit("--policy", policy).out())
          .startsWith("[failed]")
          .contains("was rolled back");
    }
    assertThat(audit("--policy", policy).out())
        .startsWith("[intact]")
        .contains("cannot be reached");
  }

  /** The bar keeps quiet at first, so a slow witness makes the audit long enough. */
  @Test
  void aTerminalGetsAProgressBarThatIsWipedBeforeTheVerdict() throws IOException {
    HttpServer slow =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    slow.createContext(
        "/",
        exchange -> {
          for (long end = System.nanoTime() + 750_000_000; System.nanoTime() - end < 0; ) {
            LockSupport.parkNanos(50_000_000);
          }
          exchange.sendResponseHeaders(404, -1);
          exchange.close();
        });
    slow.start();
    try {
      String policy =
          "witness slow %s http://localhost:%d\nquorum slow\n"
              .formatted(
                  NoteKey.witness("slow", SigningKey.generate().publicKey()),
                  slow.getAddress().getPort());
      desk.terminal = new Terminal(false, true, 80);

      assertThat(audit("--checkpoint", kept, "--policy", desk.write("policy", policy)).out())
          .startsWith("\r\033[Kverifying ━")
          .contains("100%\r\033[K[verified] 1 job;");
    } finally {
      slow.stop(0);
    }
  }
}
