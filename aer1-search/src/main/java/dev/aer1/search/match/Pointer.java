package dev.aer1.search.match;

import dev.aer1.model.Members;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.search.read.StoredCall;
import dev.aer1.verify.read.RecordedApproval;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A JSON Pointer (RFC 6901) into a call's payload. */
public record Pointer(String text, List<String> path) {
  private static final List<String> ROOTS =
      List.of(
          Members.INPUTS,
          Members.OUTPUTS,
          "error",
          "attributes",
          Members.CALL,
          Members.CALLER,
          Members.CLAIMS,
          Members.SIDE_EFFECTS,
          Members.TOOL);

  /**
   * Reads one.
   *
   * @throws IllegalArgumentException if it is misspelt, or names nothing that a payload has
   */
  public static Pointer of(String text) {
    List<String> path = new ArrayList<>();
    for (String step : text.split("/", -1)) {
      if (step.replace("~0", "_").replace("~1", "_").contains("~")) {
        throw new IllegalArgumentException(
            "in " + text + ", write ~0 for a ~ and ~1 for a / in a name");
      }
      path.add(step.replace("~1", "/").replace("~0", "~"));
    }
    if (path.size() < 2 || !path.remove(0).isEmpty() || !ROOTS.contains(path.get(0))) {
      throw new IllegalArgumentException(
          "'"
              + text
              + "' is not a path such as /inputs/amount. It begins with one of /"
              + String.join(", /", ROOTS));
    }
    return new Pointer(text, List.copyOf(path));
  }

  /** Returns the value, or null if the call has none there or only a stand-in for it. */
  public @Nullable Json in(StoredCall call) {
    if (text.startsWith(RecordedApproval.POINTER + "/") && call.last().approval().isEmpty()) {
      return null; // Such as what a reporter claimed to an earlier version.
    }
    Json value = Values.at(call.payload(), path);
    boolean standIn =
        value == JsonLiteral.NULL
            && (call.payload().object(Members.CAPTURE).has(text)
                || (!call.isFinished() && path.get(0).equals(Members.OUTPUTS)));
    return standIn ? null : value;
  }
}
