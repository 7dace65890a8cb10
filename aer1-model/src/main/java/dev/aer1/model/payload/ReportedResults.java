package dev.aer1.model.payload;

import dev.aer1.model.Outcome;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The signs of failure in a reported result, which the command line and the server read alike. */
public final class ReportedResults {
  private static final Set<String> FAILURES = Set.of("failed", "failure", "error");

  private ReportedResults() {}

  /**
   * Judges outputs that come with no outcome. They are any tool's data, so a sign of failure other
   * than MCP's may be about something that the tool only looked at, and leaves the outcome unknown.
   */
  public static Outcome ofOutputs(@Nullable Json outputs) {
    JsonObject members = membersOf(outputs);
    if (isMarkedAsError(members)) {
      return Outcome.FAILED;
    }
    return outputs == null || showsFailure(members) ? Outcome.UNKNOWN : Outcome.SUCCEEDED;
  }

  /** Tells whether an object has an {@code error} that is not null, false or empty. */
  public static boolean namesError(JsonObject holder) {
    Json error = holder.get("error");
    return error instanceof JsonString text
        ? !text.value().isEmpty()
        : error != null && error != JsonLiteral.NULL && error != JsonLiteral.FALSE;
  }

  /** Tells whether a result has MCP's mark of an error. */
  public static boolean isMarkedAsError(JsonObject result) {
    return result.get("isError") == JsonLiteral.TRUE || result.get("is_error") == JsonLiteral.TRUE;
  }

  /** Tells whether a result has one of the usual signs of a failure. */
  public static boolean showsFailure(JsonObject result) {
    String status = result.string("status").orElse(result.string("result_type").orElse(""));
    return namesError(result)
        || result.get("success") == JsonLiteral.FALSE
        || result.get("ok") == JsonLiteral.FALSE
        || exitCode(result, 0) != 0
        || httpStatus(result) >= 400
        || FAILURES.contains(status.toLowerCase(Locale.ROOT));
  }

  /** Returns a result's exit code, or the given value if it has none. */
  public static long exitCode(JsonObject result, long absent) {
    return firstInteger(result, absent, "exitCode", "exit_code", "returncode");
  }

  /** Returns a result's HTTP status, or 0. */
  public static long httpStatus(JsonObject result) {
    return firstInteger(
        result, 0, result.has("codeText") ? "code" : "status", "statusCode", "status_code");
  }

  private static long firstInteger(JsonObject result, long absent, String... names) {
    for (String name : names) {
      if (result.integer(name).isPresent()) {
        return result.integer(name).orElseThrow();
      }
    }
    return absent;
  }

  /** Returns a value if it is an object, and else the empty one. */
  public static JsonObject membersOf(@Nullable Json value) {
    return value instanceof JsonObject object ? object : JsonObject.EMPTY;
  }
}
