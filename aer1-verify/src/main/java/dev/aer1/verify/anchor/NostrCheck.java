package dev.aer1.verify.anchor;

import static dev.aer1.model.Anchor.Method.NOSTR;
import static dev.aer1.verify.CheckOutcome.FAILED;
import static dev.aer1.verify.CheckOutcome.NOT_CHECKED;
import static dev.aer1.verify.CheckOutcome.UNRESOLVABLE;
import static dev.aer1.verify.CheckOutcome.VERIFIED;

import dev.aer1.model.Anchor;
import dev.aer1.model.FormatException;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.AnchorFinding;
import dev.aer1.verify.CheckOutcome;
import dev.aer1.verify.Relay;
import dev.aer1.verify.check.Findings;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks Nostr events offline, then asks each of the caller's relays once for all that are left. A
 * finding is to be taken from its supplier after {@link #askRelays}. Used once.
 */
final class NostrCheck {
  private final List<Relay> relays;
  private final Map<String, Anchor.Subject> sought = new LinkedHashMap<>();
  private final Map<String, String> relayOf = new HashMap<>();
  private @Nullable String trouble;
  private boolean answered;

  NostrCheck(List<Relay> relays) {
    this.relays = relays;
  }

  /** Begins with a signed event. */
  Supplier<AnchorFinding> begin(Anchor.Subject subject, JsonObject event) {
    try {
      NostrEvents.requireAnchors(event, subject);
      return seek(subject, event, "the event's id, signature and digest hold");
    } catch (FormatException e) {
      return settled(subject, FAILED, Findings.reason(e));
    } catch (LinkageError e) {
      return settled(
          subject, NOT_CHECKED, "checking an event needs a version of bcprov with BIP340Signer");
    }
  }

  /** Goes on with an event of which all that can be checked offline holds. */
  Supplier<AnchorFinding> seek(Anchor.Subject subject, JsonObject event, String offline) {
    String id = event.requiredText("id");
    Instant time = NostrEvents.time(event.requiredText("content"));
    sought.put(id, subject);
    return () -> finding(subject, relayOf.get(id), time, offline);
  }

  static Supplier<AnchorFinding> settled(
      Anchor.Subject subject, CheckOutcome outcome, String reason) {
    return () -> new AnchorFinding(NOSTR, subject, outcome, reason);
  }

  void askRelays() {
    for (Relay relay : relays) {
      if (sought.isEmpty()) {
        return;
      }
      try {
        relay.fetch(Set.copyOf(sought.keySet())).forEach(event -> offer(relay, event));
        answered = true;
      } catch (IOException e) {
        trouble = relay.name();
      }
    }
  }

  private void offer(Relay relay, JsonObject event) {
    String id = event.string("id").orElse("");
    Anchor.Subject subject = sought.get(id);
    if (subject == null) {
      return;
    }
    try {
      NostrEvents.requireAnchors(event, subject);
      sought.remove(id);
      relayOf.put(id, relay.name());
    } catch (FormatException ignored) {
      // A relay that returns a wrong event does not have ours. That says nothing against the job.
    } catch (LinkageError e) {
      trouble = relay.name();
    }
  }

  private AnchorFinding finding(
      Anchor.Subject subject, @Nullable String relay, Instant time, String offline) {
    if (relay != null) {
      String reason =
          "a relay has the signed event, so this digest is public now; its time, "
              + time
              + ", is its author's word";
      return new AnchorFinding(NOSTR, subject, VERIFIED, reason, true, time, relay);
    }
    if (answered && trouble == null) {
      String reason =
          offline + ", but no relay that was asked returned it: it was never there, or was dropped";
      return new AnchorFinding(NOSTR, subject, UNRESOLVABLE, reason, true, time, null);
    }
    String why = trouble == null ? "no relay was asked" : trouble + " could not be asked";
    String reason = offline + ", but " + why + ", so nothing shows that it was published";
    return new AnchorFinding(NOSTR, subject, NOT_CHECKED, reason, answered, time, null);
  }
}
