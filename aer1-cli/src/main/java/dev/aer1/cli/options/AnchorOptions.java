package dev.aer1.cli.options;

import dev.aer1.client.anchor.NostrRelay;
import dev.aer1.model.Anchor;
import dev.aer1.verify.Anchors;
import dev.aer1.verify.Verifier;
import java.io.IOException;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Option;

/**
 * The anchors that a command holds a job to, and whom it believes about them. No variable stands
 * in.
 */
public final class AnchorOptions {
  @Option(
      names = "--anchor",
      paramLabel = "FILE",
      description = "Anchors that the input must match, or an RFC 3161 response (.tsr).")
  public List<Path> files = new ArrayList<>();

  @Option(
      names = "--tsa-cert",
      paramLabel = "FILE",
      description = "Certificates of the timestamp authorities to trust, or of their roots.")
  List<Path> certificates = new ArrayList<>();

  @Option(
      names = "--relay",
      paramLabel = "URL",
      description = "A Nostr relay to look for anchors on. No other host is contacted.")
  List<String> relays = new ArrayList<>();

  /** Returns what adds these options to a verifier. */
  public UnaryOperator<Verifier> read() throws IOException {
    List<Anchor> anchors = new ArrayList<>();
    List<Anchor.Timestamp> tokens = new ArrayList<>();
    for (Path file : files) {
      Optional<Anchor.Timestamp> token = Anchors.readTimestamp(file);
      if (token.isPresent()) {
        tokens.add(token.get());
      } else {
        anchors.addAll(Anchors.read(file));
      }
    }
    List<X509Certificate> authorities = new ArrayList<>();
    for (Path file : certificates) {
      authorities.addAll(Anchors.readCertificates(file));
    }
    List<NostrRelay> asked = new ArrayList<>();
    for (String url : relays) {
      asked.add(NostrRelay.at(url));
    }
    return verifier ->
        verifier
            .withAnchors(anchors)
            .withTimestamps(tokens)
            .withAuthorities(authorities)
            .withRelays(asked);
  }
}
