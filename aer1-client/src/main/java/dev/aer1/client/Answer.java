package dev.aer1.client;

import dev.aer1.canonical.JsonReader;
import dev.aer1.client.ClientException.Reason;
import dev.aer1.model.FormatException;
import dev.aer1.model.Limits;
import dev.aer1.model.json.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Objects;
import java.util.Optional;
import okhttp3.HttpUrl;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** A server's answer, whose body is bounded and fails only with a {@link ClientException}. */
final class Answer {
  /** A record, and the envelope that a server puts around it. */
  static final int JSON_BYTES = Limits.RECORD_BYTES + (64 << 10);

  private static final int REFUSAL_BYTES = 64 << 10;

  private final Response response;
  private final @Nullable String retryAfter;
  private final Secrets secrets;
  private @Nullable ClientException broken;

  Answer(Response response, @Nullable String retryAfter, Secrets secrets) {
    this.response = response;
    this.retryAfter = retryAfter;
    this.secrets = secrets;
  }

  Response response() {
    return response;
  }

  InputStream stream(long limit) throws ClientException {
    if (response.body().contentLength() > limit) {
      throw tooLarge(limit);
    }
    return new Body(limit);
  }

  /** Throws what a reader of the stream met and kept to itself. */
  void requireUnbroken() throws ClientException {
    if (broken != null) {
      throw broken;
    }
  }

  byte[] bytes(int limit) throws IOException {
    return stream(limit).readAllBytes();
  }

  JsonObject json() throws IOException {
    return object(bytes(JSON_BYTES)).orElseThrow(() -> bad("something other than a JSON object"));
  }

  static Optional<JsonObject> object(byte[] bytes) {
    try {
      return JsonReader.read(bytes) instanceof JsonObject object
          ? Optional.of(object)
          : Optional.empty();
    } catch (FormatException e) {
      return Optional.empty();
    }
  }

  Answer requireSuccess() throws IOException {
    if (response.isSuccessful()) {
      return this;
    }
    JsonObject said;
    try {
      said = object(bytes(REFUSAL_BYTES)).orElse(JsonObject.EMPTY);
    } catch (ClientException e) {
      said = JsonObject.EMPTY; // The status says enough.
    }
    throw refusal(said);
  }

  /** Reads {@code {"error": CODE, "message": TEXT}}, or an {@code error} object with both. */
  ClientException refusal(JsonObject said) {
    JsonObject error = said.object("error");
    String code =
        said.string("error")
            .or(() -> error.string("code"))
            .map(secrets::scrub)
            .filter(word -> word.matches("[a-z_]{1,64}"))
            .orElse(null);
    Optional<String> text = said.string("message").or(() -> error.string("message"));
    // A tool's refusal may come in a 200.
    Reason reason =
        switch (String.valueOf(code)) {
          case "payment_required" -> Reason.PAYMENT_REQUIRED;
          case "idempotency_conflict" -> Reason.CONFLICT;
          default -> reason(response.code());
        };
    String message =
        server()
            + (response.isSuccessful() ? " refused the call" : " answered HTTP " + response.code())
            + (code == null ? "" : " (" + code + ")")
            + (reason == Reason.REDIRECTED
                ? redirection()
                : text.map(secrets::scrub).map(": "::concat).orElse(""));
    ClientException refusal = new ClientException(reason, message);
    refusal.status = response.code();
    refusal.code = code;
    refusal.retryAfter = pause();
    return refusal;
  }

  ClientException bad(String what) {
    return new ClientException(Reason.BAD_ANSWER, server() + " answered with " + what);
  }

  @Nullable HttpUrl location() {
    String location = response.isRedirect() ? response.header("Location") : null;
    return location == null ? null : response.request().url().resolve(location);
  }

  /** Its cause is left off, because OkHttp's messages can quote what the server sent. */
  static ClientException lost(HttpUrl url, IOException cause, Secrets secrets) {
    return cause instanceof InterruptedIOException
        ? new ClientException(Reason.TIMED_OUT, url.host() + " did not answer in time")
        : new ClientException(
            Reason.DISCONNECTED,
            "the connection to "
                + url.host()
                + " broke: "
                + secrets.scrub(String.valueOf(cause.getMessage())));
  }

  private static Reason reason(int status) {
    return switch (status) {
      case 401, 403 -> Reason.UNAUTHORIZED;
      case 402 -> Reason.PAYMENT_REQUIRED;
      case 404, 410 -> Reason.NOT_FOUND;
      case 408 -> Reason.TIMED_OUT;
      case 409 -> Reason.CONFLICT;
      case 429 -> Reason.RATE_LIMITED;
      default ->
          status >= 500
              ? Reason.SERVER_ERROR
              : status / 100 == 3 ? Reason.REDIRECTED : Reason.REFUSED;
    };
  }

  private String redirection() {
    HttpUrl target = location();
    return ", a redirect "
        + (target == null
            ? ""
            : "to " + target.scheme() + " at " + secrets.scrub(target.host()) + " ")
        + "that is not followed";
  }

  private @Nullable Duration pause() {
    if (retryAfter == null) {
      return null;
    } else if (retryAfter.matches("\\d+")) {
      return Duration.ofSeconds(
          retryAfter.length() > 9 ? Integer.MAX_VALUE : Long.parseLong(retryAfter));
    }
    try {
      Instant then = DateTimeFormatter.RFC_1123_DATE_TIME.parse(retryAfter, Instant::from);
      Instant now =
          Objects.requireNonNullElseGet(response.headers().getInstant("Date"), Instant::now);
      return then.isAfter(now) ? Duration.between(now, then) : Duration.ZERO;
    } catch (DateTimeParseException e) {
      return null;
    }
  }

  private String server() {
    return response.request().url().host();
  }

  private ClientException tooLarge(long limit) {
    return new ClientException(
        Reason.TOO_LARGE,
        "the answer of " + server() + " is larger than the limit of " + limit + " bytes");
  }

  /** Counts the bytes after any decompression. */
  private final class Body extends InputStream {
    private final InputStream in = response.body().byteStream();
    private final long limit;
    private long count;

    Body(long limit) {
      this.limit = limit;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      int read = 0;
      try {
        read = in.read(target, offset, length);
      } catch (IOException e) {
        broken = lost(response.request().url(), e, secrets);
      }
      count += Math.max(read, 0);
      if (count > limit) {
        broken = tooLarge(limit);
      }
      requireUnbroken();
      return read;
    }
  }
}
