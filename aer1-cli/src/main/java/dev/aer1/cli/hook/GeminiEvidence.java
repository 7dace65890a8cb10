package dev.aer1.cli.hook;

import dev.aer1.model.Outcome;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.model.payload.ReportedResults;

/** Reads Gemini CLI's results, many of whose failures show only in a text meant for the model. */
final class GeminiEvidence {
  private GeminiEvidence() {}

  static Outcome of(JsonObject event, JsonObject result) {
    if (ReportedResults.namesError(result)) {
      return Outcome.FAILED;
    } else if (!result.has("llmContent")) {
      return Outcome.UNKNOWN;
    } else if (event.has("mcp_context")) {
      return Outcome.SUCCEEDED;
    }
    String text = unwrapped(textOf(result));
    String display = result.string("returnDisplay").orElse("");
    String tool = event.string("tool_name").orElse("");
    if (tool.equals("run_shell_command")) {
      return ofShell(text, display);
    } else if (tool.equals("invoke_agent")
        || result.object("returnDisplay").has("isSubagentProgress")) {
      return ofSubagent(text);
    } else if (startsWithAny(display, "Error", "Failed")) {
      return Outcome.FAILED;
    } else if (startsWithAny(display, "Cancelled", "Search cancelled", "User dismissed")) {
      return Outcome.CANCELLED;
    }
    return tool.equals("exit_plan_mode") && text.startsWith("Plan rejected")
        ? Outcome.REFUSED
        : Outcome.SUCCEEDED;
  }

  /**
   * A command that ran to its end gives its output, a line for each thing that went wrong or goes
   * on, and its process group. Earlier versions give each of those lines, if only to say "(none)".
   * Any other text, such as a model's summary, shows no success.
   */
  private static Outcome ofShell(String text, String display) {
    if (text.startsWith("Command was ")) {
      return text.startsWith("Command was cancelled") ? Outcome.CANCELLED : Outcome.FAILED;
    } else if (!startsWithAny(text, "Output: ", "Command: ")) {
      return Outcome.UNKNOWN;
    }
    String report = without("Process Group PGID: ", text);
    if (report.equals("Output: " + display)) {
      return Outcome.SUCCEEDED; // It is all output, whatever its last line looks like.
    }
    boolean whole = !report.equals(text) && text.startsWith("Output: ");
    report = without("Background PIDs: (none)", report);
    boolean goesOn = lastLine(report).startsWith("Background PIDs: ");
    String end = lastLine(without("Signal: (none)", without("Background PIDs: ", report)));
    boolean zero = end.equals("Exit Code: 0");
    if (!zero && startsWithAny(end, "Exit Code: ", "Signal: ")) {
      return Outcome.FAILED;
    }
    return (whole || zero) && !goesOn ? Outcome.SUCCEEDED : Outcome.UNKNOWN;
  }

  private static Outcome ofSubagent(String text) {
    String rest = text.substring(text.indexOf('\n') + 1);
    if (rest.startsWith("Termination Reason: GOAL\n")) {
      return Outcome.SUCCEEDED;
    } else if (rest.startsWith("Termination Reason: ")) {
      return rest.startsWith("Termination Reason: ABORTED") ? Outcome.CANCELLED : Outcome.FAILED;
    }
    return Outcome.UNKNOWN;
  }

  private static String textOf(JsonObject result) {
    Json content = result.get("llmContent");
    if (content instanceof JsonArray parts
        && !parts.items().isEmpty()
        && parts.items().get(0) instanceof JsonObject first) {
      return first.string("text").orElse("");
    }
    return content instanceof JsonString text ? text.value() : "";
  }

  /** The agent escapes the closing tag inside the text, and may add remarks after it. */
  private static String unwrapped(String text) {
    int start = text.indexOf('\n') + 1;
    int end = text.indexOf("\n</untrusted_context>", start);
    return text.startsWith("<untrusted_context") && end >= 0 ? text.substring(start, end) : text;
  }

  private static String lastLine(String text) {
    return text.substring(text.lastIndexOf('\n') + 1);
  }

  /** Drops a text's last line if that begins with a prefix. */
  private static String without(String prefix, String text) {
    int end = text.lastIndexOf('\n');
    return end >= 0 && text.startsWith(prefix, end + 1) ? text.substring(0, end) : text;
  }

  private static boolean startsWithAny(String text, String... prefixes) {
    for (String prefix : prefixes) {
      if (text.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
