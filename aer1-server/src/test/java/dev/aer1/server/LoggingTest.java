package dev.aer1.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.journal.Keep;
import dev.aer1.journal.Redaction;
import dev.aer1.model.Outcome;
import dev.aer1.model.Receipt;
import dev.aer1.verify.Trust;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.read.Call;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoggingTest extends OnAServer {
  @Test
  void aReportBecomesALoggedReceiptInAJobThatVerifiesOnceClosed() {
    Visitor.Answer answer =
        acme.log(
            "j",
            "'goal':'Refund 4711'",
            "'external_executor':'https://u:p@pay.example/x'",
            "'metadata':{'ticket':7}",
            "'started_at':'2001-01-01T00:00:00Z'",
            "'completed_at':'2001-01-01T01:00:01.5+01:00'",
            "'_session_id':'s'");
    Receipt receipt = answer.receipt();
    Call call = Call.of(receipt);
    assertThat(receipt.provenance().badge()).isEqualTo("LOGGED BY AGENT");
    assertThat(receipt.createdAt()).doesNotStartWith("2001");
    assertThat(call.claimedDuration()).contains(Duration.ofMillis(1500));
    assertThat(call.executor()).contains("pay.example");
    assertThat(call.attributes().object("metadata").integer("ticket")).hasValue(7);
    assertThat(
            answer.json().object("result").object("_meta").object("dev.zambo/receipt").string("id"))
        .contains(receipt.id());
    assertThat(answer.content().has("receipt_url")).isFalse();
    assertThat(verdict(SERVER, acme.get("/api/jobs/j/download"))).isEqualTo(Verdict.INTACT);

    assertThat(acme.tool("workflow_close", "{'_session_id':'j'}").content().integer("entries"))
        .hasValue(3);
    assertThat(acme.send("POST", "/api/jobs/j/close", "").number("entries")).isEqualTo(3);
    Trust published = Trust.parse(reader.get("/.well-known/jwks.json").body());
    assertThat(
            Verifier.trusting(published)
                .verify(acme.get("/api/jobs/j/download").body().getBytes(UTF_8))
                .isVerified())
        .isTrue();
    assertThat(acme.log("j").toolError()).isEqualTo("job_closed");
    assertThat(acme.tool("workflow_close", "{'job_id':'never'}").toolError())
        .isEqualTo("not_found");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "'inputs':1|UNKNOWN",
        "'outputs':1|SUCCEEDED",
        "'outputs':1,'error':false|SUCCEEDED",
        "'outputs':{'isError':true}|FAILED",
        "'outputs':{'error':'declined'}|UNKNOWN",
        "'outputs':1,'error':'no'|FAILED",
        "'outcome':'refused','error':null|REFUSED"
      })
  void theOutcomeIsNoMoreThanWasReported(String arguments, Outcome outcome) {
    assertThat(Call.of(acme.log("j", arguments).receipt()).outcome()).contains(outcome);
  }

  @Test
  void contentIsKeptOnlyWhenTheServerIsToldTo() throws IOException {
    String content =
        "'inputs':{'who':'Ada Lovelace','password':'hunter2'},'outputs':'IBAN DE89','error':'Babbage'";
    acme.log("j", content, "'idempotency_key':'order-4711'", "'_zambo_key':'zk-private'").receipt();
    assertThat(everythingStored())
        .contains("hmac-sha256:")
        .doesNotContain("Lovelace", "IBAN DE", "Babbage", "order-4711", "zk-private");
    acmeAtAnother(builder -> builder.keep(Keep.ALL)).log("j", content).receipt();
    assertThat(everythingStored())
        .contains("Lovelace", "IBAN DE", "Babbage")
        .doesNotContain("hunter2");
  }

  @Test
  void aRetryReturnsTheFirstReceiptFromAnyServerEvenAfterClosing() throws IOException {
    Visitor other = acmeAtAnother(builder -> builder);
    String report = "'idempotency_key':'k','inputs':{'order':9007199254740993}";
    List<Receipt> receipts =
        IntStream.range(0, 16)
            .parallel()
            .mapToObj(i -> (i % 2 == 0 ? acme : other).log("j", report).receipt())
            .toList();
    assertThat(new HashSet<>(receipts)).hasSize(1);
    assertThat(acme.send("POST", "/api/jobs/j/close", "").number("entries")).isEqualTo(3);
    assertThat(other.log("j", report).receipt()).isEqualTo(receipts.get(0));

    Visitor.Answer conflict = acme.log("j", report.replace("993", "992"));
    assertThat(conflict.toolError()).isEqualTo("idempotency_conflict");
    assertThat(rival.log("j", report).receipt()).isNotEqualTo(receipts.get(0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\\d{2}", "[0-9a-f]{16}", "digest|metadata"})
  void aUsersRulesSpoilNeitherARetryNorTheReportersCommitment(String pattern) throws IOException {
    Visitor strict =
        acmeAtAnother(builder -> builder.redaction(Redaction.standard().andPattern(pattern)));
    String hash = "sha256:" + "0123456789abcdef".repeat(4);
    String report =
        "'idempotency_key':'k','metadata':{'n':'0123456789abcdef, a digest'},'redacted_inputs_hash':'"
            + hash
            + "'";
    Receipt first = strict.log("j", report).receipt();
    assertThat(strict.log("j", report).receipt()).isEqualTo(first);
    assertThat(acme.log("j", report).receipt()).isEqualTo(first);
    assertThat(strict.log("j", report, "'inputs':1").toolError()).isEqualTo("idempotency_conflict");
    assertThat(everythingStored()).contains(hash).doesNotContain("0123456789abcdef, a digest");
  }

  @Test
  void keysThatDifferOnlyInWhatARuleHidesStayApart() throws IOException {
    Visitor strict =
        acmeAtAnother(builder -> builder.redaction(Redaction.standard().andPattern("\\d{9}")));
    Receipt first = strict.log("j", "'idempotency_key':'111111111'").receipt();
    assertThat(strict.log("j", "'idempotency_key':'222222222'").receipt()).isNotEqualTo(first);
  }

  @Test
  void aTokenCannotLogUnderTheCallerOfAnother() {
    assertThat(callerOf(acme.log("j")))
        .isEqualTo(callerOf(acme.log("k")))
        .isNotEqualTo(callerOf(rival.log("j")));
  }

  private static String callerOf(Visitor.Answer answer) {
    return Call.of(answer.receipt()).payload().object("caller").string("id").orElseThrow();
  }

  @Test
  void anOperationIsAKeyOnlyWhereItIsAllTheInputs() {
    String alone = "'inputs':{'operation':'op-1'}";
    assertThat(acme.log("j", alone).receipt()).isEqualTo(acme.log("j", alone).receipt());
    String parameter = "'inputs':{'operation':'add','amount':5}";
    assertThat(acme.log("j", parameter).receipt()).isNotEqualTo(acme.log("j", parameter).receipt());
  }

  @Test
  void badArgumentsAreNamedAndWriteNothing() {
    for (String bad :
        List.of(
            "'provenance_class':'EXECUTED BY BANK'",
            "'is_error':true",
            "'outcome':'fine'",
            "'duration_ms':-1",
            "'duration_ms':1e400",
            "'duration_ms':'1'",
            "'started_at':'noon'",
            "'idempotency_key':7",
            "'goal':[]",
            "'started_at':'2002-01-01T00:00:00Z','completed_at':'2001-01-01T00:00:00Z'")) {
      assertThat(acme.log("j", bad).toolError()).as(bad).isEqualTo("invalid_tool_arguments");
    }
    for (String id : List.of("", "..", "x".repeat(300), "a\\nb", "\\ud800", acme.token())) {
      assertThat(acme.log(id).toolError()).as(id).isEqualTo("invalid_tool_arguments");
    }
    assertThat(acme.tool("journal_log", "{'job_id':'j'}").body()).contains("tool_name");
    assertThat(acme.get("/api/jobs").json().array("jobs")).isEmpty();
  }

  @Test
  void halfASurrogatePairIsRecordedWhereverItStands() {
    String half = "\\ud83d";
    String report =
        "{'job_id':'j','tool_name':'%s','executor_identity':'%s','metadata':{'%s':'%s'},'idempotency_key':'%s','goal':'%s'}"
            .replace("%s", half);
    assertThat(acme.tool("journal_log", report).receipt())
        .isEqualTo(acme.tool("journal_log", report).receipt());
  }

  @Test
  void aCallThatCannotBeAnsweredIsRefusedNotRun() {
    String call =
        "{\"jsonrpc\":\"2.0\",\"method\":\"tools/call\",\"params\":{\"name\":\"journal_log\",\"arguments\":"
            + "{\"job_id\":\"j\",\"tool_name\":\"t\",\"executor_identity\":\"a\"}}}";
    String withId = call.replaceFirst("\\{", "{\"id\":9007199254740993,");
    for (String body : List.of(call, "[" + call + "]", "", "{", "[".repeat(100_000))) {
      Visitor.Answer answer = acme.send("POST", "/mcp", body);
      assertThat(answer.status()).isEqualTo(400);
      assertThat(answer.body()).contains("\"code\":-32");
    }
    assertThat(acme.send("POST", "/mcp", withId, "Mcp-Name", "workflow_close").body())
        .contains("-32020");
    assertThat(acme.send("POST", "/mcp", withId, "MCP-Protocol-Version", "2099-01-01").body())
        .contains("-32022");
    assertThat(acme.send("POST", "/mcp", withId, "Origin", "https://elsewhere.example").error())
        .isEqualTo("403 origin_refused");
    assertThat(acme.send("POST", "/mcp", withId, "Origin", "null").status()).isEqualTo(403);
    assertThat(acme.tool("other", "{}").body()).contains("-32602");
    assertThat(acme.get("/mcp").header("Allow")).isEqualTo("POST");
    assertThat(acme.get("/api/jobs/j").status()).isEqualTo(404);
    assertThat(acme.send("POST", "/api/mcp", withId, "Origin", server.baseUrl().toString()).body())
        .contains("\"id\":9007199254740993", "logged");
  }

  @Test
  void serversOfOneStoreMustShareTheSecretAndTrustEachOther() throws IOException {
    acme.log("j");
    assertThatThrownBy(() -> start(builder -> builder.identity(RIVAL)))
        .hasMessageContaining("another secret");
    Visitor stranger = acmeAtAnother(builder -> builder.identity(RIVAL.key(), SERVER.secret()));
    assertThat(stranger.log("j").toolError()).isEqualTo("job_unwritable");
    assertThat(failures.remove(0)).contains("does not trust");
    Visitor successor =
        acmeAtAnother(
            builder ->
                builder.identity(RIVAL).replaceSecret().trust(Trust.of(SERVER.key().publicKey())));
    successor.log("j").receipt();
    successor.send("POST", "/api/jobs/j/close", "");
    successor.makePublic("j");
    assertThat(successor.get("/api/journal/j/verify").text("status")).isEqualTo("verified");
  }
}
