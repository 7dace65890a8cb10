package dev.aer1.server.http;

import static java.util.Objects.requireNonNull;

import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.util.Locale;

/** Ends a request with one of the API's errors. Its message goes to the client. */
public final class ApiException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The errors, each with its HTTP status. */
  public enum Code {
    BAD_REQUEST(400),
    INVALID_TOOL_ARGUMENTS(400),
    UNAUTHORIZED(401),
    ORIGIN_REFUSED(403),
    NO_KEY(403),
    UNPUBLISH_NOT_ALLOWED(403),
    NOT_FOUND(404),
    RECEIPT_NOT_FOUND(404),
    METHOD_NOT_ALLOWED(405),
    GAP(409),
    FORK(409),
    JOB_CLOSED(409),
    PAYLOAD_PUBLISHED(409),
    WRONG_KIND(409),
    TOO_MANY_LINKS(409),
    IDEMPOTENCY_CONFLICT(409),
    RETIRED(410),
    TOO_LARGE(413),
    JOB_FULL(413),
    VERIFICATION_FAILED(422),
    RATE_LIMITED(429),
    INTERNAL_ERROR(500),
    JOB_UNWRITABLE(500),
    UNAVAILABLE(503);

    public final int status;

    Code(int status) {
      this.status = status;
    }

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }

    public ApiException because(String message) {
      return new ApiException(this, message, JsonObject.EMPTY);
    }
  }

  private final Code code;
  private final transient JsonObject details;

  private ApiException(Code code, String message, JsonObject details) {
    super(message, null, false, false);
    this.code = code;
    this.details = details;
  }

  /** The one answer for all that is unknown, private, revoked or someone else's. */
  public static ApiException notFound() {
    return Code.NOT_FOUND.because("there is nothing here, or it is not shared");
  }

  public static ApiException receiptNotFound() {
    return Code.RECEIPT_NOT_FOUND.because("there is no such receipt, or it is not shared");
  }

  public static ApiException unavailable() {
    return Code.UNAVAILABLE.because("the server cannot do this just now; try again");
  }

  public ApiException with(String name, long value) {
    return new ApiException(code, message(), details.with(name, JsonNumber.of(value)));
  }

  public Code code() {
    return code;
  }

  public String message() {
    return requireNonNull(getMessage());
  }

  public JsonObject toJson() {
    return details
        .with("error", new JsonString(code.word()))
        .with("message", new JsonString(message()));
  }
}
