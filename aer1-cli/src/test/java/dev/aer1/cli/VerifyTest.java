package dev.aer1.cli;

import static dev.aer1.cli.Desk.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonReader;
import dev.aer1.model.json.JsonObject;
import dev.aer1.testing.Programs.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyTest extends OnADesk {
  private String job;
  private String tampered;

  @BeforeEach
  void record() throws IOException {
    job = desk.sampleJob();
    tampered = desk.edited(job, text -> text.replace("\"lookup\"", "\"lockup\""));
  }

  @Test
  void aFolderStandsForItsJournalsAndManyInputsEndWithATotal() throws IOException {
    String job = Files.readString(Path.of(desk.job("sample")));
    desk.write("jobs/Cut Short.jsonl", job.substring(0, job.indexOf('\n') + 1));
    desk.write("jobs/._sample.jsonl", "what macOS adds");
    desk.write("jobs/notes.txt", "no journal");

    Result people = desk.run("verify", "--trust", desk.pub(), desk.path("jobs"));
    Result programs = desk.run("verify", "--json", "--trust", desk.pub(), desk.path("jobs"));

    assertThat(people.exitCode()).isEqualTo(3);
    assertThat(people.out())
        .containsSubsequence(
            "[intact] ",
            "Cut Short",
            "[verified] ",
            "2 inputs: 1 verified, 1 intact",
            "aer1 audit");
    assertThat(programs.out()).hasLineCount(2);
  }

  @Test
  void aFolderWithNoJournalIsUnreadable(@TempDir Path empty) {
    Result result = desk.run("verify", empty.toString());

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.out()).contains("the folder holds no *.jsonl file");
  }

  @Test
  void withoutTrustTheBestVerdictIsIntactWhateverTheEnvironment() {
    desk.environment.put("AER1_TRUST", desk.pub());
    Result result = desk.run("verify", job);

    assertThat(result.exitCode()).isEqualTo(3);
    assertThat(result.out()).startsWith("[intact]").contains("--trust").doesNotContain("signed by");
    assertThat(desk.run("verify", "--integrity-only", job).exitCode()).isZero();
    assertThat(desk.run("verify", "--integrity-only", tampered).exitCode()).isEqualTo(1);
  }

  @Test
  void theWorstVerdictIsTheExitCodeAndEachInputHasItsLine() throws IOException {
    String absent = desk.path("absent");
    Result result =
        desk.pipe(
            Files.readString(Path.of(job)),
            "verify",
            "--json",
            "--trust",
            desk.pub(),
            job,
            tampered,
            absent,
            "-");

    assertThat(result.exitCode()).isEqualTo(1);
    List<JsonObject> lines =
        result.out().lines().map(line -> (JsonObject) JsonReader.read(line)).toList();
    assertThat(lines)
        .map(line -> line.string("input").orElseThrow())
        .containsExactly(job, tampered, absent, "-");
    assertThat(lines)
        .map(line -> line.string("verdict").orElseThrow())
        .containsExactly("verified", "failed", "unreadable", "verified");
    assertThat(((JsonObject) lines.get(1).array("checks").get(0)).integer("seq")).hasValue(3);
    assertThat(desk.run("verify", job, absent).exitCode()).isEqualTo(2);
  }

  @Test
  void aStrangersKeyOrAnUnmetExpectationFails() {
    desk.ok("keygen", desk.path("other"));

    assertThat(desk.run("verify", "--trust", desk.path("other.pub"), job).exitCode()).isEqualTo(1);
    desk.ok(
        "verify",
        "--trust",
        desk.path("other.pub"),
        "--trust",
        desk.pub(),
        "--expect-tool",
        "mail",
        "--expect-outcome",
        "failed",
        job);
    assertThat(
            desk.run("verify", "--expect-tool", "mail", "--expect-outcome", "succeeded", job)
                .exitCode())
        .isEqualTo(1);
    assertThat(desk.run("verify", "--expect-job", "another", job).exitCode()).isEqualTo(1);
  }

  @Test
  void aBadTrustFileOrCommitmentIsNamed() throws IOException {
    assertThat(refusal(desk.run("verify", "--trust", desk.write("empty.pub", ""), job), 2))
        .contains("empty.pub");
    assertThat(refusal(desk.run("verify", "--trust", desk.path("acme.key"), job), 2))
        .contains("private key");
    assertThat(refusal(desk.run("verify", "--commitment", desk.write("c.json", "{}"), job), 2))
        .contains("c.json", "job_id");
  }
}
