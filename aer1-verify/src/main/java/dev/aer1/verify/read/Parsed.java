package dev.aer1.verify.read;

import dev.aer1.model.FormatException;
import dev.aer1.model.Members;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.payload.EntryKind;
import dev.aer1.verify.line.Payloads;
import org.jspecify.annotations.Nullable;

/** A receipt whose payload is parsed when it is first asked for. Thread-safe. */
final class Parsed {
  private final Receipt receipt;
  private volatile @Nullable JsonObject payload;

  private Parsed(Receipt receipt) {
    this.receipt = receipt;
  }

  static Parsed of(Receipt receipt) {
    return new Parsed(receipt);
  }

  Receipt receipt() {
    return receipt;
  }

  /** Returns the payload, which is empty if it is withheld or no JSON object. */
  JsonObject payload() {
    JsonObject parsed = payload;
    if (parsed == null) {
      parsed = parse();
      payload = parsed;
    }
    return parsed;
  }

  private JsonObject parse() {
    try {
      return Payloads.read(receipt).orElse(JsonObject.EMPTY);
    } catch (FormatException foreign) {
      // AER-1 lets a producer choose any bytes. Judging them is the verifier's job.
      return JsonObject.EMPTY;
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
    return (withheld() ? receipt.toJson() : payload()).object(Members.ENTRY);
  }
}
