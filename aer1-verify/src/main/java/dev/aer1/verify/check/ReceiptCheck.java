package dev.aer1.verify.check;

import dev.aer1.canonical.JsonException;
import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.canonical.Sha256;
import dev.aer1.model.FormatException;
import dev.aer1.model.Link;
import dev.aer1.model.Members;
import dev.aer1.model.Provenance;
import dev.aer1.model.Receipt;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.payload.EntryKind;
import dev.aer1.verify.CheckOutcome;
import dev.aer1.verify.Finding;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.check.Options.Mode;
import dev.aer1.verify.check.Query.Facts;
import dev.aer1.verify.hosted.HostedRecords;
import dev.aer1.verify.io.LineReader;
import dev.aer1.verify.line.Hashes;
import dev.aer1.verify.line.LineIssuer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Every rule that one record can break on its own. Pure functions. */
public final class ReceiptCheck {
  public static final Finding UNSIGNED =
      Code.SIGNATURE.finding(
          CheckOutcome.ABSENT,
          Verdict.INTACT,
          "there is no signature, so anyone could have made this");
  public static final Finding LEGACY =
      Code.LEGACY.notChecked(
          "a legacy receipt: its payload does not bind its id, time, tool or class");
  static final Finding WITHHELD = Code.WITHHELD.notChecked("the payload is withheld");
  private static final Finding INPUT_HASH =
      Code.INPUT_HASH.notChecked("input_hash has an unknown layout, or the payload has no inputs");
  private static final Finding RESUMED =
      Code.HELD_FROM_START.finding(
          CheckOutcome.NOT_CHECKED,
          Verdict.VERIFIED,
          "a writer took this job over before closing it, so lines cut off its end before"
              + " then would show only in the ledger, an anchor or a copy");

  private ReceiptCheck() {}

  /** Returns the first rule that a record breaks, or null. With keys, its signature must hold. */
  public static @Nullable Finding fault(JsonObject record, Map<String, TrustedKey> keys) {
    CheckedRecord checked = check(Options.trusting(keys), record, 0);
    if (checked.fault() != null || keys.isEmpty()) {
      return checked.fault();
    }
    Signed signed = Objects.requireNonNull(checked.signed());
    return signed.isBy(TrustedKey.require(keys, signed.keyId()).key()) ? null : signed.mismatch();
  }

  static CheckedRecord check(Options options, LineReader.Line line) {
    try {
      return check(options, JsonReader.record(line.bytes()), line.number());
    } catch (JsonException e) {
      return CheckedRecord.unparsable(line.number(), e, line.isTorn(e));
    }
  }

  /** Checks all but the arithmetic of the signature, which {@link SignatureRun} does for many. */
  static CheckedRecord check(Options options, JsonObject record, long line) {
    boolean chained = Shape.isChained(record);
    Link link = null;
    String digest = null;
    LineIssuer issuer = LineIssuer.UNKNOWN;
    Signed signed = null;
    boolean loss = false;
    CheckedRecord.Judgement judgement;
    try {
      // Other producers may use the name "signature" for something else.
      boolean ours = chained || record.object(Members.SIGNATURE).has(Members.KEY_ID);
      Receipt receipt = Receipt.of(ours ? record : HostedRecords.normalize(record));
      issuer = new LineIssuer(null, receipt.provenance());
      link = receipt.link().orElse(null);
      digest = link == null ? null : Hashes.entryDigest(receipt);

      Payload payload = readPayload(receipt);
      ours |= payload != null && payload.hasOurProfile();
      List<Finding> remarks =
          new ArrayList<>(
              payload == null ? List.of(WITHHELD) : checkPayload(receipt, payload, ours));
      if (payload != null) {
        issuer =
            ours ? new LineIssuer(checkProfile(receipt, payload), receipt.provenance()) : issuer;
        Code.REFERENCE_PRODUCER.require(
            !options.has(Mode.REFERENCE_PRODUCER) || payload.members().has(Members.INPUTS),
            "the payload is not an object with inputs");
      }
      boolean own =
          record
              .object(Members.ENTRY)
              .string(Members.KIND)
              .orElse("")
              .equals(EntryKind.JOURNAL.word());
      loss = own && receipt.tool().name().equals(Members.JOURNAL_LOSS);
      checkMetadata(receipt.toJson(), remarks.contains(LEGACY));

      Code.CHAIN.require(!ours || chained || !record.has(Members.CHAIN), "chain is not an object");
      if (options.keys().isEmpty() && !(ours && record.has(Members.SIGNATURE))) {
        remarks.add(0, UNSIGNED);
      } else {
        signed = Signed.of(record);
        if (!options.keys().isEmpty()) {
          TrustedKey.require(options.keys(), signed.keyId())
              .requireIssuer(issuer.claimed(), receipt.provenance());
        }
      }
      judgement = sound(options.query(), receipt, payload, own, remarks);
    } catch (FormatException e) {
      judgement = new CheckedRecord.Faulty(Findings.of(e));
    }
    return new CheckedRecord(line, chained, link, digest, issuer, signed, loss, false, judgement);
  }

