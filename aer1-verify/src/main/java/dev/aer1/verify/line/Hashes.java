package dev.aer1.verify.line;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.Sha256;
import dev.aer1.model.FormatException;
import dev.aer1.model.Link;
import dev.aer1.model.Members;
import dev.aer1.model.Receipt;
import dev.aer1.model.ToolId;
import dev.aer1.model.export.Entry;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.check.Code;
import dev.aer1.verify.io.Base64Url;
import java.util.Arrays;

/** The hashes that bind a receipt and link it to the next. Writer and verifier share them. */
public final class Hashes {
  private static final byte[] SIGNING_PREFIX = "aer1-signature-v1\n".getBytes(US_ASCII);
  private static final int SIGNATURE_BYTES = 64;

  private Hashes() {}

  /** Returns the {@code metadata_hash} that is due for a record. */
  public static String metadataHash(JsonObject record) {
    JsonObject metadata =
        JsonObject.builder()
            .put(Members.CREATED_AT, record.requiredText(Members.CREATED_AT))
            .put(Members.ID, record.requiredText(Members.ID))
            .put(Members.OUTPUT_HASH, record.requiredText(Members.OUTPUT_HASH))
            .put(Members.PROVENANCE_CLASS, record.requiredText(Members.PROVENANCE_CLASS))
            .put(
                Members.RECEIPT_SCHEMA_VERSION, record.requiredText(Members.RECEIPT_SCHEMA_VERSION))
            .put(Members.TOOL, ToolId.of(record.object(Members.TOOL)).toJson())
            .build();
    return Sha256.tagged(JsonForm.SECTION_7_1.write(metadata));
  }

  /** Returns the hash that a receipt claims for its payload, as bare hex. */
  public static String outputDigest(Receipt receipt) {
    return receipt.outputHash().substring("sha256:".length());
  }

  /**
   * Returns the section 7 digest of a journal's line, whose payload may be withheld.
   *
   * @throws FormatException if the receipt is in no job
   */
  public static String entryDigest(Receipt receipt) {
    Link link = receipt.link().orElse(null);
    if (link == null) {
      throw Code.CHAIN.broken("the receipt is in no job");
    }
    return entryDigest(
        link.close(),
        receipt.id(),
        link.jobId(),
        outputDigest(receipt),
        link.prevDigest(),
        receipt.provenance().badge(),
        link.seq(),
        receipt.tool().name());
  }

  /** Returns the section 7 digest of a timeline's entry. */
  public static String entryDigest(Entry entry) {
    return entryDigest(
        entry.close(),
        entry.id(),
        entry.jobId(),
        Sha256.hex(entry.payload()),
        entry.prevDigest(),
        entry.provenanceClass(),
        entry.seq(),
        entry.tool());
  }

  private static String entryDigest(
      boolean close,
      String id,
      String jobId,
      String outputDigest,
      String prevDigest,
      String provenanceClass,
      long seq,
      String tool) {
    JsonObject covered =
        JsonObject.builder()
            .put(Members.CLOSE, close)
            .put(Members.ID, id)
            .put(Members.JOB_ID, jobId)
            .put(Members.OUTPUT_HASH, outputDigest)
            .put(Members.PREV_DIGEST, prevDigest)
            .put(Members.PROVENANCE_CLASS, provenanceClass)
            .put(Members.SEQ, seq)
            .put(Members.TOOL, tool)
            .build();
    return Sha256.hex(JsonForm.SECTION_7_1.write(covered));
  }

  /**
   * Returns the bytes that a record's signature covers. The record may have {@code canonical_bytes}
   * and {@code signature.value}, or lack them.
   */
  public static byte[] signingInput(JsonObject record) {
    JsonObject signed =
        record
            .without(Members.CANONICAL_BYTES)
            .with(Members.SIGNATURE, record.object(Members.SIGNATURE).without(Members.VALUE));
    byte[] json = JsonForm.RFC_8785.write(signed);
    byte[] input = Arrays.copyOf(SIGNING_PREFIX, SIGNING_PREFIX.length + json.length);
    System.arraycopy(json, 0, input, SIGNING_PREFIX.length, json.length);
    return input;
  }

  /**
   * Returns a record's raw signature.
   *
   * @throws FormatException if it is not 64 bytes in their one spelling
   */
  public static byte[] signature(JsonObject record) {
    byte[] signature =
        Base64Url.decode(
            record.object(Members.SIGNATURE).string(Members.VALUE).orElse(""), SIGNATURE_BYTES);
    if (signature == null) {
      throw Code.SIGNATURE.broken(
          "signature.value is not 64 bytes in canonical unpadded base64url");
    }
    return signature;
  }

  /** Returns what the next line holds as {@code prev_seal}. */
  public static String seal(byte[] signingInput, byte[] signature) {
    return Sha256.hex(signingInput, signature);
  }

  /** Returns what the line after a signed receipt holds as {@code prev_seal}. */
  public static String seal(Receipt receipt) {
    return seal(signingInput(receipt.toJson()), signature(receipt.toJson()));
  }
}
