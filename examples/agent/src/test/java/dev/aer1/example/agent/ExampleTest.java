package dev.aer1.example.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonObject;
import dev.aer1.server.pages.ReportFile;
import dev.aer1.testing.Programs;
import dev.aer1.testing.Project;
import dev.aer1.testing.PublicData;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExampleTest {
  @TempDir static Path folder;
  private static Path journal;
  private static String output;

  @BeforeAll
  static void runTheExample() throws Exception {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    journal = Main.run(Project.root(), folder, new PrintStream(out, true, UTF_8));
    output = out.toString(UTF_8);
  }

  @Test
  void printsTheTimelineAndEachVerdict() throws Exception {
    assertThat(output)
        .containsSubsequence("search", "run", "read_file", "failed", "write_report", "[REDACTED]")
        .containsSubsequence("public key:", "verified", "changed:", "failed", "4", "output_hash")
        .containsSubsequence("kept:", "verified: 1 job;", "deleted:", "failed: 0 jobs, 1 missing;");
    assertThat(Files.readString(folder.resolve("findings.md"))).contains("JobAppender.java");
  }

  @Test
  void writesAReportThatHoldsTheJournalAndTheKey() throws Exception {
    try (InputStream html = Files.newInputStream(folder.resolve("report.html"))) {
      ReportFile report = ReportFile.read(html);

      assertThat(report.journal()).hasBinaryContent(Files.readAllBytes(journal));
      assertThat(output).contains(report.keys().get(0).id());
    }
  }

  @Test
  void keepsTheSecretOutOfTheJournal() throws Exception {
    assertThat(receipts())
        .map(receipt -> new String(receipt.payload().orElseThrow(), UTF_8))
        .hasSize(9)
        .noneMatch(payload -> payload.contains(Agent.SECRET));
  }

  @Test
  void writesLinesAndPayloadsThatFitTheSchemas() throws Exception {
    Schema line = schema("line.schema.json");
    Schema payload = schema("payload.schema.json");
    for (Receipt receipt : receipts()) {
      assertThat(line.validate(JsonForm.RFC_8785.text(receipt.toJson()), InputFormat.JSON))
          .isEmpty();
      assertThat(
              payload.validate(
                  new String(receipt.payload().orElseThrow(), UTF_8), InputFormat.JSON))
          .isEmpty();
      assertThat(
              line.validate(
                  JsonForm.RFC_8785.text(receipt.toJson().without("signature")), InputFormat.JSON))
          .isNotEmpty();
    }
  }

  @Test
  void writesAJournalThatAnIndependentCheckerAccepts() throws Exception {
    String checker = PublicData.path("tools/crosscheck.mjs").toString();
    String key = folder.resolve("demo.pub").toString();
    Programs.Result result =
        Programs.run(
            new ProcessBuilder(Programs.require("node"), checker, key, journal.toString()));

    assertThat(result.out()).contains("9 receipts hold");
    assertThat(result.exitCode()).isZero();
  }

  private static Schema schema(String name) throws IOException {
    return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
        .getSchema(Files.readString(Project.root().resolve("spec").resolve(name)));
  }

  private static List<Receipt> receipts() throws IOException {
    return Files.readAllLines(journal).stream()
        .map(line -> Receipt.of((JsonObject) JsonReader.read(line)))
        .toList();
  }
}