  private static CheckedRecord.Sound sound(
      Query query, Receipt receipt, @Nullable Payload payload, boolean own, List<Finding> remarks) {
    JsonObject members = payload == null ? null : payload.members();
    boolean resumed =
        own
            && members != null
            && members.object(Members.OUTPUTS).get(Members.HELD_FROM_START) == JsonLiteral.FALSE;
    String tool = receipt.tool().name();
    String output = Hashes.outputDigest(receipt);
    return new CheckedRecord.Sound(
        remarks,
        resumed ? List.of(RESUMED) : List.of(),
        new Facts(receipt.id(), tool, output, receipt.createdAt(), null),
        query.compare(new Facts(receipt.id(), tool, output, receipt.createdAt(), members)),
        own);
  }

  /** Returns the payload, whose hash holds, or null if it is withheld. */
  private static @Nullable Payload readPayload(Receipt receipt) {
    String status = receipt.toJson().requiredText(Members.VERIFICATION_STATUS);
    Code.VERIFICATION_STATUS.require(
        status.equals("verified") || status.equals("commitment_matches"),
        "verification_status is not verified");
    byte[] bytes = receipt.payload().orElse(null);
    Code.CANONICAL_BYTES.require(
        bytes != null || receipt.toJson().has(Members.SIGNATURE),
        "missing required member: canonical_bytes");
    return bytes == null ? null : Payload.of(bytes, receipt.outputHash());
  }

  /** Returns what the payload leaves unshown. */
  private static List<Finding> checkPayload(Receipt receipt, Payload payload, boolean ours) {
    List<Finding> remarks = new ArrayList<>();
    if (!ours && payload.isLegacy(receipt.schemaVersion())) {
      remarks.add(LEGACY);
    } else {
      payload.requireBinds(receipt.schemaVersion(), receipt.provenance());
    }
    if (receipt.toJson().has(Members.INPUT_HASH)
        && !checkInputHash(receipt.toJson(), payload.members())) {
      remarks.add(INPUT_HASH);
    }
    return remarks;
  }

  /** Tells whether the hash could be recomputed. */
  private static boolean checkInputHash(JsonObject record, JsonObject payload) {
    String claimed =
        Syntax.requireHash(Members.INPUT_HASH, record.requiredText(Members.INPUT_HASH));
    Json inputs = payload.get(Members.INPUTS);
    boolean jcs = record.string(Members.INPUT_HASH_LAYOUT).orElse("").equals("rfc8785-jcs-utf8-v1");
    if (inputs == null || (record.has(Members.INPUT_HASH_LAYOUT) && !jcs)) {
      return false;
    }
    byte[] bytes = (jcs ? JsonForm.RFC_8785 : JsonForm.SECTION_7_1).write(inputs);
    Code.INPUT_HASH.require(
        Sha256.tagged(bytes).equals(claimed),
        "input_hash does not match sha256(canonical JSON of the recorded inputs)");
    return true;
  }

  /** Returns the issuer. */
  private static String checkProfile(Receipt receipt, Payload payload) {
    Code.PROFILE.require(
        payload.hasOurProfile(),
        "the payload of a signed or chained receipt does not name the profile " + Receipt.PROFILE);
    JsonObject record = receipt.toJson();
    JsonObject claims = payload.claims();
    Code.BINDING.require(agree(claims, record, Members.ID), "id is not the payload's");
    Code.BINDING.require(
        agree(claims, record, Members.CREATED_AT), "created_at is not the payload's");
    Code.BINDING.require(
        agree(payload.members(), record, Members.TOOL), "tool is not the payload's");
    if (record.has(Members.ENTRY)) {
      // Otherwise a copy with its payloads withheld would tell another story than the original.
      JsonObject inner = payload.members().object(Members.ENTRY);
      JsonObject outer = record.object(Members.ENTRY);
      Code.BINDING.require(
          agree(inner, outer, Members.KIND) && agree(inner, outer, Members.CALL_ID),
          "entry is not the payload's");
    }
    String issuer = Syntax.requireIssuer(claims.requiredText(Members.ISSUER));
    Code.ISSUER.require(
        !(receipt.provenance() instanceof Provenance.Executed badge)
            || badge.name().equalsIgnoreCase(issuer),
        "provenance_class names another issuer than the payload does");
    return issuer;
  }

  private static boolean agree(JsonObject one, JsonObject other, String member) {
    return Objects.equals(one.get(member), other.get(member));
  }

  private static void checkMetadata(JsonObject record, boolean legacy) {
    if (!legacy || record.has(Members.METADATA_HASH)) {
      Code.METADATA_HASH.require(
          record.requiredText(Members.METADATA_HASH).equals(Hashes.metadataHash(record)),
          "metadata_hash does not match the id, time, tool, class and output hash");
    }
  }
}
