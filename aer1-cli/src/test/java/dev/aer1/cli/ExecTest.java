package dev.aer1.cli;

import static dev.aer1.cli.Desk.refusal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonReader;
import dev.aer1.canonical.Sha256;
import dev.aer1.cli.write.OutputRelay;
import dev.aer1.model.Outcome;
import dev.aer1.model.json.JsonString;
import dev.aer1.testing.Programs;
import dev.aer1.testing.Programs.Result;
import dev.aer1.verify.Identity;
import dev.aer1.verify.read.Call;
import dev.aer1.verify.read.Disclosure;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ExecTest extends OnADesk {
  @Test
  void outputAndExitCodePassThroughAndAreRecorded() throws IOException {
    assertThat(sh("echo out; echo err >&2; exit 7")).isEqualTo(new Result(7, "out\n", "err\n"));

    assertThat(call().receipts()).hasSize(2);
    assertThat(call().provenance().badge()).isEqualTo("EXECUTED BY ACME");
    assertThat(call().outcome()).contains(Outcome.FAILED);
    assertThat(call().outputs())
        .contains(JsonReader.read("{\"exit_code\":7,\"stdout\":\"out\\n\",\"stderr\":\"err\\n\"}"));
  }

  @Test
  void theCommandsArgumentsAreItsOwn() throws IOException {
    String file = "@" + desk.write("arguments", "expanded");

    assertThat(
            desk.ok(
                "exec",
                "--job",
                "a",
                Programs.require("echo"),
                file,
                "--help",
                "--tool",
                "${user.name}"))
        .isEqualTo(file + " --help --tool ${user.name}\n");
    assertThat(call().tool().name()).isEqualTo("echo");
  }

  @Test
  void secretsReachTheUserButNotTheJournal() throws IOException {
    assertThat(
            desk.ok(
                "exec",
                "--job",
                "a",
                "--",
                Programs.require("echo"),
                "--password",
                "hunter2hunter2"))
        .contains("hunter2hunter2");

    assertThat(call().payload().toString()).doesNotContain("hunter2");
  }

  @Test
  void aMissingCommandIsRecordedAsFailed() throws IOException {
    assertThat(refusal(desk.run("exec", "--job", "a", "--", desk.path("absent")), 127))
        .contains("not found");

    assertThat(call().outcome()).contains(Outcome.FAILED);
    assertThat(call().error().orElseThrow().toString()).contains("not found");
    assertThat(refusal(desk.run("exec", "--job", "a", "--", desk.pub()), 126))
        .contains("cannot run");
  }

  @Test
  void aKilledCommandIsRecordedWithItsSignal() throws IOException {
    assertThat(sh("kill -9 $$").exitCode()).isEqualTo(137);

    assertThat(call().outcome()).contains(Outcome.FAILED);
    assertThat(call().error().orElseThrow().toString()).contains("signal 9");
  }

  @Test
  void aCommandWhoseStartCannotBeRecordedDoesNotRun() throws IOException {
    desk.environment.put("AER1_DIR", desk.write("a-file", ""));

    assertThat(refusal(sh("echo ran"), 125)).contains("a-file");
  }

  @Test
  void aLongOutputIsCommittedToByItsHash() throws IOException {
    String output = "0123456789".repeat(OutputRelay.KEPT_BYTES);
    assertThat(sh("cat '" + desk.write("long", output) + "'").out()).isEqualTo(output);

    Disclosure disclosure =
        Disclosure.of(
            Identity.read(Path.of(desk.path("acme.key"))).secret(),
            call().receipt(),
            "/outputs/stdout/sha256");
    assertThat(
            disclosure.matches(
                call().receipt(), new JsonString(Sha256.hex(output.getBytes(UTF_8)))))
        .isTrue();
    assertThat(call().payload().object("outputs").object("stdout").integer("size"))
        .hasValue(output.length());
  }

  @Test
  void aBackgroundProcessThatHoldsThePipeIsNotWaitedFor() {
    Result result = sh("sleep 600 & echo $!; sleep 0.2");

    ProcessHandle background = ProcessHandle.of(Long.parseLong(result.out().strip())).orElseThrow();
    assertThat(background.destroy()).isTrue();
    assertThat(result.exitCode()).isZero();
  }

  private Result sh(String script) {
    return desk.run("exec", "--job", "a", "--", Programs.require("sh"), "-c", script);
  }

  private Call call() throws IOException {
    return desk.calls("a").get(0);
  }
}
