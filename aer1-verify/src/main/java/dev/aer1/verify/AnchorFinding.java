package dev.aer1.verify;

import dev.aer1.model.Anchor;
import dev.aer1.model.json.JsonObject;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What became of one Nostr or RFC 3161 anchor.
 *
 * @param reason what the anchor proves, or why it does not: a sentence for people, which may change
 * @param online whether a relay answered for it
 * @param time an authority's word if a timestamp is verified, and else only the anchor's own
 * @param witness of a verified anchor, the relay that has it or the authority's distinguished name
 */
public record AnchorFinding(
    Anchor.Method method,
    Anchor.Subject subject,
    CheckOutcome outcome,
    String reason,
    boolean online,
    @Nullable Instant time,
    @Nullable String witness) {

  /** Makes a finding that has no time and no witness. */
  public AnchorFinding(
      Anchor.Method method, Anchor.Subject subject, CheckOutcome outcome, String reason) {
    this(method, subject, outcome, reason, false, null, null);
  }

  /** Returns an item of a report's {@code anchors}. */
  public JsonObject toJson() {
    JsonObject.Builder json =
        JsonObject.builder()
            .put("method", method.word())
            .put("outcome", outcome.word())
            .put("reason", reason)
            .put("online", online)
            .put("digest", subject.digest());
    if (subject instanceof Anchor.Prefix prefix) {
      json.put("entries", prefix.entries());
    } else if (subject instanceof Anchor.Fingerprint receipt) {
      json.put("receipt_id", receipt.receiptId());
    }
    if (time != null) {
      json.put("time", time.toString());
    }
    if (witness != null) {
      json.put("witness", witness);
    }
    return json.build();
  }

  /** Returns one line for people. The witness's name is outside text, to be escaped for display. */
  @Override
  public String toString() {
    String kind = method == Anchor.Method.NOSTR ? "Nostr event for " : "timestamp for ";
    return outcome.word()
        + ": "
        + kind
        + subject.describe()
        + ": "
        + reason
        + (witness == null ? "" : " (" + witness + ")");
  }
}
