package dev.aer1.client.anchor;

import dev.aer1.client.internal.Http;
import dev.aer1.client.internal.TimestampClient;
import dev.aer1.journal.AnchorLog;
import dev.aer1.model.Anchor;
import dev.aer1.model.FormatException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** An RFC 3161 timestamp authority, as a witness of one job. */
final class Authority implements Witness {
  private final TimestampClient client;

  Authority(String url, Duration timeout) {
    client = new TimestampClient(url, timeout);
  }

  @Override
  public String name() {
    return client.name();
  }

  @Override
  public boolean has(Anchor.Subject subject, List<Anchor> kept) {
    return kept(subject, kept).isPresent();
  }

  @Override
  public Anchorer.Attempt anchor(Anchor.Subject subject, AnchorLog log) throws IOException {
    if (has(subject, log.read())) {
      return Anchorer.Attempt.done(this, "its token is kept already");
    }
    Anchor anchor;
    try {
      anchor = new Anchor(subject, client.timestamp(subject.digest()));
    } catch (FormatException e) {
      return Anchorer.Attempt.refused(this, Http.brief(e));
    } catch (IOException e) {
      return Anchorer.Attempt.unanswered(this, Http.brief(e));
    }
    log.keep(kept -> kept(subject, kept).orElse(anchor));
    return Anchorer.Attempt.done(this, "it gave a token");
  }

  private Optional<Anchor> kept(Anchor.Subject subject, List<Anchor> kept) {
    return kept.stream()
        .filter(anchor -> anchor.subject().equals(subject))
        .filter(
            anchor ->
                anchor.proof() instanceof Anchor.Timestamp proof
                    && proof.authority().equals(name()))
        .findFirst();
  }
}
