package dev.aer1.cli;

import static dev.aer1.cli.Desk.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.model.Outcome;
import dev.aer1.model.Provenance;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonString;
import dev.aer1.testing.Programs.Result;
import dev.aer1.verify.Identity;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.read.Call;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WritingTest extends OnADesk {
  private static final String REPORT = "{\"inputs\":{\"door\":\"4-3-2-1\"},\"outputs\":\"ok\"}";

  @Test
  void keygenWritesThreeFilesAndNeverOverwrites() throws IOException {
    String out = desk.ok("keygen", desk.path("keys/new"));
    Identity identity = Identity.read(Path.of(desk.path("keys/new.key")));

    assertThat(out).contains(identity.key().publicKey().id());
    assertThat(refusal(desk.run("keygen", desk.path("keys/new")), 2)).contains("new.key");
    assertThat(VerifyingKey.read(Path.of(desk.path("keys/new.pub"))))
        .isEqualTo(identity.key().publicKey());
  }

  @Test
  void aNamedJobStaysOpenUntilItIsClosedAndThenRefusesWrites() throws IOException {
    assertThat(log("a").out().strip()).isEqualTo(desk.calls("a").get(0).receipt().id());
    assertThat(desk.run("verify", "--trust", desk.pub(), desk.job("a")).exitCode()).isEqualTo(3);

    String rootHash = desk.ok("close", "--job", "a");

    assertThat(desk.ok("verify", "--trust", desk.pub(), desk.job("a"))).contains(rootHash);
    assertThat(desk.ok("close", "--job", "a")).isEqualTo(rootHash);
    assertThat(refusal(log("a"), 2)).contains("job a is closed", "--job");
  }

  @Test
  void aCallWithNoJobGetsAClosedJobOfItsOwn() {
    Result result = desk.pipe(REPORT, "log", "--tool", "t");
    String id = result.err().replaceFirst("(?s).*recorded as job (\\S+).*", "$1");

    assertThat(desk.ok("verify", "--trust", desk.pub(), desk.job(id))).startsWith("[verified]");
  }

  @Test
  void aReportKeepsOnlyCommitmentsUnlessAsked() throws IOException {
    log("a");
    log("a", "--keep", "all");
    log("a", "--keep", "/outputs");
    List<Call> calls = desk.calls("a");

    assertThat(calls)
        .extracting(call -> call.payload().toString().contains("4-3-2-1"))
        .containsExactly(false, true, false);
    assertThat(calls)
        .extracting(call -> call.outputs().orElseThrow())
        .containsExactly(JsonLiteral.NULL, new JsonString("ok"), new JsonString("ok"));
    assertThat(calls).allMatch(call -> call.provenance().equals(Provenance.LOGGED));
  }

  @Test
  void aReportsDetailsAreRecordedAndItsKeyMakesItSafeToRepeat() throws IOException {
    String report =
        """
        {"inputs": 1, "error": {"code": 7}, "executor": "python", "attributes": {"tokens": 3},
         "started_at": "2027-01-04T10:00:00+01:00", "duration_ms": 1.5, "idempotency_key": "k"}
        """;
    Result first = desk.pipe(report, "log", "--job", "a", "--tool", "t");

    assertThat(desk.pipe(report, "log", "--job", "a", "--tool", "t")).isEqualTo(first);
    assertThat(desk.calls("a")).hasSize(1);
    Call call = desk.calls("a").get(0);
    assertThat(call.outcome()).contains(Outcome.FAILED);
    assertThat(call.executor()).contains("python");
    assertThat(call.attributes().integer("tokens")).hasValue(3);
    assertThat(call.claimedDuration()).contains(Duration.ofNanos(1_500_000));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{",
        "[]",
        "{}",
        "{\"inputs\":1,\"is_error\":true}",
        "{\"inputs\":1,\"outcome\":\"fine\"}",
        "{\"inputs\":1,\"started_at\":\"noon\"}",
        "{\"inputs\":1,\"duration_ms\":-1}",
        "{\"inputs\":1,\"attributes\":2}"
      })
  void aBadReportIsRefusedAndWritesNothing(String report) {
    assertThat(refusal(desk.pipe(report, "log", "--job", "a", "--tool", "t"), 2))
        .contains("standard input");
    assertThat(Path.of(desk.job("a"))).doesNotExist();
  }

  @Test
  void aNamedKeyThatIsMissingIsNeverMade() {
    assertThat(refusal(log("a", "--key", desk.path("typo.key")), 2)).contains("typo.key", "keygen");
    desk.environment.put("AER1_KEY", desk.path("typo.key"));
    assertThat(refusal(log("a"), 2)).contains("typo.key");
    assertThat(Path.of(desk.path("typo.key"))).doesNotExist();
  }

  @Test
  void anotherKeysJobIsExtendedOnlyWithTrustAndClosedOnlyByItsIssuer() {
    log("a");
    desk.ok("keygen", desk.path("peer"));
    String peer = desk.path("peer.key");

    assertThat(refusal(log("a", "--key", peer), 2)).contains("--trust");
    assertThat(log("a", "--key", peer, "--trust", desk.pub()).exitCode()).isZero();
    assertThat(refusal(desk.run("close", "--job", "a", "--key", peer, "--issuer", "peer"), 2))
        .contains("acme", "--issuer");
    assertThat(refusal(desk.run("close", "--job", "b"), 2)).contains("no job b");
  }

  @Test
  void listFiltersByStateLabelAndTimeAndNamesWhatItCannotRead() throws IOException {
    desk.sampleJob();
    log("running");

    assertThat(desk.ok("list"))
        .containsPattern("sample .* closed +8  Refund order 4711\nrunning .* open +2\n");
    assertThat(desk.ok("list", "--newest", "1")).contains("running").doesNotContain("sample");
    assertThat(desk.ok("list", "--newest", "5")).containsSubsequence("running", "sample");
    assertThat(desk.ok("list", "--newest", "1", "--label", "env=test")).contains("sample");
    assertThat(refusal(desk.run("list", "--newest", "0"), 2)).contains("--newest");
    assertThat(desk.ok("list", "--open")).contains("running").doesNotContain("sample");
    assertThat(desk.ok("list", "--label", "env=test", "--since", "2020-01-01", "--json"))
        .hasLineCount(1)
        .contains("\"job_id\":\"sample\"");
    assertThat(desk.ok("list", "--until", "2020-01-01T00:00:00Z")).isEmpty();
    assertThat(refusal(desk.run("list", "--since", "01/02/2027"), 2)).contains("--since");

    desk.write("jobs/damaged.jsonl", "rubbish\n");
    Result result = desk.run("list");
    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.out()).contains("sample");
    assertThat(result.err()).contains("damaged");
  }

  private Result log(String job, String... options) {
    return desk.pipe(
        REPORT,
        Stream.concat(Stream.of("log", "--job", job, "--tool", "t"), Stream.of(options))
            .toArray(String[]::new));
  }
}
