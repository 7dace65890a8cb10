package dev.aer1.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.client.Aer1Client;
import dev.aer1.client.LogEntry;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.server.JournalServer;
import dev.aer1.server.Tokens;
import dev.aer1.testing.Programs.Result;
import dev.aer1.verify.Identity;
import dev.aer1.verify.Trust;
import dev.aer1.verify.tlog.Checkpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class LedgerCommandsTest extends OnADesk {
  private static final String HOOK =
      "{\"session_id\":\"s\",\"hook_event_name\":\"PostToolUse\",\"tool_name\":\"a\",\"tool_input\":1,\"tool_response\":2}";

  @Test
  void eachCommandEntersItsWriteAndACheckpointShowsADeletedJob() throws IOException {
    assertThat(log("a").err()).isEmpty();
    assertThat(desk.pipe(HOOK, "hook").err()).isEmpty();
    desk.ok("close", "--job", "a");
    assertThat(stored().size()).isEqualTo(3);

    String kept = desk.write("kept", desk.ok("checkpoint"));
    assertThat(Checkpoint.read(Path.of(kept))).isEqualTo(stored());
    assertThat(stored().size()).isEqualTo(4);
    assertThat(audit(kept).exitCode()).isZero();

    Files.delete(Path.of(desk.job("a")));
    desk.ok("checkpoint");
    assertThat(audit(kept).exitCode()).isOne();
  }

  @Test
  void aCutJobIsRefusedUntilARestartWhichNamesTheOldLedger() throws IOException {
    log("a");
    byte[] backup = Files.readAllBytes(Path.of(desk.job("a")));
    log("a");
    Checkpoint old = stored();
    Files.write(Path.of(desk.job("a")), backup);

    assertThat(Desk.refusal(log("a"), 2)).contains("no longer has line 3", "aer1 ledger restart");
    assertThat(desk.run("checkpoint").err()).contains("job a is not entered");
    Result restart = desk.run("ledger", "restart");
    assertThat(restart.err()).contains("has adopted 1 job");
    assertThat(Checkpoint.parse(restart.out()).origin()).isNotEqualTo(old.origin());
    assertThat(log("a").exitCode()).isZero();
  }

  @Test
  void aNewKeyIsToldWhyTheLedgerStallsAndSignsItAnew() throws IOException {
    log("a");
    String kept = desk.write("kept", "\uFEFF" + desk.ok("checkpoint").replace("\n", "\r\n"));
    desk.ok("keygen", desk.path("new"));
    Files.copy(
        Path.of(desk.path("acme.secret")),
        Path.of(desk.path("new.secret")),
        StandardCopyOption.REPLACE_EXISTING);
    desk.environment.put("AER1_KEY", desk.path("new.key"));

    Result stalled = log("b");
    assertThat(stalled.exitCode()).isZero();
    assertThat(stalled.err()).hasLineCount(1).contains("the receipts are written", "sign-anew");
    assertThat(Desk.refusal(desk.run("checkpoint"), 2)).contains("no key that this writer trusts");
    assertThat(Desk.refusal(desk.run("ledger", "sign-anew"), 2)).contains("--checkpoint");

    desk.ok("ledger", "sign-anew", "--checkpoint", kept);
    assertThat(log("c").err()).isEmpty();
    assertThat(stored().size()).isEqualTo(4);
  }

  @Test
  void aWrongIssuerOrTokenStartsNoLedger() {
    log("a");
    assertThat(Desk.refusal(desk.run("checkpoint", "--issuer", "acne"), 2)).contains("acne");
    assertThat(Desk.refusal(desk.run("checkpoint", "--token", "billing"), 2)).contains("billing");
  }

  @Test
  void aServersStoreLeadsToItsTokensAndThenVerifies() throws IOException {
    JournalStore store = JournalStore.files(desk.folder.resolve("jobs"));
    String token = Tokens.in(store).create("billing", Trust.read(Path.of(desk.pub())));
    Identity identity = Identity.read(desk.folder.resolve("acme.key"));
    try (JournalServer server =
        JournalServer.builder().store(store).identity(identity).issuer("acme").port(0).start()) {
      Aer1Client client = Aer1Client.builder(server.baseUrl().toString()).token(token).build();
      client.log(LogEntry.of("a", "refund", "agent"));
      client.closeJob("a");
    }

    assertThat(Desk.refusal(desk.run("checkpoint"), 2)).contains("--token billing");
    String kept = desk.write("kept", desk.ok("checkpoint", "--token", "billing"));
    assertThat(audit(kept).out()).contains("[verified] 1 job");

    log("own");
    assertThat(desk.run("checkpoint").err()).contains("--token billing");
  }

  private Result log(String job) {
    return desk.pipe("{\"inputs\":1,\"outputs\":2}", "log", "--job", job, "--tool", "note");
  }

  private Result audit(String checkpoint) {
    return desk.run("audit", "--trust", desk.pub(), "--checkpoint", checkpoint);
  }

  private Checkpoint stored() throws IOException {
    List<StoredLedger> all = StoredLedger.list(JournalStore.files(desk.folder.resolve("jobs")));
    assertThat(all).hasSize(1);
    return all.get(0).checkpoint().orElseThrow();
  }
}
