package dev.aer1.verify;

import static dev.aer1.verify.Fixtures.TIME;
import static dev.aer1.verify.Fixtures.TRUSTING;
import static dev.aer1.verify.Fixtures.codes;
import static dev.aer1.verify.Fixtures.edit;
import static dev.aer1.verify.Fixtures.gist;
import static dev.aer1.verify.Fixtures.header;
import static dev.aer1.verify.Fixtures.id;
import static dev.aer1.verify.Fixtures.job;
import static dev.aer1.verify.Fixtures.set;
import static dev.aer1.verify.Fixtures.step;
import static dev.aer1.verify.Fixtures.text;
import static dev.aer1.verify.Fixtures.verify;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.canonical.Sha256;
import dev.aer1.model.Limits;
import dev.aer1.model.Link;
import dev.aer1.model.Receipt;
import dev.aer1.model.export.Entry;
import dev.aer1.model.export.MerkleVersion;
import dev.aer1.model.export.Workflow;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.format.MerkleTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportedFormsTest {
  private final List<JsonObject> five = job(5);
  @TempDir Path folder;

  @Test
  void aTimelineHasItsJournalsRootHashAndIsAtBestIntact() {
    List<Json> entries =
        five.stream().<Json>map(line -> Entry.of(Receipt.of(line)).toJson()).toList();
    Report report = verify(TRUSTING, new JsonArray(entries));
    assertThat(gist(report)).isEqualTo("intact signature");
    assertThat(report.job()).isEqualTo(verify(TRUSTING, five).job());
    assertThat(gist(verify(TRUSTING, new JsonArray(entries.subList(0, 4)))))
        .isEqualTo("failed close at 4");
    assertThat(gist(verify(TRUSTING, "[]"))).isEqualTo("failed empty");
    assertThat(gist(verify(TRUSTING.expecting(Expected.receipt(id(9))), new JsonArray(entries))))
        .isEqualTo("failed expected");
    assertThat(
            gist(
                verify(
                    TRUSTING,
                    entries.stream()
                        .map(Fixtures::text)
                        .collect(Collectors.joining(",\n", "[\n", "\n]")))))
        .isEqualTo("intact signature");
  }

  @Test
  void theStreamingRootIsTheLevelByLevelRootAtEverySize() {
    MerkleTree tree = new MerkleTree(MerkleVersion.RECEIPT_ID_V0);
    List<byte[]> leaves = new ArrayList<>();
    for (int size = 1; size <= 130; size++) {
      tree.add(id(size), null);
      leaves.add(Sha256.of(id(size).getBytes(UTF_8)));
      List<byte[]> level = leaves;
      while (level.size() > 1) {
        List<byte[]> parents = new ArrayList<>();
        for (int i = 0; i < level.size(); i += 2) {
          parents.add(Sha256.of(level.get(i), level.get(Math.min(i + 1, level.size() - 1))));
        }
        level = parents;
      }
      assertThat(tree.root()).isEqualTo(HexFormat.of().formatHex(level.get(0)));
    }
  }

  @Test
  void aWorkflowIsHeldToTheStepReceiptsThatAreAtHand() throws IOException {
    List<JsonObject> chosen = List.of(five.get(1), five.get(3));
    JsonObject workflow = workflow(List.of(step(1, chosen.get(0)), step(2, chosen.get(1))));
    assertThat(codes(verify(TRUSTING, workflow))).containsExactly("signature", "step_receipts");
    assertThat(codes(verify(with(five), workflow))).containsExactly("signature");
    assertThat(codes(verify(with(chosen), workflow))).containsExactly("signature");
    assertThat(codes(verify(with(chosen.subList(0, 1)), workflow)))
        .containsExactly("signature", "step_receipts");

    assertThat(verify(with(edit(chosen, 1, line -> set(line, "a", "b"))), workflow).toString())
        .startsWith("failed")
        .contains("line 1: the signature");
    JsonObject otherId = (JsonObject) JsonReader.read(text(workflow).replace(id(2), id(3)));
    assertThat(verify(TRUSTING, otherId).verdict()).isEqualTo(Verdict.INTACT);
    assertThat(verify(with(five), otherId).toString())
        .startsWith("failed")
        .contains("another tool or output hash");
  }

  @Test
  void aWorkflowLargerThanARecordStreamsWhereverItsStepsStand() {
    List<Workflow.Step> steps = new ArrayList<>();
    for (int seq = 1; seq <= 900; seq++) {
      steps.add(
          new Workflow.Step(
              seq, "a \"]}\\".repeat(1200), "ok", id(seq), Link.GENESIS, TIME, TIME, Link.GENESIS));
    }
    JsonObject workflow =
        set(set(workflow(steps), "goal", "steps"), "more/steps", new JsonArray(List.of()));
    String sorted = JsonForm.RFC_8785.text(workflow);
    String stepsFirst =
        "\uFEFF{ \"steps\" :\r\n"
            + JsonForm.RFC_8785.text(workflow.get("steps"))
            + ","
            + text(workflow.without("steps")).substring(1);
    assertThat(sorted.length()).isGreaterThan(Limits.RECORD_BYTES);
    assertThat(gist(verify(TRUSTING, sorted))).isEqualTo("intact signature");
    assertThat(gist(verify(TRUSTING, stepsFirst))).isEqualTo("intact signature");
    assertThat(gist(verify(TRUSTING, sorted.replace(id(800), id(7)))))
        .isEqualTo("failed receipt_id at 800");
    assertThat(gist(verify(TRUSTING, "{\"steps\":[]," + sorted.substring(1))))
        .isEqualTo("unreadable limit");
    assertThat(gist(verify(TRUSTING, sorted + "x"))).isEqualTo("unreadable json_syntax");
  }

  private Verifier with(List<JsonObject> receipts) throws IOException {
    return TRUSTING.withStepReceipts(
        Files.writeString(folder.resolve("steps.jsonl"), text(receipts)));
  }

  private static JsonObject workflow(List<Workflow.Step> steps) {
    MerkleTree tree = new MerkleTree(MerkleVersion.SEQ_OUTPUT_V1);
    steps.forEach(tree::add);
    return new Workflow(header(tree.root(), MerkleVersion.SEQ_OUTPUT_V1), steps).toJson();
  }
}
