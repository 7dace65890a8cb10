package dev.aer1.cli.hook;

import static dev.aer1.model.payload.ReportedResults.exitCode;
import static dev.aer1.model.payload.ReportedResults.httpStatus;
import static dev.aer1.model.payload.ReportedResults.isMarkedAsError;
import static dev.aer1.model.payload.ReportedResults.membersOf;
import static dev.aer1.model.payload.ReportedResults.showsFailure;

import dev.aer1.model.Outcome;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads what an event and its result show of how a call ended. Some agents send the same event
 * after a failure, and all send it for work that has only been launched.
 */
final class Evidence {
  private static final Set<String> FINISHED = Set.of("completed", "success", "succeeded", "ok");

  private Evidence() {}

  /** Judges the result in the event that an agent sends after a call. */
  static Outcome of(@Nullable Agent agent, JsonObject event, @Nullable Json result) {
    String tool = event.string("tool_name").orElse("");
    JsonObject members = membersOf(result);
    boolean eventSuffices = meansSuccess(agent, event, result);
    if (result == null || result == JsonLiteral.NULL) {
      return Outcome.UNKNOWN;
    } else if (isMarkedAsError(members)) {
      return Outcome.FAILED;
    } else if (agent == Agent.GEMINI) {
      return GeminiEvidence.of(event, members);
    } else if (agent == Agent.CODEX) {
      return ofCodex(tool, result);
    } else if (eventSuffices && (tool.startsWith("mcp__") || tool.startsWith("MCP:"))) {
      return Outcome.SUCCEEDED; // The members are the tool's data, and an error has its own event.
    } else if (showsFailure(members)) {
      return Outcome.FAILED;
    } else if (members.get("interrupted") == JsonLiteral.TRUE) {
      return Outcome.CANCELLED;
    } else if (leavesDoubt(event.object("tool_input"), members)) {
      return Outcome.UNKNOWN;
    }
    return eventSuffices || showsSuccess(members) ? Outcome.SUCCEEDED : Outcome.UNKNOWN;
  }

  /** Tells whether the sender would have reported a failure of this call by another event. */
  private static boolean meansSuccess(
      @Nullable Agent agent, JsonObject event, @Nullable Json result) {
    String tool = event.string("tool_name").orElse("");
    if (agent == Agent.CURSOR) {
      // A shell's structured result has an exit code, unless the command still runs.
      return !tool.equals("Shell") || result instanceof JsonString;
    } else if (agent == null) {
      // The protocol is Claude Code's, so its rule holds until a payload departs from it.
      boolean bareOutput = tool.equals("Bash") && result instanceof JsonString;
      String transcript = event.string("transcript_path").orElse("").replace('\\', '/');
      return !(event.has("timestamp")
          || event.has("model")
          || transcript.contains("/.")
          || bareOutput);
    }
    return agent == Agent.CLAUDE;
  }

  /** A shell's result is the command's bare output, which may say anything. */
  private static Outcome ofCodex(String tool, Json result) {
    if (tool.equals("apply_patch")
        && result instanceof JsonString text
        && text.value().startsWith("Exit code: ")) {
      return text.value().startsWith("Exit code: 0\n") ? Outcome.SUCCEEDED : Outcome.FAILED;
    }
    return membersOf(result).get("content") instanceof JsonArray
        ? Outcome.SUCCEEDED
        : Outcome.UNKNOWN;
  }

  private static boolean showsSuccess(JsonObject result) {
    return result.get("success") == JsonLiteral.TRUE
        || result.get("isError") == JsonLiteral.FALSE
        || result.string("result_type").orElse("").equals("success")
        || exitCode(result, 1) == 0;
  }

  /** Tells whether the work goes on, was cut short, or ended in a way that may be a failure. */
  private static boolean leavesDoubt(JsonObject input, JsonObject result) {
    String status = result.string("status").orElse("completed");
    return input.get("run_in_background") == JsonLiteral.TRUE
        || input.get("is_background") == JsonLiteral.TRUE
        || result.string("backgroundTaskId").isPresent()
        || result.has("timedOutAfterMs")
        || result.get("timedOut") == JsonLiteral.TRUE
        || result.get("isAsync") == JsonLiteral.TRUE
        || (result.has("taskId") && result.has("timeoutMs")) // A monitor was started.
        // Claude Code guesses from the last program's name that an exit code above 0 is harmless.
        || result.string("returnCodeInterpretation").isPresent()
        || httpStatus(result) >= 300
        || !FINISHED.contains(status);
  }
}
