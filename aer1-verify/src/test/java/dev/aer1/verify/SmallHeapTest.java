package dev.aer1.verify;

import static dev.aer1.verify.Fixtures.TRUSTING;
import static dev.aer1.verify.Fixtures.codes;
import static dev.aer1.verify.Fixtures.header;
import static dev.aer1.verify.Fixtures.step;
import static dev.aer1.verify.Fixtures.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.model.Limits;
import dev.aer1.model.Receipt;
import dev.aer1.model.export.Entry;
import dev.aer1.model.export.MerkleVersion;
import dev.aer1.model.export.Workflow;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.testing.Programs;
import dev.aer1.verify.format.MerkleTree;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Verifies large input in a real JVM with a 128 MiB heap. */
class SmallHeapTest {
  @TempDir Path folder;

  @Test
  void linesNearTheLimitsFit() throws Exception {
    Fixtures writer = new Fixtures();
    List<Json> crowd =
        Collections.nCopies(
            Limits.RECORD_VALUES / 2 - 100, JsonReader.read("{\"name\":\"0123456789a\"}"));
    writeJob(
        writer,
        8,
        seq -> seq % 2 == 0 ? new JsonArray(crowd) : new JsonString("x".repeat(6_280_000) + "任"));
    assertAllHold();
  }

  @Test
  void aLineAtEveryLimitAtOnceFits() throws Exception {
    JsonObject.Builder members = JsonObject.builder();
    for (int i = 0; i < Limits.RECORD_VALUES - 100; i++) {
      members.put(Integer.toString(i, Character.MAX_RADIX), "x");
    }
    JsonObject crowd = members.build();
    // The crowd stands in the record, and in base64 in the payload.
    int room = Limits.RECORD_BYTES - JsonForm.RFC_8785.write(crowd).length * 7 / 3 - 4096;
    Json filling = new JsonString("任" + "x".repeat(room));
    Fixtures writer = new Fixtures();
    writer.editRecord = record -> record.with("crowd", crowd).with("filling", filling);
    writeJob(writer, 3, seq -> crowd);
    assertAllHold();
  }

  @Test
  @Tag("soak")
  void aMillionReceiptsFit() throws Exception {
    Json output = new JsonString("x".repeat(600));
    writeJob(new Fixtures(), 1_000_000, seq -> output);
    assertAllHold();
  }

  private void writeJob(Fixtures writer, int count, Function<Integer, Json> outputs)
      throws IOException {
    MerkleTree tree = new MerkleTree(MerkleVersion.SEQ_OUTPUT_V1);
    try (Writer journal = Files.newBufferedWriter(folder.resolve("journal"));
        Writer timeline = Files.newBufferedWriter(folder.resolve("timeline"));
        Writer workflow = Files.newBufferedWriter(folder.resolve("workflow"))) {
      workflow.write("{\"steps\":");
      for (int seq = 1; seq <= count; seq++) {
        writer.outputs = outputs.apply(seq);
        JsonObject line = writer.next(seq == count);
        Workflow.Step step = step(seq, line);
        tree.add(step);
        String before = seq == 1 ? "[" : ",";
        journal.write(JsonForm.RFC_8785.text(line) + "\n");
        timeline.write(before + JsonForm.RFC_8785.text(Entry.of(Receipt.of(line)).toJson()));
        workflow.write(before + JsonForm.RFC_8785.text(step.toJson()));
      }
      timeline.write("]");
      workflow.write(
          "]," + text(header(tree.root(), MerkleVersion.SEQ_OUTPUT_V1).toJson()).substring(1));
    }
  }

  private void assertAllHold() throws Exception {
    ProcessBuilder java = Programs.java(Main.class, folder.toString());
    java.command().add(1, "-Xmx128m");
    Programs.Result result = Programs.run(java);
    assertThat(result.out().lines())
        .as(result.err())
        .containsExactly("verified []", "intact [signature]", "intact [signature]");
  }

  static final class Main {
    public static void main(String[] arguments) {
      Path folder = Path.of(arguments[0]);
      for (String name : List.of("journal", "timeline", "workflow")) {
        Report report =
            TRUSTING.withStepReceipts(folder.resolve("journal")).verify(folder.resolve(name));
        System.out.println(report.verdict().word() + " " + codes(report));
      }
    }
  }
}
