package dev.aer1.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.canonical.Sha256;
import dev.aer1.model.Link;
import dev.aer1.model.Provenance;
import dev.aer1.model.Receipt;
import dev.aer1.model.ToolId;
import dev.aer1.model.export.MerkleVersion;
import dev.aer1.model.export.Workflow;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.testing.PublicData;
import dev.aer1.verify.io.Base64Url;
import dev.aer1.verify.line.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A small writer of journals, apart from the real one, that can also write what is wrong. */
final class Fixtures {
  static final SigningKey KEY = key(1);
  static final SigningKey OTHER_KEY = key(2);
  static final Verifier TRUSTING = Verifier.trusting(KEY.publicKey());
  static final String TIME = "2027-01-04T09:30:00.123Z";

  Signer signer = KEY;
  String issuer = "Acme";
  String jobId = "job-1";
  Json outputs = new JsonString("done");
  UnaryOperator<JsonObject> editPayload = UnaryOperator.identity();
  UnaryOperator<JsonObject> editRecord = UnaryOperator.identity();
  final List<JsonObject> lines = new ArrayList<>();

  private long seq;
  private String digest = Link.GENESIS;
  private String seal = Link.GENESIS;

  static SigningKey key(int fill) {
    byte[] seed = new byte[32];
    Arrays.fill(seed, (byte) fill);
    return new SigningKey(seed);
  }

  static String id(long seq) {
    return new UUID(0x4000L, Long.MIN_VALUE + seq).toString();
  }

  /** Returns a closed job of this many lines. */
  static List<JsonObject> job(int count) {
    return new Fixtures().calls(count - 1).close();
  }

  Fixtures calls(int count) {
    for (int i = 0; i < count; i++) {
      lines.add(next(false));
    }
    return this;
  }

  List<JsonObject> close() {
    lines.add(next(true));
    return lines;
  }

  /** Returns the next line without keeping it. */
  JsonObject next(boolean close) {
    seq++;
    JsonObject line = mint(new Link(jobId, seq, digest, seal, close));
    digest = Hashes.entryDigest(Receipt.of(line));
    seal = Hashes.seal(Receipt.of(line));
    return line;
  }

  /** Returns a receipt that is in no job. */
  JsonObject loose() {
    seq++;
    return mint(null);
  }

  private JsonObject mint(Link link) {
    String badge = Provenance.executedBy(issuer).badge();
    JsonObject tool =
        new ToolId(link != null && link.close() ? "journal.close" : "search", "1", "local")
            .toJson();
    JsonObject entry = JsonObject.builder().put("call_id", id(seq)).put("kind", "result").build();
    JsonObject claims =
        JsonObject.builder()
            .put("created_at", TIME)
            .put("id", id(seq))
            .put("issuer", issuer)
            .put("profile", Receipt.PROFILE)
            .put("provenance_class", badge)
            .build();
    JsonObject payload =
        JsonObject.builder()
            .put("call", JsonObject.builder().put("outcome", "succeeded").build())
            .put("entry", entry)
            .put("inputs", seq)
            .put("issuer_claims", claims)
            .put("outputs", outputs)
            .put("receipt_schema_version", "0.4")
            .put("tool", tool)
            .build();
    byte[] bytes = JsonForm.RFC_8785.write(editPayload.apply(payload));
    JsonObject record =
        JsonObject.builder()
            .put("canonical_bytes", Base64.getEncoder().encodeToString(bytes))
            .put("created_at", TIME)
            .put("entry", entry)
            .put("id", id(seq))
            .put("output_hash", Sha256.tagged(bytes))
            .put("provenance_class", badge)
            .put("receipt_schema_version", "0.4")
            .put(
                "signature",
                JsonObject.builder()
                    .put("alg", "Ed25519")
                    .put("key_id", signer.publicKey().id())
                    .build())
            .put("tool", tool)
            .put("verification_status", "verified")
            .build();
    record = editRecord.apply(link == null ? record : record.with("chain", link.toJson()));
    record = set(record, "metadata_hash", Hashes.metadataHash(record));
    return withSignature(record, signer.sign(Hashes.signingInput(record)));
  }

  static JsonObject withSignature(JsonObject record, byte[] signature) {
    return set(record, "signature/value", Base64Url.encode(signature));
  }

  /** Names one key and signs with another, as someone must who lacks the first. */
  static Signer posingAs(VerifyingKey named) {
    return new Signer() {
      @Override
      public VerifyingKey publicKey() {
        return named;
      }

      @Override
      public byte[] sign(byte[] message) {
        return OTHER_KEY.sign(message);
      }
    };
  }

  static JsonObject set(JsonObject object, String path, String value) {
    return set(object, path, new JsonString(value));
  }

  static JsonObject set(JsonObject object, String path, Json value) {
    String[] parts = path.split("/", 2);
    return object.with(
        parts[0], parts.length == 1 ? value : set(object.object(parts[0]), parts[1], value));
  }

  static List<JsonObject> edit(List<JsonObject> lines, int seq, UnaryOperator<JsonObject> change) {
    List<JsonObject> copy = new ArrayList<>(lines);
    copy.set(seq - 1, change.apply(copy.get(seq - 1)));
    return copy;
  }

  static String text(List<JsonObject> lines) {
    return lines.stream().map(line -> text(line) + "\n").collect(Collectors.joining());
  }

  static String text(Json value) {
    // A number keeps its spelling, which the canonical forms would change.
    return JsonForm.pretty(value).replaceAll("\n *", "").replace("\": ", "\":");
  }

  static Report verify(Verifier verifier, List<JsonObject> lines) {
    return verify(verifier, text(lines));
  }

  static Report verify(Verifier verifier, Json value) {
    return verify(verifier, JsonForm.pretty(value));
  }

  static Report verify(Verifier verifier, String text) {
    return verifier.verify(text.getBytes(UTF_8));
  }

  /** Returns the verdict, then the code and any position of the first reason for it. */
  static String gist(Report report) {
    return report.verdict().word()
        + report.reasons().stream()
            .findFirst()
            .map(first -> " " + first.check() + (first.seq() > 0 ? " at " + first.seq() : ""))
            .orElse("");
  }

  static List<String> codes(Report report) {
    return report.reasons().stream().map(Finding::check).toList();
  }

  static JsonObject publicJson(String path) throws IOException {
    return JsonReader.record(Files.readAllBytes(PublicData.path("vectors/" + path)));
  }

  static Workflow.Step step(long seq, JsonObject line) {
    Receipt receipt = Receipt.of(line);
    String digest = Hashes.outputDigest(receipt);
    return new Workflow.Step(
        seq, receipt.tool().name(), "succeeded", receipt.id(), digest, TIME, TIME, digest);
  }

  static Workflow.Header header(String root, MerkleVersion version) {
    return new Workflow.Header(
        id(-1),
        id(-2),
        "job-1",
        "a goal",
        "completed",
        root,
        version,
        Link.GENESIS,
        "https://example.com/w");
  }
}
