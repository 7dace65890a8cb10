package dev.aer1.client.anchor;

import dev.aer1.client.internal.Http;
import dev.aer1.journal.AnchorLog;
import dev.aer1.model.Anchor;
import dev.aer1.model.FormatException;
import dev.aer1.verify.anchor.TimestampToken;
import java.io.IOException;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.bouncycastle.tsp.TSPAlgorithms;
import org.bouncycastle.tsp.TSPException;
import org.bouncycastle.tsp.TimeStampRequest;
import org.bouncycastle.tsp.TimeStampRequestGenerator;
import org.bouncycastle.tsp.TimeStampResponse;

/** An RFC 3161 timestamp authority, over HTTP. Whether to trust it is the verifier's question. */
final class Authority implements Witness {
  private static final MediaType QUERY = MediaType.get("application/timestamp-query");
  private static final int NONCE_BITS = 64;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final Endpoint endpoint;
  private final OkHttpClient client;

  Authority(String url, Duration timeout) {
    endpoint = new Endpoint(url, "http", "a timestamp authority", timeout);
    client = endpoint.client().build();
  }

  @Override
  public String name() {
    return endpoint.name();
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
    byte[] token;
    try {
      token = token(subject.digest());
    } catch (FormatException e) {
      return Anchorer.Attempt.refused(this, Http.brief(e));
    } catch (IOException e) {
      return Anchorer.Attempt.unanswered(this, Http.brief(e));
    }
    Anchor anchor =
        new Anchor(
            subject, new Anchor.Timestamp(name(), Base64.getEncoder().encodeToString(token)));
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

  /** A token that would fail a verifier is never kept: it would raise an alarm about the job. */
  private byte[] token(String digest) throws IOException {
    TimeStampRequestGenerator generator = new TimeStampRequestGenerator();
    generator.setCertReq(true);
    TimeStampRequest request =
        generator.generate(
            TSPAlgorithms.SHA256,
            HexFormat.of().parseHex(digest),
            new BigInteger(NONCE_BITS, RANDOM));
    byte[] token = tokenIn(post(request.getEncoded()), request);
    if (TimestampToken.of(token, digest).signer(List.of()).isEmpty()) {
      throw new IOException("the token lacks the certificate that was asked for");
    }
    return token;
  }

  private static byte[] tokenIn(byte[] reply, TimeStampRequest request) throws IOException {
    TimeStampResponse response;
    try {
      response = new TimeStampResponse(reply);
    } catch (IOException | TSPException | RuntimeException e) {
      throw new IOException("the reply is not an RFC 3161 response", e);
    }
    if (response.getTimeStampToken() == null) {
      throw new FormatException(
          "status",
          "it refused the request: "
              + Objects.requireNonNullElse(
                  response.getStatusString(), "status " + response.getStatus()));
    }
    try {
      response.validate(request);
    } catch (TSPException | RuntimeException e) {
      throw new IOException("the reply is not for this request: " + e.getMessage(), e);
    }
    return response.getTimeStampToken().getEncoded("DL");
  }

  private byte[] post(byte[] query) throws IOException {
    try (Response response =
        client
            .newCall(endpoint.request().post(RequestBody.create(query, QUERY)).build())
            .execute()) {
      if (!response.isSuccessful()) {
        throw new IOException("it answered HTTP " + response.code());
      }
      byte[] reply = response.body().byteStream().readNBytes(TimestampToken.MAX_BYTES + 1);
      if (reply.length > TimestampToken.MAX_BYTES) {
        throw new IOException("the reply is larger than 64 KiB");
      }
      return reply;
    }
  }
}
