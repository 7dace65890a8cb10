package dev.aer1.verify;

import static dev.aer1.verify.Fixtures.TIME;
import static dev.aer1.verify.Fixtures.codes;
import static dev.aer1.verify.Fixtures.gist;
import static dev.aer1.verify.Fixtures.header;
import static dev.aer1.verify.Fixtures.id;
import static dev.aer1.verify.Fixtures.publicJson;
import static dev.aer1.verify.Fixtures.set;
import static dev.aer1.verify.Fixtures.step;
import static dev.aer1.verify.Fixtures.text;
import static dev.aer1.verify.Fixtures.verify;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.aer1.canonical.JsonReader;
import dev.aer1.canonical.Sha256;
import dev.aer1.model.Commitment;
import dev.aer1.model.FormatException;
import dev.aer1.model.Link;
import dev.aer1.model.export.MerkleVersion;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.testing.PublicData;
import dev.aer1.verify.format.MerkleTree;
import dev.aer1.verify.hosted.BundleCheck;
import dev.aer1.verify.line.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The AER-1 conformance kit 1.6.0, by Brennan Zambo. Each vector must end for its own reason. */
class CorpusTest {
  private static final Verifier KEYLESS = Verifier.keyless();
  private static final Verifier RESOLVING =
      KEYLESS.withAnchorResolver(
          anchor -> !anchor.string("log").orElseThrow().contains(".invalid/"));

  /** Our code and words for each reason that the kit words otherwise, or does not give. */
  private static final Map<String, String> REASONS =
      Map.ofEntries(
          Map.entry("base64-pad-bit", "canonical_bytes is not valid base64"),
          Map.entry("duplicate-member-name", "duplicate member name, at /output_hash"),
          Map.entry("nil-uuid", "id is the nil UUID"),
          Map.entry("payload-is-array", "the payload cannot bind receipt_schema_version"),
          Map.entry("payload-omits-issuer-claims", "provenance_class is not the payload's"),
          Map.entry("provenance-control-char", "provenance_class is not a known class"),
          Map.entry("tampered-provenance", "provenance_class is not the payload's"),
          Map.entry("version-downgrade", "receipt_schema_version is not the payload's"),
          Map.entry("anchored-bad-id-version", "not a version 4 UUID"),
          Map.entry("anchored-bad-leaf-hash", "leaf_hash is not"),
          Map.entry("anchored-bad-timestamp", "anchored_at is not"),
          Map.entry("anchored-missing-proof", "proof is not"),
          Map.entry("anchored-unresolvable-anchor", "no such record"),
          Map.entry("anchored-valid", "has the output hash"),
          Map.entry("commit-digest-mismatch", "final_entry_digest"),
          Map.entry("commit-count-mismatch", "entry_count"),
          Map.entry("commit-job-mismatch", "job_id"),
          Map.entry("commit-malformed-missing", "missing required member: final_entry_digest"),
          Map.entry("commit-malformed-types", "final_entry_digest is not 64 lowercase"),
          Map.entry("commit-not-an-object", "must be a JSON object"),
          Map.entry("x-entry-count-float", "entry_count is not written as an integer"),
          Map.entry("x-genesis-single", "not 64 zeros"),
          Map.entry("x-encoding-draft-literal", "prev_digest does not match"),
          Map.entry("v07-seq-negative-invalid", "seq is not an integer from 1"),
          Map.entry("v07-v06-chain-rejected", "missing required member: tool"),
          Map.entry("chain-reordered", "prev_digest does not match"),
          Map.entry("chain-close-wrong-type", "close is not a boolean"));

  private static final Map<String, String> CHAIN_REASONS =
      Map.of(
          "prev_digest does not match", "prev_digest does not match",
          "close:true before", "follows the closing entry",
          "close is not a boolean", "close is not a boolean",
          "breaks contiguity", "is due",
          "mixes jobs", "mixes jobs",
          "64 zero", "not 64 zeros",
          "not valid base64", "not valid base64",
          "seq is not an integer", "seq is not an integer",
          "lacks close", "lacks close");

