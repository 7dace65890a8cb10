package dev.aer1.verify.read;

import dev.aer1.model.FormatException;
import dev.aer1.model.Members;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.payload.EntryKind;
import dev.aer1.verify.line.Payloads;

/** A receipt with its payload parsed. The payload is empty if it is withheld or no JSON object. */
record Parsed(Receipt receipt, JsonObject payload) {
  static Parsed of(Receipt receipt) {
    try {
      return new Parsed(receipt, Payloads.read(receipt).orElse(JsonObject.EMPTY));
    } catch (FormatException foreign) {
      // AER-1 lets a producer choose any bytes. Judging them is the verifier's job.
      return new Parsed(receipt, JsonObject.EMPTY);
    }
  }

  boolean withheld() {
    return !receipt.toJson().has(Members.CANONICAL_BYTES);
  }

  /** Another producer's receipt names no kind, and stands for a whole call. */
  EntryKind kind() {
    return marker().string(Members.KIND).flatMap(EntryKind::of).orElse(EntryKind.RESULT);
  }

  String callId() {
    return marker().string(Members.CALL_ID).orElse(receipt.id());
  }

  private JsonObject marker() {
    return (withheld() ? receipt.toJson() : payload).object(Members.ENTRY);
  }
}
