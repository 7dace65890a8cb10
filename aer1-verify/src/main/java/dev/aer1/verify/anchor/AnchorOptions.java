package dev.aer1.verify.anchor;

import dev.aer1.model.Anchor;
import dev.aer1.verify.Relay;
import dev.aer1.verify.check.Query;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The caller's anchors, and the witnesses that it trusts. */
public record AnchorOptions(
    List<Anchor> anchors,
    List<BareToken> tokens,
    List<X509Certificate> authorities,
    List<Relay> relays) {
  public static final AnchorOptions NONE =
      new AnchorOptions(List.of(), List.of(), List.of(), List.of());

  /** A token that does not say what it is for, and its digest. */
  record BareToken(Anchor.Timestamp proof, String digest) {}

  public AnchorOptions plusAnchors(Collection<Anchor> more) {
    List<Anchor> all = Stream.concat(anchors.stream(), more.stream()).distinct().toList();
    return new AnchorOptions(all, tokens, authorities, relays);
  }

  public AnchorOptions plusTokens(Collection<Anchor.Timestamp> more) {
    Set<BareToken> all = new LinkedHashSet<>(tokens);
    for (Anchor.Timestamp proof : more) {
      byte[] der = Base64.getDecoder().decode(proof.token());
      all.add(new BareToken(proof, TimestampToken.of(der).digest()));
    }
    return new AnchorOptions(anchors, List.copyOf(all), authorities, relays);
  }

  public AnchorOptions withWitnesses(
      Collection<X509Certificate> authorities, Collection<? extends Relay> relays) {
    return new AnchorOptions(anchors, tokens, List.copyOf(authorities), List.copyOf(relays));
  }

  boolean isEmpty() {
    return anchors.isEmpty() && tokens.isEmpty() && authorities.isEmpty() && relays.isEmpty();
  }

  /** Adds to a query what these anchors are to be compared with. */
  public Query extend(Query query) {
    Set<Long> positions = new HashSet<>(query.positions());
    Set<String> receiptIds = new HashSet<>(query.receiptIds());
    Set<String> digests = new HashSet<>(query.digests());
    for (Anchor anchor : anchors) {
      positions.add(1L); // Line 1 tells a job that was cut short from an excerpt.
      if (anchor.subject() instanceof Anchor.Prefix prefix) {
        positions.add(prefix.entries());
      } else if (anchor.subject() instanceof Anchor.Fingerprint receipt) {
        receiptIds.add(receipt.receiptId());
      }
    }
    for (BareToken token : tokens) {
      digests.add(token.digest());
    }
    return new Query(
        query.conditions(), Set.copyOf(positions), Set.copyOf(receiptIds), Set.copyOf(digests));
  }
}
