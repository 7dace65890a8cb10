package dev.aer1.client.anchor;

import dev.aer1.journal.AnchorLog;
import dev.aer1.model.Anchor;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.IssuerSecret;
import dev.aer1.verify.anchor.NostrEvents;
import dev.aer1.verify.anchor.Schnorr;
import java.io.IOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Publishes an anchor's event to one relay. All relays, and all retries, share that event. */
final class RelayWitness implements Witness {
  private final NostrRelay relay;
  private final List<String> allRelays;
  private final IssuerSecret secret;

  RelayWitness(NostrRelay relay, List<String> allRelays, IssuerSecret secret) {
    this.relay = relay;
    this.allRelays = allRelays;
    this.secret = secret;
  }

  @Override
  public String name() {
    return relay.name();
  }

  @Override
  public Anchorer.Attempt anchor(Anchor.Subject subject, AnchorLog log) throws IOException {
    // The event is on disk before it is sent, so nothing is ever published that the log lacks.
    Anchor.Nostr before =
        (Anchor.Nostr) log.keep(kept -> new Anchor(subject, current(subject, kept))).proof();
    if (accepted(before)) {
      return Anchorer.Attempt.done(this, "it has the event already");
    }
    Anchor.Answer answer = relay.publish(before);
    log.keep(kept -> new Anchor(subject, with(current(subject, kept), answer)));
    return switch (answer.reply()) {
      case ACCEPTED -> Anchorer.Attempt.done(this, "it took the event");
      case REFUSED -> Anchorer.Attempt.refused(this, "it refused the event: " + answer.message());
      case NONE -> Anchorer.Attempt.unanswered(this, answer.message());
    };
  }

  @Override
  public boolean has(Anchor.Subject subject, List<Anchor> kept) {
    return kept(subject, kept).filter(this::accepted).isPresent();
  }

  private boolean accepted(Anchor.Nostr nostr) {
    return nostr.answers().stream()
        .anyMatch(
            answer -> answer.relay().equals(name()) && answer.reply() == Anchor.Reply.ACCEPTED);
  }

  /** Lists every relay from the start, so that the first to accept does not make it published. */
  private Anchor.Nostr current(Anchor.Subject subject, List<Anchor> kept) {
    Anchor.Nostr nostr =
        kept(subject, kept).orElseGet(() -> new Anchor.Nostr(newEvent(subject), List.of()));
    for (String other : allRelays) {
      nostr = with(nostr, new Anchor.Answer(other, Anchor.Reply.NONE, ""));
    }
    return nostr;
  }

  private JsonObject newEvent(Anchor.Subject subject) {
    return NostrEvents.sign(subject, Instant.now(), new Schnorr(secret.pseudonym("nostr-key", "")));
  }

  private static Optional<Anchor.Nostr> kept(Anchor.Subject subject, List<Anchor> kept) {
    for (Anchor anchor : kept) {
      if (anchor.subject().equals(subject) && anchor.proof() instanceof Anchor.Nostr nostr) {
        NostrEvents.requireAnchors(nostr.event(), subject);
        return Optional.of(nostr);
      }
    }
    return Optional.empty();
  }

  /** Only a better answer replaces one, so a long outage does not grow the log. */
  private static Anchor.Nostr with(Anchor.Nostr nostr, Anchor.Answer answer) {
    Map<String, Anchor.Answer> answers = new LinkedHashMap<>();
    nostr.answers().forEach(known -> answers.put(known.relay(), known));
    answers.merge(answer.relay(), answer, (known, next) -> isBetter(next, known) ? next : known);
    return new Anchor.Nostr(nostr.event(), List.copyOf(answers.values()));
  }

  private static boolean isBetter(Anchor.Answer next, Anchor.Answer known) {
    int order = next.reply().compareTo(known.reply());
    return order > 0 || (order == 0 && known.message().isEmpty());
  }
}
