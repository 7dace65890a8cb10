package dev.aer1.verify.hosted;

import dev.aer1.model.Members;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.verify.Report.Kind;
import dev.aer1.verify.check.Code;
import dev.aer1.verify.check.Findings;
import dev.aer1.verify.check.Payload;
import dev.aer1.verify.check.Shape;
import java.util.Objects;

/** The ways in which the hosted service's records differ from the draft's. */
public final class HostedRecords {
  public static final String BUNDLE_KIND = "zambo_handover";

  private static final String BASE64 = "canonical_bytes_base64";

  private HostedRecords() {}

  /** Checks what a server's answer says beside the receipt in it. */
  public static Findings checkAnswer(JsonObject answer, JsonObject receipt) {
    return !answer.has(Members.ID)
            || Objects.equals(answer.get(Members.ID), receipt.get(Members.ID))
        ? Findings.NONE
        : Findings.NONE.plus(Code.ID.failed("the answer's id is not the id of the receipt in it"));
  }

  /** Tells whether the service left a record's payload out. */
  static boolean lacksPayload(JsonObject record) {
    Json bytes = record.get(Members.CANONICAL_BYTES);
    boolean declared = record.get("canonical_bytes_withheld_for_privacy") == JsonLiteral.TRUE;
    return !record.has(BASE64)
        && (bytes == null
            || bytes == JsonLiteral.NULL
            || (declared && bytes.equals(new JsonString(""))));
  }

  /**
   * Returns a record in the production shape as the draft would have it, and any other as it is.
   */
  public static JsonObject normalize(JsonObject record) {
    if (lacksPayload(record)) {
      Code.UNKNOWN_RECORD.require(Shape.of(record) == Kind.RECEIPT, "this is not a receipt");
      throw Code.NO_PAYLOAD.broken(
          "the record comes without its canonical_bytes, so nothing can be recomputed");
    }
    boolean production =
        !record.has(Members.CREATED_AT)
            && record.has("timestamp")
            && record.get(Members.TOOL) instanceof JsonString
            && (record.has(BASE64)
                || Payload.isLegacyVersion(record.requiredText(Members.RECEIPT_SCHEMA_VERSION)));
    if (!production) {
      return record;
    }
    JsonObject tool = record.object("tool_context");
    Code.TOOL.require(
        tool.string(Members.NAME).equals(record.string(Members.TOOL)),
        "tool is not the name in tool_context");
    record.requiredText(Members.VERIFICATION_STATUS);
    return record
        .with(Members.CREATED_AT, new JsonString(record.requiredText("timestamp")))
        .with(Members.TOOL, tool)
        .with(Members.VERIFICATION_STATUS, new JsonString("verified"))
        .with(Members.CANONICAL_BYTES, new JsonString(base64Payload(record)));
  }

  /** Returns the payload in base64. A bundle gives it as text too, and the two must agree. */
  static String base64Payload(JsonObject record) {
    if (!record.has(BASE64)) {
      return record.requiredString(Members.CANONICAL_BYTES);
    }
    String base64 = record.requiredString(BASE64);
    Code.CANONICAL_BYTES.require(
        Payload.text(Syntax.base64(BASE64, base64))
            .equals(record.requiredString(Members.CANONICAL_BYTES)),
        "canonical_bytes is not the text of " + BASE64);
    return base64;
  }
}
