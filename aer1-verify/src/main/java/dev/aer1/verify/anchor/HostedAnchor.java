package dev.aer1.verify.anchor;

import static dev.aer1.verify.CheckOutcome.FAILED;
import static dev.aer1.verify.CheckOutcome.NOT_CHECKED;

import dev.aer1.model.Anchor;
import dev.aer1.model.FormatException;
import dev.aer1.model.Members;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.AnchorFinding;
import dev.aer1.verify.check.Code;
import dev.aer1.verify.check.Findings;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The Nostr anchor inside a hosted receipt. No hash of the receipt covers it, and its {@code
 * status} and {@code relays} are only the service's word.
 */
record HostedAnchor(JsonObject receipt) {
  private static final String EVENT = "_anchor_event";

  static @Nullable HostedAnchor in(JsonObject receipt) {
    boolean present =
        receipt.object("anchor").has("event_id") || receipt.get(EVENT) instanceof JsonObject;
    return present ? new HostedAnchor(receipt) : null;
  }

  /** Begins the check, for a receipt that is sound. */
  Supplier<AnchorFinding> begin(NostrCheck nostr) {
    Anchor.Subject subject =
        new Anchor.Fingerprint(
            receipt.requiredText(Members.ID), receipt.requiredText(Members.OUTPUT_HASH));
    JsonObject anchor = receipt.object("anchor");
    try {
      if (receipt.get(EVENT) instanceof JsonObject signed) {
        Code.ANCHOR.require(
            !anchor.has("event_id") || anchor.string("event_id").equals(signed.string(Members.ID)),
            "event_id is not the signed event's");
        return nostr.begin(subject, signed);
      }
      String pubkey = anchor.string("pubkey").orElse("");
      String content = anchor.string("envelope_bytes").orElse("");
      if (content.isEmpty()) {
        return NostrCheck.settled(
            subject, NOT_CHECKED, "the anchor comes without its envelope_bytes");
      }
      Code.ANCHOR.require(
          NostrEvents.subject(content).equals(subject),
          "the envelope is about another receipt or digest");
      if (!pubkey.matches("[0-9a-f]{64}")) {
        return NostrCheck.settled(
            subject,
            NOT_CHECKED,
            "the envelope has the same digest, but the anchor's pubkey is not legible");
      }
      JsonObject event = NostrEvents.unsigned(pubkey, content);
      Code.ANCHOR.require(
          event.string(Members.ID).equals(anchor.string("event_id")),
          "event_id does not follow from the envelope");
      return nostr.seek(
          subject, event, "the event's id and digest hold and its signature is not at hand");
    } catch (FormatException e) {
      return NostrCheck.settled(subject, FAILED, Findings.reason(e));
    }
  }
}
