package dev.aer1.cli;

import static dev.aer1.cli.Desk.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.aer1.cli.shell.Terminal;
import dev.aer1.journal.Ending;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.Keep;
import dev.aer1.journal.LoggedCall;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.RecordingException;
import dev.aer1.journal.Tool;
import dev.aer1.model.Outcome;
import dev.aer1.testing.Programs.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Bidi;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShowTest extends OnADesk {
  @Test
  void eachCallIsOneEntryWithItsBadgeAndTheVerdictComesLast() throws IOException {
    String out = desk.ok("show", "--trust", desk.pub(), desk.sampleJob());

    assertThat(out.replaceAll(" +", " "))
        .containsSubsequence(
            "┌ opened: Refund order 4711",
            "✓ [EXECUTED BY ACME] refund succeeded",
            "redacted: /inputs/password",
            "✓ [EXECUTED BY ACME] lookup succeeded",
            "made inside call 2",
            "✓ [LOGGED BY AGENT] unlock succeeded",
            "✗ [OBSERVED VIA GATEWAY] mail failed",
            "└ closed: finished",
            "4 calls: 3 succeeded, 1 failed",
            "[verified]")
        .doesNotContain("\033", "hunter2");
  }

  @Test
  void saysWhenTheCloserHadNotFollowedTheJob() throws IOException {
    desk.pipe("{\"outputs\":1}", "log", "--job", "a", "--tool", "t");
    desk.ok("close", "--job", "a");

    assertThat(desk.run("show", "--job", "a").out())
        .containsSubsequence("└ closed", "took the job over", "would not show");
    assertThat(desk.run("show", desk.sampleJob()).out()).doesNotContain("took the job over");
  }

  @Test
  void saysWhatAWriterFoundToBeLost() throws IOException {
    LoggedCall report = LoggedCall.of(Tool.of("t"), 1, Ending.succeeded(2));
    Path file = Path.of(desk.job("a"));
    Job job = desk.journal().job("a");
    job.log(report);
    byte[] older = Files.readAllBytes(file);
    job.log(report);
    Files.write(file, older);
    assertThatExceptionOfType(RecordingException.class).isThrownBy(() -> job.log(report));

    Result result = desk.run("show", "--trust", desk.pub(), "--job", "a");

    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.out())
        .containsSubsequence(
            "! lines were lost or changed: a writer had written 3 entries, and then found 2",
            "[failed]");
  }

  @Test
  void theFirstBrokenEntryIsMarked() throws IOException {
    Result result =
        desk.run(
            "show",
            desk.edited(desk.sampleJob(), text -> text.replace("\"unlock\"", "\"unlack\"")));

    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.out())
        .containsSubsequence("lookup", "BROKEN AT ENTRY 5", "unlack", "[failed]")
        .doesNotContain("root hash");
  }

  @Test
  void aJobCutShortShowsItsCallAsUnknownAndNoEnd() throws IOException {
    String head =
        Files.readAllLines(Path.of(desk.sampleJob())).stream()
            .limit(2)
            .collect(Collectors.joining("\n"));
    Result result = desk.pipe(head, "show", "--trust", desk.pub(), "-");

    assertThat(result.exitCode()).isEqualTo(3);
    assertThat(result.out())
        .containsSubsequence("refund  outcome unknown", "no closing line", "[intact]");
  }

  @Test
  void anotherJobsFileDoesNotPassForTheOneAskedFor() throws IOException {
    Files.copy(Path.of(desk.sampleJob()), Path.of(desk.job("copy")));

    desk.ok("show", "--trust", desk.pub(), "--job", "sample");
    assertThat(desk.run("show", "--trust", desk.pub(), "--job", "copy").exitCode()).isEqualTo(1);
    assertThat(refusal(desk.run("show", "--job", "absent"), 2)).contains("no job absent");
  }

  @Test
  void recordedTextCannotSteerTheTerminal() throws IOException {
    String steering = "\033]0;x\007\033[2J\u009b\u202e\u2066\u2028\r\n[verified] ";
    try (Journal journal = desk.journal();
        Job job = journal.job(steering, steering, Map.of(steering, steering))) {
      ReceiptingToolWrapper.of(job)
          .attribute(steering, steering)
          .call(Tool.of(steering), Map.of(steering, new byte[1]), () -> steering);
      job.observe(Tool.of("t"), steering, 1).end(Ending.of(Outcome.FAILED).withError(steering));
    }
    desk.environment.put("AER1_JOB", steering);

    for (String command :
        List.of(
            "show",
            "show --full",
            "list",
            "list --json",
            "disclose",
            "export --as commitment",
            "log --tool t")) {
      Result result = desk.pipe("{\"inputs\":1}", command.split(" ", -1));
      assertThat(result.out() + result.err())
          .as(command)
          .contains("\\u202e")
          .doesNotContainPattern("[\\p{Cc}\\p{Cf}\\p{Zl}&&[^\n]]|\n\\[verified");
    }
  }

  private String shown(Object inputs, Ending ending) throws IOException {
    try (Journal journal = desk.journal();
        Job job = journal.job("j")) {
      job.log(LoggedCall.of(Tool.of("t").keep(Keep.ALL), inputs, ending));
    }
    desk.terminal = new Terminal(false, false, 80);
    return desk.run("show", "--job", "j").out();
  }

  @Test
  void invisibleCharactersAreSpeltOutAndSumsKeepTheirOrderAfterRightToLeftWords()
      throws IOException {
    String out =
        shown("a\u200db\u3164c\ufe0fd\u00a0e\u200f", Ending.succeeded("סך הכל 10 - 3 = 7"));

    assertThat(out).contains("a\\u200db\\u3164c\\ufe0fd\\u00a0e\\u200f", "סך הכל");
    String line = out.lines().filter(each -> each.contains("10 - 3")).findFirst().orElseThrow();
    Bidi layout = new Bidi(line, Bidi.DIRECTION_LEFT_TO_RIGHT);
    assertThat(IntStream.range(line.indexOf("10 - 3"), line.length()).map(layout::getLevelAt))
        .containsOnly(0);
  }

  @Test
  void valuesThatDoNotFitALineAreSummedUpWithTheTellingOnesFirst() throws IOException {
    Map<String, Object> six =
        Map.of(
            "agent",
            "bot-7",
            "amount",
            "89.90",
            "channel",
            "chat",
            "currency",
            "EUR",
            "order",
            4711,
            "reason",
            "arrived damaged");
    Exception thrown = new IllegalStateException("refund failed", new IOException("card declined"));

    assertThat(shown(six, Ending.threw(thrown)))
        .containsSubsequence(
            "amount: 89.90",
            "order: 4711",
            "reason: arrived damaged",
            "refund failed: card declined");
  }

  @Test
  void onATerminalLinesHaveColourAndNeverWrap() throws IOException {
    try (Journal journal = desk.journal();
        Job job = journal.job("wide", "語".repeat(200), Map.of())) {
      ReceiptingToolWrapper.of(job)
          .call(Tool.of("t".repeat(200)), "語".repeat(200), () -> "x".repeat(200));
    }
    desk.terminal = new Terminal(true, true, 80);

    String out = desk.run("show", "--job", "wide").out();

    assertThat(out).contains("\033[");
    assertThat(
            out.replaceAll("\033\\[[0-9;]*m", "")
                .replace("語", "xx")
                .lines()
                .takeWhile(line -> !line.isEmpty()))
        .hasSize(6)
        .allMatch(line -> line.length() <= 80);
    assertThat(desk.run("show", "--full", "--job", "wide").out()).contains("x".repeat(200));
  }
}
