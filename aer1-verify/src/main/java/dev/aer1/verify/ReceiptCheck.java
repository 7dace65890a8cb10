package dev.aer1.verify;

import static dev.aer1.verify.Rules.require;

import dev.aer1.canonical.JsonException;
import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.canonical.Sha256;
import dev.aer1.model.EntryKind;
import dev.aer1.model.FormatException;
import dev.aer1.model.Provenance;
import dev.aer1.model.Receipt;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.internal.Hashes;
import dev.aer1.verify.internal.Lines;
import java.util.Objects;

/**
 * Applies every rule that one record can break on its own, except the arithmetic of its signature.
 * Thread-safe.
 */
final class ReceiptCheck {
  private final Settings settings;

  ReceiptCheck(Settings settings) {
    this.settings = settings;
  }

  Examined examine(Lines.Line line) {
    try {
      return examine(JsonReader.record(line.bytes()), line.number());
    } catch (JsonException e) {
      Examined result = new Examined(line.number());
      result.fault = e;
      result.torn = line.isTorn(e);
      return result;
    }
  }

  Examined examine(JsonObject record, long line) {
    Examined result = new Examined(line);
    result.chained = Shape.isChained(record);
    try {
      check(record, result);
    } catch (FormatException e) {
      result.fault = e;
    }
    return result;
  }

  private void check(JsonObject record, Examined result) {
    // Other producers may use the name "signature" for something else.
    boolean ours = result.chained || record.object("signature").has("key_id");
    if (!ours && Hosted.lacksPayload(record)) {
      require(Shape.of(record) == Report.Kind.RECEIPT, "unknown_record", "this is not a receipt");
      throw new FormatException(
          Findings.NO_PAYLOAD,
          "the record comes without its canonical_bytes, so nothing can be recomputed");
    }
    Receipt receipt = Receipt.of(ours ? record : Hosted.normalize(record));
    result.badge = receipt.provenance();
    result.link = receipt.link().orElse(null);
    if (result.link != null) {
      result.digest = Hashes.entryDigest(receipt);
    }
    String status = Syntax.text(receipt.toJson(), "verification_status");
    require(
        status.equals("verified") || status.equals("commitment_matches"),
        "verification_status",
        "verification_status is not verified");

    byte[] bytes = receipt.payload().orElse(null);
    Payload payload = bytes == null ? null : Payload.of(bytes, receipt.outputHash());
    ours |= payload != null && payload.hasOurProfile();
    if (payload == null) {
      require(
          record.has("signature"), "canonical_bytes", "missing required member: canonical_bytes");
      result.gaps.add(Gap.WITHHELD);
    } else {
      checkPayload(receipt, payload, ours, result);
    }
    if (record.object("entry").string("kind").orElse("").equals(EntryKind.JOURNAL.word())) {
      result.tellsOfLoss = receipt.tool().name().equals("journal.loss");
      result.resumed =
          payload != null
              && payload.members().object("outputs").get("held_from_start") == JsonLiteral.FALSE;
    }
    checkMetadata(receipt.toJson(), result.gaps.contains(Gap.LEGACY));
    checkSigner(record, receipt, ours, result);

    String digest = Hashes.outputDigest(receipt);
    result.facts = new Expected.Facts(receipt.id(), receipt.tool().name(), digest, null, null);
    result.match =
        settings.expected.compare(
            new Expected.Facts(
                receipt.id(),
                receipt.tool().name(),
                digest,
                receipt.createdAt(),
                payload == null ? null : payload.members()));
  }

  private void checkPayload(Receipt receipt, Payload payload, boolean ours, Examined result) {
    if (!ours && payload.isLegacy(receipt.schemaVersion())) {
      result.gaps.add(Gap.LEGACY);
    } else {
      payload.requireBinds(receipt.schemaVersion(), receipt.provenance());
    }
    if (receipt.toJson().has("input_hash")
        && !checkInputHash(receipt.toJson(), payload.members())) {
      result.gaps.add(Gap.INPUT_HASH);
    }
    if (ours) {
      result.issuer = checkProfile(receipt, payload);
    }
    require(
        !settings.referenceProducer || payload.members().has("inputs"),
        "reference_producer",
        "the payload is not an object with inputs");
  }

  /** Tells whether the hash could be recomputed. */
  private static boolean checkInputHash(JsonObject record, JsonObject payload) {
    String claimed = Syntax.requireHash("input_hash", Syntax.text(record, "input_hash"));
    Json inputs = payload.get("inputs");
    boolean jcs = record.string("input_hash_layout").orElse("").equals("rfc8785-jcs-utf8-v1");
    if (inputs == null || (record.has("input_hash_layout") && !jcs)) {
      return false;
    }
    byte[] bytes = (jcs ? JsonForm.RFC_8785 : JsonForm.SECTION_7_1).write(inputs);
    require(
        Sha256.tagged(bytes).equals(claimed),
        "input_hash",
        "input_hash does not match sha256(canonical JSON of the recorded inputs)");
    return true;
  }

  /** Returns the issuer. */
  private static String checkProfile(Receipt receipt, Payload payload) {
    require(
        payload.hasOurProfile(),
        "profile",
        "the payload of a signed or chained receipt does not name the profile " + Receipt.PROFILE);
    JsonObject record = receipt.toJson();
    JsonObject claims = payload.claims();
    require(agree(claims, record, "id"), "binding", "id is not the payload's");
    require(agree(claims, record, "created_at"), "binding", "created_at is not the payload's");
    require(agree(payload.members(), record, "tool"), "binding", "tool is not the payload's");
    if (record.has("entry")) {
      // Otherwise a copy with its payloads withheld would tell another story than the original.
      JsonObject inner = payload.members().object("entry");
      JsonObject outer = record.object("entry");
      require(
          agree(inner, outer, "kind") && agree(inner, outer, "call_id"),
          "binding",
          "entry is not the payload's");
    }
    String issuer = Syntax.requireIssuer(Syntax.text(claims, "issuer"));
    require(
        !(receipt.provenance() instanceof Provenance.Executed badge)
            || badge.name().equalsIgnoreCase(issuer),
        "issuer",
        "provenance_class names another issuer than the payload does");
    return issuer;
  }

  private static boolean agree(JsonObject one, JsonObject other, String member) {
    return Objects.equals(one.get(member), other.get(member));
  }

  private static void checkMetadata(JsonObject record, boolean legacy) {
    if (!legacy || record.has("metadata_hash")) {
      require(
          Syntax.text(record, "metadata_hash").equals(Hashes.metadataHash(record)),
          "metadata_hash",
          "metadata_hash does not match the id, time, tool, class and output hash");
    }
  }

  private void checkSigner(JsonObject record, Receipt receipt, boolean ours, Examined result) {
    Trust trust = settings.trust;
    require(!ours || result.chained || !record.has("chain"), "chain", "chain is not an object");
    if (trust == null && !(ours && record.has("signature"))) {
      result.gaps.add(Gap.UNSIGNED);
      return;
    }
    Signed signed = Signed.of(record);
    result.signed = signed;
    result.seal = signed.seal();
    if (trust != null) {
      trust.require(signed.keyId());
      trust.requireIssuer(signed.keyId(), result.issuer, receipt.provenance());
    }
  }
}
