package dev.aer1.cli;

import static dev.aer1.cli.Desk.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonReader;
import dev.aer1.model.export.Workflow;
import dev.aer1.testing.Programs.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportTest extends OnADesk {
  private static final String WORKFLOW = "workflow --verify-url https://receipts.example/sample";
  private String job;

  @BeforeEach
  void record() throws IOException {
    job = desk.sampleJob();
  }

  @Test
  void theTimelineAndTheJournalBothMatchTheCommitment() throws IOException {
    String commitment = exported("commitment");

    desk.ok("verify", "--trust", desk.pub(), "--commitment", commitment, job);
    assertThat(
            desk.ok("verify", "--integrity-only", "--commitment", commitment, exported("timeline")))
        .contains("8 entries", "commitment");
    assertThat(desk.run("verify", "--commitment", commitment, open()).exitCode()).isEqualTo(1);
  }

  @Test
  void theWorkflowHasAStepForEachCallAndAgreesWithTheJournal() throws IOException {
    String file = exported(WORKFLOW);
    Workflow workflow = Workflow.of(JsonReader.record(Files.readAllBytes(Path.of(file))));

    assertThat(workflow.steps())
        .map(step -> step.tool() + " " + step.status())
        .containsExactly("refund succeeded", "lookup succeeded", "unlock succeeded", "mail failed");
    assertThat(workflow.header().goal()).isEqualTo("Refund order 4711");
    assertThat(desk.ok("verify", "--integrity-only", "--steps", job, file))
        .contains("every step has");
  }

  @Test
  void oneReceiptVerifiesAloneOnlyWhenAskedTo() throws IOException {
    String file = exported("receipt --entry 4");

    assertThat(Path.of(file)).hasContent(Files.readAllLines(Path.of(job)).get(3));
    assertThat(exported("receipt --entry " + desk.calls("sample").get(0).receipt().id()))
        .satisfies(byId -> assertThat(Path.of(byId)).hasSameBinaryContentAs(Path.of(file)));
    desk.ok("verify", "--trust", desk.pub(), "--receipt", file);
    assertThat(desk.run("verify", "--trust", desk.pub(), file).exitCode()).isEqualTo(3);
  }

  @Test
  void aWithheldCopyKeepsItsRootHashAndItsCallsButNoContent() throws IOException {
    String file = exported("withheld");
    Result shown =
        desk.run("show", "--trust", desk.pub(), "--commitment", exported("commitment"), file);

    assertThat(Path.of(file)).content().doesNotContain("canonical_bytes");
    assertThat(shown.exitCode()).isEqualTo(3);
    assertThat(shown.out()).contains("refund  payload withheld", "4 calls\n", "signed by");
    assertThat(refusal(export("timeline", file), 2)).contains("withholds");
    assertThat(refusal(export(WORKFLOW, file), 2)).contains("withholds");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\r\n", "\r", "\n\n", " "})
  void everyLayoutThatTheVerifierAcceptsExportsTheSame(String separator) throws IOException {
    String saved = desk.edited(job, text -> "\uFEFF" + text.replace("\n", separator));

    assertThat(export("withheld", saved)).isEqualTo(export("withheld", job));
  }

  @ParameterizedTest
  @ValueSource(strings = {"timeline", "commitment", WORKFLOW, "receipt --entry 1", "withheld"})
  void aJournalThatFailsIsNotExported(String shape) throws IOException {
    String tampered = desk.edited(job, text -> text.replace("\"mail\"", "\"nail\""));

    assertThat(refusal(export(shape, tampered), 1)).contains("not exported", "line 6");
  }

  @Test
  void whatCouldNotPassTheVerifierIsRefusedBeforeAnyOutput() throws IOException {
    for (String shape : List.of("timeline", "commitment", WORKFLOW)) {
      assertThat(refusal(export(shape, open()), 2)).contains("close it first");
    }
    assertThat(refusal(export("workflow --verify-url nowhere", job), 2)).contains("http");
    assertThat(refusal(export("receipt --entry 99", job), 2)).contains("no entry 99");
    assertThat(refusal(export("timeline --entry 2", job), 2)).contains("only for --as receipt");
    assertThat(refusal(export("withheld", exported("timeline")), 2)).contains("only a journal");
  }

  @Test
  void anOutputFileIsWholeOrAbsentAndNeverOverwrites() throws IOException {
    Path out = Files.createDirectory(desk.folder.resolve("out"));
    String file = out.resolve("timeline.json").toString();

    refusal(desk.run("export", "--as", "timeline", "-o", file, open()), 2);
    assertThat(out).isEmptyDirectory();
    desk.ok("export", "--as", "timeline", "-o", file, job);
    assertThat(Path.of(file)).hasContent(export("timeline", job).out());
    assertThat(refusal(desk.run("export", "--as", "withheld", "-o", job, job), 2))
        .contains("never overwritten");
  }

  private String open() throws IOException {
    return desk.write(
        "open.jsonl", String.join("\n", Files.readAllLines(Path.of(job)).subList(0, 7)));
  }

  private String exported(String shape) throws IOException {
    Result result = export(shape, job);
    assertThat(result.exitCode()).as(result.err()).isZero();
    return desk.write(UUID.randomUUID() + ".json", result.out());
  }

  private Result export(String shape, String file) {
    return desk.run(
        Stream.concat(
                Stream.of(("export --as " + shape).split(" ", -1)),
                Stream.of("--trust", desk.pub(), file))
            .toArray(String[]::new));
  }
}
