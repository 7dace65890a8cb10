package dev.aer1.cli;

import static dev.aer1.cli.Desk.refusal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonReader;
import dev.aer1.cli.shell.Shell;
import dev.aer1.cli.shell.Terminal;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Tool;
import dev.aer1.model.json.JsonObject;
import dev.aer1.testing.Programs.Result;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FindTest extends OnADesk {
  private static List<JsonObject> json(String lines) {
    return lines.lines().map(line -> (JsonObject) JsonReader.read(line)).toList();
  }

  private List<String> tools(String... options) {
    String[] arguments =
        Stream.concat(Stream.of("find", "--format", "jsonl"), Stream.of(options))
            .toArray(String[]::new);
    return json(desk.ok(arguments)).stream().map(call -> call.requiredText("tool")).toList();
  }

  private void record(String job, String tool, Object inputs) throws IOException {
    try (Journal journal = desk.journal()) {
      Job open = journal.job(job);
      ReceiptingToolWrapper.of(open).call(Tool.of(tool), inputs, () -> "ok");
      open.release();
    }
  }

  @Test
  void theTableShowsEachCallAndSaysWhatCouldNotBeSearched() throws IOException {
    desk.sampleJob();
    Result result = desk.run("find", "PAID", "4711");

    assertThat(result.exitCode()).isZero();
    assertThat(result.out())
        .matches(
            "TIME \\(UTC\\) +JOB +ENTRY +TOOL +OUTCOME +INPUTS\n(\\S+ \\S+  sample  [23] +\\w+  succeeded  .*4711.*\n){2}");
    assertThat(result.err()).contains("2 calls could not be searched in full");
  }

  @Test
  void eachOptionNarrowsAndAJsonLineHasTheCall() throws IOException {
    desk.sampleJob();
    try (Journal journal = desk.journal()) {
      ReceiptingToolWrapper.of(journal.conversation("chat 42"))
          .call(Tool.of("pay"), Map.of("amount", 600), () -> "ok");
    }
    JsonObject pay =
        json(desk.ok("find", "--where", "/inputs/amount>500", "--format=jsonl")).get(0);

    assertThat(pay.requiredText("outcome")).isEqualTo("succeeded");
    assertThat(pay.object("inputs").integer("amount")).hasValue(600);
    assertThat(pay.string("outputs")).contains("ok");
    assertThat(tools("--receipt", pay.requiredText("receipt_id"))).containsExactly("pay");
    assertThat(tools("--conversation", pay.requiredText("job_id"))).containsExactly("pay");
    assertThat(tools("--conversation", "chat 42")).containsExactly("pay");
    assertThat(tools("--conversation", "sample")).hasSize(4);
    assertThat(tools("--job", "sample", "--outcome", "failed")).containsExactly("mail");
    assertThat(tools("--label", "env=test", "--badge", "logged")).containsExactly("unlock");
    assertThat(tools("--tool", "lookup", "--since", "2020-01-01", "--no-index"))
        .containsExactly("lookup");
    assertThat(tools("--limit", "1")).containsExactly("pay");
    assertThat(desk.ok("find", "--tool=pay", "--format=csv", "--column=/inputs/amount"))
        .endsWith(",600\r\n");
  }

  @Test
  void theExitCodeTellsNoMatchFromAnError() throws IOException {
    assertThat(refusal(desk.run("find", "a"), 2)).contains("no folder");
    desk.sampleJob();
    assertThat(refusal(desk.run("find", "--until", "2020-01-01"), 1)).contains("no call matches");
    assertThat(refusal(desk.run("find", "--where", "amount>5"), 2)).contains("/inputs/amount");
    assertThat(refusal(desk.run("find", "--outcome", "fine"), 2)).contains("--outcome");
    assertThat(refusal(desk.run("find", "--format=csv", "--column=amount"), 2))
        .contains("/inputs/amount");
    assertThat(refusal(desk.run("find", "--follow", "--format=csv"), 2)).contains("JSON lines");
    assertThat(refusal(desk.run("find", "--follow", "--cursor", desk.pub()), 2))
        .contains("not a follower's cursor");
    assertThat(refusal(desk.run("find", "--conversation=a", "--key", desk.path("absent.key")), 2))
        .contains("--key");

    desk.write("jobs/hurt.jsonl", "garbage\n");
    assertThat(desk.run("find", "4711"))
        .satisfies(
            result -> {
              assertThat(result.exitCode()).isZero();
              assertThat(result.err()).contains("the job hurt is damaged");
            });
    assertThat(desk.run("find", "absent").exitCode()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"table", "jsonl", "csv"})
  void recordedTextNeverSteersATerminal(String format) throws IOException {
    String steering = "\033[2J\u009b\u202e\u0007";
    record("job" + steering, "tool" + steering, Map.of(steering, steering));

    assertThat(desk.ok("find", "--format", format))
        .contains("\\u001b[2J")
        .doesNotContain("\033", "\u009b", "\u202e", "\u0007");
  }

  @Test
  void aFollowerGoesOnFromItsCursor() throws Exception {
    record("job", "first", 1);
    assertThat(follow("second")).containsExactly("first", "second");
    record("other", "third", 1);
    assertThat(follow("fourth")).containsExactly("third", "fourth");
  }

  /** Records a call once the follower has printed one, and stops it when it has saved its place. */
  private List<String> follow(String tool) throws Exception {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Path cursor = desk.folder.resolve("cursor");
    Shell shell =
        new Shell(
            InputStream.nullInputStream(),
            out,
            OutputStream.nullOutputStream(),
            desk.environment,
            () -> Terminal.NONE);
    Thread follower =
        new Thread(() -> Main.run(shell, "find", "--follow", "--cursor", cursor.toString()));
    follower.start();
    try {
      await(() -> out.size() > 0);
      record(tool, tool, 1);
      await(
          () ->
              out.toString(UTF_8).contains(tool)
                  && follower.getState() == Thread.State.TIMED_WAITING);
    } finally {
      follower.interrupt();
      follower.join();
    }
    return json(out.toString(UTF_8)).stream().map(call -> call.requiredText("tool")).toList();
  }

  private static void await(Callable<Boolean> condition) throws Exception {
    for (int tries = 0; !condition.call(); tries++) {
      assertThat(tries).isLessThan(3000);
      Thread.sleep(20);
    }
  }

  @Test
  void whatIsFoundCanBeErasedAndIsThenNotFound() throws IOException {
    record("job", "refund", Map.of("customer", "Zoë"));
    record("job", "refund", Map.of("customer", "Ann"));
    Result erased =
        desk.pipe(
            desk.ok("find", "zoë", "--format=jsonl"), "erase", "-", "--reason=asked", "--yes");
    assertThat(erased.exitCode()).as(erased.err()).isZero();

    Result again = desk.run("find", "zoë");
    assertThat(again.exitCode()).isEqualTo(1);
    assertThat(again.err()).contains("1 call could not be searched");
    assertThat(tools("ann")).containsExactly("refund");
  }

  @Test
  void theGuideToDisputesEndsInAVerifiedReport() throws Exception {
    record("case-16", "refund", Map.of("order", "ORD-4712"));
    record("case-17", "refund", Map.of("order", "ORD-4711"));
    List<String> outputs = Guide.named("dispute", desk).follow();

    assertThat(outputs.get(0)).contains("case-17").doesNotContain("case-16");
    assertThat(outputs.get(outputs.size() - 1)).containsIgnoringCase("verified").contains("ledger");
  }
}
