package dev.aer1.client.witness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.Sha256;
import dev.aer1.client.internal.Endpoint;
import dev.aer1.client.internal.Http;
import dev.aer1.model.FormatException;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Hash;
import dev.aer1.verify.tlog.Policy;
import dev.aer1.verify.tlog.Signature;
import dev.aer1.verify.tlog.protocol.WitnessRequest;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/**
 * The exchanges with one witness (c2sp.org/tlog-witness). Whatever it returns bears the witness's
 * checked cosignature. Any other outcome is an {@link IOException} that says what the witness did.
 */
final class WitnessClient {
  private static final int MAX_REPLY_BYTES = 256 << 10;

  /** A ledger signs one tree with two keys only after a revocation. */
  private static final int MOST_LOG_SIGNATURES = 2;

  /** A cosignature vouches for all time up to its own, so one from the future is a lie. */
  private static final Duration CLOCK_SKEW = Duration.ofMinutes(10);

  /** The witness says that it last cosigned another size than the request began from. */
  static final class OtherSize extends IOException {
    private static final long serialVersionUID = 1;

    final long size;

    OtherSize(long size) {
      super("it last cosigned " + size + " entries");
      this.size = size;
    }
  }

  /** The witness says that the ledger does not extend what it has. That alone proves nothing. */
  static final class Disagreement extends IOException {
    private static final long serialVersionUID = 1;

    Disagreement(String claim) {
      super(claim);
    }
  }

  private record Answer(int status, String body) {}

  private final Policy.Witness witness;
  private final Endpoint endpoint;
  private final OkHttpClient client;

  WitnessClient(Policy.Witness witness, URI url, Duration timeout) {
    this.witness = witness;
    String role = "the witness " + Http.brief(witness.name());
    endpoint = new Endpoint(url.toString(), "http", role, timeout);
    client = endpoint.client().build();
  }

  Policy.Witness witness() {
    return witness;
  }

  /** Returns the checkpoint with the witness's cosignature. */
  Checkpoint add(long oldSize, List<Hash> proof, Checkpoint checkpoint) throws IOException {
    // Others' cosignatures are no use to it, and some witnesses take only 10 KiB.
    Checkpoint bare = checkpoint.retaining(line -> line.name().equals(checkpoint.origin()));
    byte[] body = new WitnessRequest(oldSize, proof, bare).toString().getBytes(UTF_8);
    Answer reply = send(endpoint.request("add-checkpoint").post(RequestBody.create(body, null)));
    if (reply.status == 409 && reply.body.matches("(0|[1-9][0-9]{0,17})\n?")) {
      throw new OtherSize(Long.parseLong(reply.body.strip()));
    } else if (reply.status == 422) {
      throw new Disagreement("it says that the ledger does not extend its checkpoint (HTTP 422)");
    } else if (reply.status != 200) {
      throw refusal(reply, checkpoint.origin());
    }
    try {
      List<Signature> lines = reply.body.lines().map(Signature::parse).toList();
      return cosigned(bare.with(lines.stream().filter(it -> it.names(witness.key())).toList()));
    } catch (FormatException e) {
      throw new IOException("its answer is no cosignature: " + Http.brief(e), e);
    }
  }

  /**
   * Returns its own copy of a log's latest checkpoint, if it shows one. That route is optional, and
   * a witness without it may answer anything.
   */
  Optional<Checkpoint> latest(String origin) throws IOException {
    Answer reply = send(endpoint.request(Sha256.hex(origin.getBytes(UTF_8)) + "/checkpoint"));
    try {
      return Optional.of(cosigned(withoutOthers(Checkpoint.parse(reply.body))))
          .filter(held -> held.origin().equals(origin));
    } catch (FormatException | IOException showsNone) {
      return Optional.empty();
    }
  }

  /** A witness could forge the lines of others, or add so many that no more would fit. */
  private Checkpoint withoutOthers(Checkpoint shown) {
    List<Signature> lines = new ArrayList<>();
    shown.signatures().stream()
        .filter(line -> line.name().equals(shown.origin()))
        .limit(MOST_LOG_SIGNATURES)
        .forEach(lines::add);
    shown.signatures().stream().filter(line -> line.names(witness.key())).forEach(lines::add);
    return shown.retaining(lines::contains).with(lines);
  }

  private Checkpoint cosigned(Checkpoint checkpoint) throws IOException {
    Instant time =
        checkpoint
            .cosignedAt(witness.key())
            .orElseThrow(
                () -> new IOException("its answer has no cosignature by the key in the policy"));
    if (time.equals(Instant.EPOCH) || time.isAfter(Instant.now().plus(CLOCK_SKEW))) {
      throw new IOException("its cosignature is dated " + time + ", so its clock or ours is wrong");
    }
    return checkpoint;
  }

  private Answer send(Request.Builder request) throws IOException {
    byte[] body;
    int status;
    try (Response response = client.newCall(request.build()).execute()) {
      status = response.code();
      body = response.body().byteStream().readNBytes(MAX_REPLY_BYTES + 1);
    } catch (InterruptedIOException e) {
      long millis = endpoint.timeout().toMillis();
      throw new IOException(endpoint.name() + " gave no answer within " + millis + " ms", e);
    } catch (IOException e) {
      throw new IOException(endpoint.name() + " cannot be reached: " + Http.brief(e), e);
    }
    if (body.length > MAX_REPLY_BYTES) {
      throw new IOException("its answer is larger than 256 KiB");
    }
    return new Answer(status, new String(body, UTF_8));
  }

  private static IOException refusal(Answer reply, String origin) {
    String meaning =
        switch (reply.status) {
          case 403 -> "it does not trust the key that signs " + origin;
          case 404 -> "it does not know the ledger " + origin + ", or the URL is wrong";
          default -> "it refused";
        };
    String words = reply.body.isBlank() ? "" : ": " + Http.brief(reply.body.strip());
    return new IOException(meaning + " (HTTP " + reply.status + words + ")");
  }
}
