package dev.aer1.client.internal;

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
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.bouncycastle.tsp.TSPAlgorithms;
import org.bouncycastle.tsp.TSPException;
import org.bouncycastle.tsp.TimeStampRequest;
import org.bouncycastle.tsp.TimeStampRequestGenerator;
import org.bouncycastle.tsp.TimeStampResponse;

/**
 * Asks an RFC 3161 authority for tokens, over HTTP. Whether to trust it is the verifier's question.
 */
public final class TimestampClient {
  private static final MediaType QUERY = MediaType.get("application/timestamp-query");
  private static final int NONCE_BITS = 64;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final Endpoint endpoint;
  private final OkHttpClient client;

  public TimestampClient(String url, Duration timeout) {
    endpoint = new Endpoint(url, "http", "a timestamp authority", timeout);
    client = endpoint.client().build();
  }

  public String name() {
    return endpoint.name();
  }

  /**
   * Returns a token for a SHA-256 digest, given in hex. One that would fail a verifier is never
   * returned: it would raise an alarm about what it dates.
   *
   * @throws FormatException if the authority refuses, or its token is unsound
   */
  public Anchor.Timestamp timestamp(String digest) throws IOException {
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
    return new Anchor.Timestamp(name(), Base64.getEncoder().encodeToString(token));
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
