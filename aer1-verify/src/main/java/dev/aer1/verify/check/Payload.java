package dev.aer1.verify.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.JsonException;
import dev.aer1.canonical.JsonReader;
import dev.aer1.canonical.Sha256;
import dev.aer1.model.Members;
import dev.aer1.model.Provenance;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonObject;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/**
 * A payload whose hash holds.
 *
 * @param members its members, or none if it is no JSON object
 * @param unparsed why it is no JSON object, which only a legacy receipt may get away with
 */
public record Payload(JsonObject members, @Nullable JsonException unparsed) {
  public static Payload of(byte[] bytes, String outputHash) {
    Code.OUTPUT_HASH.require(
        Sha256.tagged(bytes).equals(outputHash),
        "output_hash does not match sha256(canonical_bytes)");
    try {
      return new Payload(JsonReader.record(bytes), null);
    } catch (JsonException e) {
      if (Findings.is(e, Code.LIMIT)) {
        throw Code.LIMIT.broken("in the payload, " + e.reason());
      }
      text(bytes);
      return new Payload(JsonObject.EMPTY, e);
    }
  }

  /** Decodes a payload, which must be UTF-8. */
  public static String text(byte[] bytes) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw Code.CANONICAL_BYTES.broken("canonical_bytes is not valid UTF-8");
    }
  }

  public static boolean isLegacyVersion(String version) {
    return version.equals("0.2") || version.equals("0.3");
  }

  /** The payload's version counts before the record's, which anyone can lower. */
  public boolean isLegacy(String recordVersion) {
    return isLegacyVersion(
        members.has(Members.RECEIPT_SCHEMA_VERSION)
            ? members.string(Members.RECEIPT_SCHEMA_VERSION).orElse("")
            : recordVersion);
  }

  JsonObject claims() {
    return members.object(Members.ISSUER_CLAIMS);
  }

  boolean hasOurProfile() {
    return claims().string(Members.PROFILE).orElse("").equals(Receipt.PROFILE);
  }

  public void requireBinds(String version, Provenance provenance) {
    if (unparsed != null) {
      throw Code.BINDING.broken(
          "the payload cannot bind receipt_schema_version: " + unparsed.reason());
    }
    Code.BINDING.require(
        members.string(Members.RECEIPT_SCHEMA_VERSION).orElse("").equals(version),
        "receipt_schema_version is not the payload's");
    Code.BINDING.require(
        claims().string(Members.PROVENANCE_CLASS).orElse("").equals(provenance.badge()),
        "provenance_class is not the payload's");
  }
}
