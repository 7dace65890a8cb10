package dev.aer1.mcp.reply;

import dev.aer1.model.Outcome;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;

/** Reads a call's outcome from what a server says. */
public final class Replies {
  private Replies() {}

  /** Judges an object that holds a call's {@code result} or its {@code error}. */
  public static Outcome outcome(JsonObject holder) {
    boolean error = isSet(holder, "error");
    if (error && !isSet(holder, "result")) {
      return Outcome.FAILED;
    }
    if (error || !(holder.get("result") instanceof JsonObject result)) {
      return Outcome.UNKNOWN;
    }
    return ofResult(result);
  }

  /**
   * Judges the result of a {@code tools/call}, in outline: {@code content} and {@code
   * structuredContent} are {@code true} where it has them. With neither, and no {@code isError}, it
   * is no tool's result and shows nothing.
   */
  public static Outcome ofResult(JsonObject result) {
    if (!isComplete(result)) {
      return Outcome.UNKNOWN;
    }
    if (!isSet(result, "isError")) {
      boolean hasContent =
          result.get("content") == JsonLiteral.TRUE
              || result.get("structuredContent") == JsonLiteral.TRUE;
      return hasContent ? Outcome.SUCCEEDED : Outcome.UNKNOWN;
    }
    if (result.get("isError") == JsonLiteral.FALSE) {
      return Outcome.SUCCEEDED;
    }
    return result.get("isError") == JsonLiteral.TRUE ? Outcome.FAILED : Outcome.UNKNOWN;
  }

  /** Returns the task that a result is only the handle of, or the empty object. */
  public static JsonObject task(JsonObject result, boolean askedForTask) {
    if (result.string("resultType").orElse("").equals("task")) {
      return result;
    }
    return askedForTask ? result.object("task") : JsonObject.EMPTY;
  }

  public static boolean needsInput(JsonObject result) {
    return result.string("resultType").orElse("").equals("input_required");
  }

  public static boolean isSet(JsonObject object, String name) {
    return object.has(name) && object.get(name) != JsonLiteral.NULL;
  }

  private static boolean isComplete(JsonObject result) {
    return !isSet(result, "resultType")
        || result.string("resultType").orElse("").equals("complete");
  }
}
