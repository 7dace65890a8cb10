package dev.aer1.verify;

import dev.aer1.model.FormatException;
import dev.aer1.model.Members;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.check.Code;
import dev.aer1.verify.check.Findings;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What became of a lone receipt's {@code anchor}, in the conformance kit's shape. As the standard
 * asks, it does not change the receipt's own verdict.
 */
public record AnchorResult(CheckOutcome outcome, String reason) {
  private static final List<String> MEMBERS = List.of("log", "leaf_hash", "anchored_at", "proof");

  /** Tells whether the receipt has such an anchor. */
  public boolean present() {
    return outcome != CheckOutcome.ABSENT;
  }

  /** Tells whether the anchor was checked. */
  public boolean evaluated() {
    return present() && outcome != CheckOutcome.NOT_CHECKED;
  }

  /** Returns a report's {@code anchor}. */
  public JsonObject toJson() {
    return JsonObject.builder()
        .put("present", present())
        .put("evaluated", evaluated())
        .put(Members.OUTCOME, outcome.word())
        .put(Members.REASON, reason)
        .build();
  }

  static AnchorResult of(JsonObject record, @Nullable AnchorResolver resolver) {
    JsonObject anchor = record.object("anchor");
    if (anchor.size() == 0 || MEMBERS.stream().noneMatch(anchor::has)) {
      return new AnchorResult(CheckOutcome.ABSENT, "the receipt has no anchor that names a log");
    }
    if (resolver == null) {
      return new AnchorResult(CheckOutcome.NOT_CHECKED, "no resolver was given");
    }
    try {
      if (anchor.string("log").isPresent() && !resolver.resolves(anchor)) {
        return new AnchorResult(CheckOutcome.UNRESOLVABLE, "the anchor's log has no such record");
      }
      requireSound(anchor, record);
      return new AnchorResult(CheckOutcome.VERIFIED, "the anchor's log has the output hash");
    } catch (FormatException e) {
      return new AnchorResult(CheckOutcome.FAILED, Findings.reason(e));
    } catch (IOException e) {
      return new AnchorResult(
          CheckOutcome.NOT_CHECKED, "the anchor's log could not be asked: " + e);
    }
  }

  private static void requireSound(JsonObject anchor, JsonObject record) {
    anchor.requiredText("log");
    Syntax.requireTime("anchored_at", anchor.requiredText("anchored_at"));
    Code.ANCHOR.require(
        anchor.requiredText("leaf_hash").equals(record.requiredText(Members.OUTPUT_HASH)),
        "leaf_hash is not the receipt's output_hash");
    Code.ANCHOR.require(anchor.get("proof") instanceof JsonObject, "proof is not an object");
    Code.ANCHOR.require(anchor.size() == MEMBERS.size(), "the anchor has members beyond its four");
    UUID id = UUID.fromString(Syntax.requireUuid(Members.ID, record.requiredText(Members.ID)));
    Code.ID.require(
        id.version() == 4 && id.variant() == 2, "an anchored receipt's id is not a version 4 UUID");
  }
}
