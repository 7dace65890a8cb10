package dev.aer1.journal.draft;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.aer1.model.Members;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonObject;

/**
 * A signed receipt.
 *
 * @param seal what the next line will name
 * @param input the bytes that were signed
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and not handed to users.
public record SignedLine(Receipt receipt, String seal, byte[] input) {
  private static final String PAYLOAD_START = "{\"" + Members.CANONICAL_BYTES + "\":\"";
  private static final String VALUE_START = ",\"" + Members.VALUE + "\":\"";
  private static final String SIGNATURE_END = "},\"" + Members.TOOL + "\":";

  /**
   * Returns the receipt in RFC 8785 form, with an LF. The signed bytes are that form already, less
   * the payload, which sorts first, and the signature's value. Neither of them needs an escape.
   */
  public byte[] line() {
    JsonObject record = receipt.toJson();
    String signed = new String(input, ISO_8859_1);
    int valueAt = signed.indexOf(SIGNATURE_END); // Inside a string, the quote would be escaped.
    return latin1(
        PAYLOAD_START,
        record.requiredString(Members.CANONICAL_BYTES),
        "\",",
        signed.substring(signed.indexOf('{') + 1, valueAt),
        VALUE_START,
        record.object(Members.SIGNATURE).requiredString(Members.VALUE),
        "\"",
        signed.substring(valueAt),
        "\n");
  }

  @SuppressWarnings("deprecation") // It takes the low byte of each unit, with a single copy.
  private static byte[] latin1(String... parts) {
    int length = 0;
    for (String part : parts) {
      length += part.length();
    }
    byte[] bytes = new byte[length];
    int at = 0;
    for (String part : parts) {
      part.getBytes(0, part.length(), bytes, at);
      at += part.length();
    }
    return bytes;
  }
}
