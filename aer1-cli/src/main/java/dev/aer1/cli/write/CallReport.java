package dev.aer1.cli.write;

import dev.aer1.canonical.JsonForm;
import dev.aer1.cli.shell.Text;
import dev.aer1.journal.Ending;
import dev.aer1.journal.LoggedCall;
import dev.aer1.journal.Tool;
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
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the JSON that {@code log} is given. */
final class CallReport {
  private static final List<String> MEMBERS =
      List.of(
          "inputs",
          "outputs",
          "outcome",
          "error",
          "executor",
          "attributes",
          "started_at",
          "duration_ms",
          "idempotency_key");

  private CallReport() {}

  /** Refuses a member that it does not know: one such as is_error must not pass for a success. */
  static LoggedCall read(Tool tool, Json json) {
    if (!(json instanceof JsonObject all) || !(all.has("inputs") || all.has("outputs"))) {
      throw fault("a report is an object such as {\"inputs\": ..., \"outputs\": ...}");
    }
    JsonObject report = all;
    for (int i = 0; i < all.size(); i++) {
      if (!MEMBERS.contains(all.name(i))) {
        throw fault(
            "a report has no member "
                + Text.fit(all.name(i), 40)
                + "; it may have "
                + String.join(", ", MEMBERS));
      }
      report = all.value(i) == JsonLiteral.NULL ? report.without(all.name(i)) : report;
    }
    return withDetails(LoggedCall.of(tool, report.get("inputs"), ending(report)), report);
  }

  private static Ending ending(JsonObject report) {
    Json error = ReportedResults.namesError(report) ? report.get("error") : null;
    // A report without outputs is of a tool that returned nothing.
    Json outputs = Objects.requireNonNullElse(report.get("outputs"), JsonLiteral.NULL);
    Outcome outcome = error == null ? ReportedResults.ofOutputs(outputs) : Outcome.FAILED;
    if (report.has("outcome")) {
      outcome =
          Outcome.of(report.requiredText("outcome"))
              .orElseThrow(
                  () -> fault("outcome is not succeeded, failed, cancelled, refused or unknown"));
    }
    Ending ending = Ending.of(outcome).withOutputs(report.get("outputs"));
    if (error == null) {
      return ending;
    }
    return ending.withError(
        error instanceof JsonString text ? text.value() : JsonForm.LOSSLESS.text(error));
  }

  private static LoggedCall withDetails(LoggedCall plain, JsonObject report) {
    LoggedCall call = plain;
    if (report.has("executor")) {
      call = call.executor(report.requiredText("executor"));
    }
    if (report.has("idempotency_key")) {
      call = call.key(report.requiredText("idempotency_key"));
    }
    if (report.has("started_at")) {
      call = call.startedAt(time(report.requiredText("started_at")));
    }
    if (report.has("duration_ms")) {
      call = call.duration(duration(report.get("duration_ms")));
    }
    if (report.has("attributes") && !(report.get("attributes") instanceof JsonObject)) {
      throw fault("attributes is not an object");
    }
    JsonObject attributes = report.object("attributes");
    for (int i = 0; i < attributes.size(); i++) {
      call = call.attribute(attributes.name(i), attributes.value(i));
    }
    return call;
  }

  private static Instant time(String text) {
    try {
      return OffsetDateTime.parse(text).toInstant();
    } catch (DateTimeParseException e) {
      throw fault("started_at is not a time with an offset, such as 2027-01-04T09:30:00Z");
    }
  }

  private static Duration duration(@Nullable Json millis) {
    double value = millis instanceof JsonNumber number ? Double.parseDouble(number.text()) : -1;
    if (value < 0) {
      throw fault("duration_ms is not a number from 0");
    }
    return Duration.of(Math.round(value * 1000), ChronoUnit.MICROS);
  }

  private static FormatException fault(String message) {
    return new FormatException("report", message);
  }
}
