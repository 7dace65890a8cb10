package dev.aer1.server.write;

import dev.aer1.canonical.JsonForm;
import dev.aer1.journal.Ending;
import dev.aer1.journal.Keep;
import dev.aer1.journal.LoggedCall;
import dev.aer1.journal.Tool;
import dev.aer1.journal.Verbatim;
import dev.aer1.model.FormatException;
import dev.aer1.model.Outcome;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.model.payload.ReportedResults;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The arguments of {@code journal_log}. Whatever is wrong with them is a {@link FormatException}.
 */
public final class LogArguments {
  private static final String KEY = "idempotency_key";
  private static final Pattern INPUTS_HASH = Pattern.compile("sha256:[0-9a-f]{64}");

  private final JsonObject arguments;

  /** Refuses a name that the schema lacks: one such as is_error must not pass for a success. */
  public LogArguments(JsonObject given, JsonObject schema) {
    JsonObject.Builder kept = JsonObject.builder();
    for (int i = 0; i < given.size(); i++) {
      String name = given.name(i);
      if (!name.startsWith("_") && !schema.object("properties").has(name)) {
        throw fault("there is no argument " + name.substring(0, Math.min(name.length(), 40)));
      } else if (!name.startsWith("_") && given.value(i) != JsonLiteral.NULL) {
        kept.put(name, given.value(i));
      }
    }
    arguments = kept.build();
  }

  String jobId() {
    return arguments.requiredText("job_id");
  }

  String goal() {
    return arguments.has("goal") ? arguments.requiredString("goal") : "";
  }

  Optional<String> key() {
    JsonObject inputs = arguments.object("inputs");
    // Beside other inputs, "operation" is more likely a tool's own parameter, which calls share.
    return text(KEY).or(() -> inputs.size() == 1 ? inputs.string("operation") : Optional.empty());
  }

  /** Returns a text that is the same for two reports exactly if they say the same. */
  String content() {
    return JsonForm.LOSSLESS.text(arguments.without("goal"));
  }

  /** The token's name goes into the caller's pseudonym, so that no token can log as another's. */
  LoggedCall call(String owner, Keep keep) {
    String name = arguments.requiredText("tool_name");
    Tool tool = text("tool_version").map(version -> Tool.of(name, version)).orElse(Tool.of(name));
    String identity = arguments.requiredText("executor_identity");
    LoggedCall call =
        LoggedCall.of(tool.keep(keep), arguments.get("inputs"), ending())
            .caller(owner + "/" + identity)
            .executor(text("external_executor").orElse(identity));
    Json metadata = arguments.get("metadata");
    call = metadata == null ? call : call.attribute("metadata", metadata);
    Json hash = arguments.get("redacted_inputs_hash");
    call = hash == null ? call : call.attribute("redacted_inputs_hash", verbatimIfHash(hash));
    Optional<Instant> start = time("started_at");
    Optional<Instant> end = time("completed_at");
    if (end.isPresent()) {
      call = call.attribute("completed_at", Verbatim.of(arguments.requiredText("completed_at")));
    }
    Optional<Duration> duration =
        duration().or(() -> start.flatMap(from -> end.map(to -> Duration.between(from, to))));
    call = start.isPresent() ? call.startedAt(start.get()) : call;
    return duration.isPresent() ? call.duration(duration.get()) : call;
  }

  /** A commitment with some of its digits redacted could never be opened. */
  private static Object verbatimIfHash(Json value) {
    return value instanceof JsonString text && INPUTS_HASH.matcher(text.value()).matches()
        ? Verbatim.of(text.value())
        : value;
  }

  private Ending ending() {
    Json error = ReportedResults.namesError(arguments) ? arguments.get("error") : null;
    Outcome implied = ReportedResults.ofOutputs(arguments.get("outputs"));
    Outcome outcome =
        Outcome.of(text("outcome").orElse((error == null ? implied : Outcome.FAILED).word()))
            .orElseThrow(
                () -> fault("outcome is not succeeded, failed, cancelled, refused or unknown"));
    Ending ending = Ending.of(outcome).withOutputs(arguments.get("outputs"));
    return error == null
        ? ending
        : ending.withError(
            error instanceof JsonString text ? text.value() : JsonForm.LOSSLESS.text(error));
  }

  private Optional<Duration> duration() {
    Json given = arguments.get("duration_ms");
    if (given == null) {
      return Optional.empty();
    } else if (given instanceof JsonNumber millis) {
      long micros = Math.round(Double.parseDouble(millis.text()) * 1000);
      return Optional.of(Duration.of(micros, ChronoUnit.MICROS));
    }
    throw fault("duration_ms is not a number");
  }

  private Optional<Instant> time(String name) {
    try {
      return text(name).map(text -> OffsetDateTime.parse(text).toInstant());
    } catch (DateTimeParseException e) {
      throw fault(name + " is not a time with an offset, such as 2027-01-04T09:30:00Z");
    }
  }

  private Optional<String> text(String name) {
    return arguments.has(name) ? Optional.of(arguments.requiredText(name)) : Optional.empty();
  }

  private static FormatException fault(String message) {
    return new FormatException("arguments", message);
  }
}