  @TestFactory
  List<DynamicTest> all140VectorsEndAsExpectedForTheExpectedReason() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (Json item : publicJson("aer1/index.json").array("files")) {
      String path = string((JsonObject) item, "path");
      Path file = PublicData.path("vectors/aer1/" + path);
      if (!Files.exists(file)) {
        continue;
      }
      byte[] bytes = Files.readAllBytes(file);
      assertThat(Sha256.hex(bytes)).isEqualTo(string((JsonObject) item, "sha256"));
      if (path.contains("test-vectors/")) {
        tests.add(dynamicTest(path, () -> receipt(file)));
      } else {
        for (Json vector : JsonReader.record(bytes).array("vectors")) {
          tests.add(
              dynamicTest(
                  string((JsonObject) vector, "name"),
                  () -> listed(file.getFileName().toString(), (JsonObject) vector)));
        }
      }
    }
    assertThat(tests).hasSize(140);
    return tests;
  }

  private static void receipt(Path file) throws IOException {
    String name = file.getFileName().toString().replace(".json", "");
    Report report = RESOLVING.verify(file);
    if (file.getParent().endsWith("invalid")) {
      String reason =
          REASONS.containsKey(name)
              ? REASONS.get(name)
              : string(JsonReader.record(Files.readAllBytes(file)), "rejected_by");
      assertFails(report, reason);
      return;
    }
    assertThat(report.verdict()).as("%s", report).isEqualTo(Verdict.INTACT);
    boolean legacy =
        !string(JsonReader.record(Files.readAllBytes(file)), "receipt_schema_version")
            .equals("0.4");
    assertThat(codes(report).contains("legacy")).isEqualTo(legacy);
    if (file.getParent().endsWith("anchored")) {
      assertThat(report.anchor().orElseThrow().reason()).contains(REASONS.get(name));
    }
  }

  private static void listed(String file, JsonObject vector) throws IOException {
    switch (file) {
      case "anchor-vectors.json" -> anchor(vector);
      case "chain-vectors-v07.json" -> timeline(KEYLESS, vector);
      case "chain-vectors.json" -> {
        timeline(KEYLESS.withDraft06Timelines(), vector);
        assertThat(verify(KEYLESS, vector.get("timeline")).verdict()).isEqualTo(Verdict.FAILED);
      }
      case "commitment-vectors.json" -> commitment(vector);
      case "id-binding-vectors.json" -> idBinding(vector);
      case "merkle-vectors.json" -> merkle(vector);
      case "unicode-vectors.json" -> unicode(vector);
      case "workflow-merkle-seq-output-v1.json" -> workflow(vector);
      default -> throw new AssertionError(file);
    }
  }

  private static void anchor(JsonObject vector) throws IOException {
    JsonObject receipt =
        vector.has("file")
            ? publicJson("aer1/base/" + string(vector, "file"))
            : vector.object("receipt");
    Report report =
        verify(vector.get("evaluate") == JsonLiteral.TRUE ? RESOLVING : KEYLESS, receipt);
    JsonObject anchor = report.toJson().object("anchor");
    assertThat(anchor.get("outcome")).isEqualTo(vector.get("expected_anchor_outcome"));
    assertThat(anchor.get("present")).isEqualTo(vector.get("expected_present"));
    assertThat(anchor.get("evaluated")).isEqualTo(vector.get("expected_evaluated"));
    assertThat(report.verdict()).isEqualTo(Verdict.INTACT);
  }

  private static void timeline(Verifier verifier, JsonObject vector) {
    Report report = verify(verifier, vector.get("timeline"));
    if (isValid(vector)) {
      assertThat(report.verdict()).as("%s", report).isEqualTo(Verdict.INTACT);
      return;
    }
    String name = string(vector, "name");
    String reason =
        REASONS.containsKey(name)
            ? REASONS.get(name)
            : CHAIN_REASONS.get(
                CHAIN_REASONS.keySet().stream()
                    .filter(string(vector, "expected_failure")::contains)
                    .findFirst()
                    .orElseThrow());
    if (name.equals("v07-mixed-job-id")) {
      // The kit names the link that breaks after the entry; we name the entry first.
      assertFails(report, "mixes jobs");
      assertThat(report.reasons().get(1).reason()).contains(reason);
    } else {
      assertFails(report, reason);
    }
  }

  private static void commitment(JsonObject vector) {
    String reason = REASONS.get(string(vector, "name"));
    Report report;
    try {
      Commitment commitment =
          Commitment.of(JsonReader.record(text(vector.get("commitment")).getBytes(UTF_8)));
      report = verify(KEYLESS.withCommitment(commitment), vector.get("timeline"));
    } catch (FormatException e) {
      assertThat(isValid(vector)).isFalse();
      assertThat(e).hasMessageContaining(reason);
      return;
    }
    if (isValid(vector)) {
      assertThat(report.verdict()).isEqualTo(Verdict.INTACT);
      assertThat(report.checks())
          .anyMatch(
              found ->
                  found.check().equals("commitment") && found.outcome() == CheckOutcome.VERIFIED);
    } else {
      assertFails(report, reason);
    }
  }

  private static void idBinding(JsonObject vector) {
    Verifier verifier =
        KEYLESS.expecting(
            vector.string("expected_id").map(Expected::receipt).orElse(Expected.ANYTHING));
    if (vector.has("resolved_record")) {
      verifier = verifier.withResolvedRecord(vector.object("resolved_record"));
    }
    Report report = verify(verifier, vector.get("receipt"));
    assertThat(report.toJson().get("id_state")).isEqualTo(vector.get("expected_id_state"));
    assertThat(report.toJson().get("id_verdict")).isEqualTo(vector.get("expected_id_verdict"));
    assertThat(report.verdict())
        .isEqualTo(
            string(vector, "expected_verdict").equals("pass") ? Verdict.INTACT : Verdict.FAILED);
    assertThat(report.checks().stream().anyMatch(found -> found.check().equals("receipt")))
        .isEqualTo(string(vector, "expected_digest").equals("pass"));
  }

  private static void merkle(JsonObject vector) {
    boolean overIds = vector.has("receipt_ids");
    MerkleTree tree =
        new MerkleTree(overIds ? MerkleVersion.RECEIPT_ID_V0 : MerkleVersion.SEQ_OUTPUT_V1);
    List<Json> steps = new ArrayList<>();
    for (Json id : vector.array("receipt_ids")) {
      tree.add(((JsonString) id).value(), null);
      steps.add(JsonObject.builder().put("seq", steps.size() + 1L).put("receipt_id", id).build());
    }
    for (Json leaf : vector.array("leaves")) {
      tree.add("unused", string((JsonObject) leaf, "preimage").substring(2));
    }
    assertThat(tree.root())
        .isEqualTo(string(vector, "expected_root"))
        .isNotEqualTo(vector.string("must_not_equal").orElse(""));
    if (vector.has("expected_workflow_verdict")) {
      Report report = verifyWorkflow(steps, tree.root(), "receipt-id-v0");
      if (vector.has("rejected_by")) {
        assertFails(report, string(vector, "rejected_by"));
      } else {
        assertThat(report.verdict()).isEqualTo(Verdict.INTACT);
      }
    }
  }

  private static void unicode(JsonObject vector) throws IOException {
    JsonObject receipt =
        set(
            publicJson("aer1/base/test-vectors/valid/legacy-03.json"),
            "output_hash",
            "sha256:" + Syntax.bareDigest("sha256", string(vector, "sha256")));
    Report report =
        verify(KEYLESS, set(receipt, "canonical_bytes", string(vector, "payload_base64")));
    assertThat(gist(report))
        .isEqualTo(
            string(vector, "expected").equals("match") ? "intact signature" : "failed output_hash");
  }

  private static void workflow(JsonObject vector) {
    String root = string(vector, "merkle_root");
    assertThat(isValid(vector)).isTrue();
    assertThat(
            verifyWorkflow(vector.array("steps"), root, string(vector, "merkle_version")).verdict())
        .isEqualTo(Verdict.INTACT);
    if (vector.has("cross_version_evaluation")) {
      JsonObject cross = vector.object("cross_version_evaluation");
      String reason =
          string(cross, "rejected_by").startsWith("missing")
              ? "missing output_hash"
              : "merkle_root does not match";
      assertFails(
          verifyWorkflow(vector.array("steps"), root, string(cross, "merkle_version")), reason);
    }
  }

  /** The kit gives only what a root covers, so the rest of a workflow is filled in. */
  private static Report verifyWorkflow(List<Json> partial, String root, String version) {
    List<Json> steps = new ArrayList<>();
    for (Json item : partial) {
      JsonObject step = set((JsonObject) item, "receipt_hash", Link.GENESIS);
      for (String member : List.of("tool", "status", "started_at", "ended_at")) {
        step = set(step, member, TIME);
      }
      steps.add(step);
    }
    return verify(
        KEYLESS,
        set(header(root, MerkleVersion.RECEIPT_ID_V0).toJson(), "merkle_version", version)
            .with("steps", new JsonArray(steps)));
  }

  @Test
  void everyMetadataProbeFailsOnItsMetadataHash() {
    for (String probe :
        List.of(
            "created-at-moved", "id-replaced", "metadata-hash-zeroed", "tool-version-changed")) {
      assertThat(
              gist(
                  KEYLESS.verify(PublicData.path("vectors/aer1/extra/real-04-" + probe + ".json"))))
          .isEqualTo("failed metadata_hash");
    }
  }

  @Test
  void deletingTheMetadataHashDoesNotFreeTheMetadata() throws IOException {
    assertThat(
            gist(
                verify(
                    KEYLESS,
                    publicJson("aer1/base/test-vectors/valid/real-04.json")
                        .without("metadata_hash"))))
        .isEqualTo("failed metadata_hash");
  }

  @Test
  void thePreimageVectorsGiveTheirHashes() throws IOException {
    List<JsonObject> blocks = vectors("metadata-hash-vectors.json");
    blocks.addAll(vectors("metadata-hash-order-invariance-vectors.json"));
    assertThat(blocks)
        .hasSize(4)
        .allSatisfy(
            vector -> {
              String block =
                  string(
                      vector,
                      vector.has("shuffled_source") ? "shuffled_source" : "canonical_block");
              assertThat(Hashes.metadataHash((JsonObject) JsonReader.read(block)))
                  .isEqualTo(string(vector, "expected_metadata_hash"));
            });
    assertThat(vectors("steps-digest-vectors.json"))
        .hasSize(4)
        .allSatisfy(
            vector -> {
              List<String> ids =
                  vector.array("step_receipt_ids").stream()
                      .map(id -> ((JsonString) id).value())
                      .toList();
              assertThat(BundleCheck.stepsDigest(ids))
                  .isEqualTo(string(vector, "expected_steps_digest"));
            });
  }

  private static List<JsonObject> vectors(String file) throws IOException {
    JsonObject json = publicJson("aer1/extra/" + file);
    return Stream.concat(json.array("vectors").stream(), json.array("negative_controls").stream())
        .map(JsonObject.class::cast)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static void assertFails(Report report, String reason) {
    assertThat(report.verdict()).as("%s", report).isEqualTo(Verdict.FAILED);
    assertThat(report.reasons().get(0).reason()).contains(reason);
  }

  private static boolean isValid(JsonObject vector) {
    return string(vector, "expected_verdict").equals("valid");
  }

  private static String string(JsonObject object, String name) {
    return object.string(name).orElseThrow();
  }
}
