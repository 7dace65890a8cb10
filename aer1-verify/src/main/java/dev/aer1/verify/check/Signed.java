package dev.aer1.verify.check;

import dev.aer1.model.Members;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.Finding;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.io.Base64Url;
import dev.aer1.verify.line.Hashes;

/** A record's signature and the bytes that it covers: well formed, not yet checked. */
@SuppressWarnings("ArrayRecordComponent") // The arrays never leave this file.
record Signed(String keyId, byte[] input, byte[] signature, String seal) {
  private static final int KEY_ID_BYTES = 32;

  static Signed of(JsonObject record) {
    Code.SIGNATURE.require(record.has(Members.SIGNATURE), "the receipt has no signature");
    JsonObject header = record.object(Members.SIGNATURE);
    String algorithm = header.string(Members.ALG).orElse("");
    Code.SIGNATURE.require(algorithm.equals("Ed25519"), "signature.alg is not Ed25519");
    String keyId = header.string(Members.KEY_ID).orElse("");
    Code.SIGNATURE.require(
        Base64Url.decode(keyId, KEY_ID_BYTES) != null,
        "signature.key_id is not a key's thumbprint");
    requirePlainIntegers(record);
    byte[] input = Hashes.signingInput(record);
    byte[] signature = Hashes.signature(record);
    return new Signed(keyId, input, signature, Hashes.seal(input, signature));
  }

  // RFC 8785 gives 1, 1.0 and 1.00000000000000001 the same bytes, and so the same signature.
  private static void requirePlainIntegers(Json value) {
    if (value instanceof JsonObject object) {
      for (int i = 0; i < object.size(); i++) {
        requirePlainIntegers(object.value(i));
      }
    } else if (value instanceof JsonArray array) {
      for (Json item : array.items()) {
        requirePlainIntegers(item);
      }
    } else if (value instanceof JsonNumber number
        && (!number.isPlainInteger() || number.text().equals("-0"))) {
      throw Code.NUMBER.broken("a number in a signed record is not a plain integer");
    }
  }

  /** Returns roughly the memory that this holds. */
  int size() {
    return input.length + signature.length;
  }

  boolean isBy(VerifyingKey key) {
    return key.verify(input, signature);
  }

  Finding mismatch() {
    return Code.SIGNATURE.failed(
        "the signature does not match: the receipt was changed after key "
            + keyId
            + " signed it, or that key never did");
  }
}
