package dev.aer1.client.witness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.Sha256;
import dev.aer1.client.internal.Dependencies;
import dev.aer1.client.internal.Endpoint;
import dev.aer1.client.internal.Http;
import dev.aer1.client.internal.TimestampClient;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.model.Anchor;
import dev.aer1.model.FormatException;
import dev.aer1.verify.tlog.Checkpoint;
import java.io.IOException;

/**
 * An RFC 3161 authority that dates a ledger: one token on a checkpoint shows that every job in it
 * existed by then. Unlike a witness, it would date a fork too. Immutable and thread-safe.
 */
public final class TimestampAuthority {
  private final TimestampClient client;

  private TimestampAuthority(TimestampClient client) {
    this.client = client;
  }

  /**
   * Returns the authority at a URL. A user and password in it are sent as Basic credentials.
   *
   * @throws IllegalArgumentException if the URL is not HTTP
   */
  public static TimestampAuthority at(String url) {
    Dependencies.requireTimestamps();
    return new TimestampAuthority(new TimestampClient(url, Endpoint.DEFAULT_TIMEOUT));
  }

  /**
   * Gets a token for the SHA-256 of the ledger's {@link Checkpoint#body}, and keeps it with the
   * ledger. It waits at most 10 seconds.
   */
  public Anchor.Timestamp stamp(StoredLedger ledger) throws IOException {
    Checkpoint checkpoint =
        ledger.checkpoint().orElseThrow(() -> new IOException("the ledger has no checkpoint yet"));
    Anchor.Timestamp token;
    try {
      token = client.timestamp(Sha256.hex(checkpoint.body().getBytes(UTF_8)));
    } catch (IOException | FormatException e) {
      throw new IOException(client.name() + " gave no timestamp: " + Http.brief(e), e);
    }
    ledger.keep(checkpoint, token);
    return token;
  }
}
