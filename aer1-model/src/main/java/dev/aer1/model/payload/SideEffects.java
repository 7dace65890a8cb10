package dev.aer1.model.payload;

import dev.aer1.model.FormatException;
import dev.aer1.model.Members;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import java.util.List;

/** What a tool's declaration says that it changes. Never empty. */
public record SideEffects(List<String> declared) {
  /** Nothing was said, so the tool may change anything. */
  public static final SideEffects UNDECLARED = new SideEffects(List.of("undeclared"));

  /** The tool only reads. */
  public static final SideEffects NONE = new SideEffects(List.of("none"));

  /** Checks the syntax. */
  public SideEffects {
    declared = List.copyOf(declared);
    if (declared.isEmpty() || declared.contains("")) {
      throw new FormatException(
          Members.SIDE_EFFECTS, "side effects need at least one non-empty name");
    }
    if (declared.size() > 1 && (declared.contains("none") || declared.contains("undeclared"))) {
      throw new FormatException(
          Members.SIDE_EFFECTS, "none and undeclared stand alone: " + declared);
    }
  }

  /** Tells whether the tool is declared to change nothing. */
  public boolean isNone() {
    return declared.equals(NONE.declared);
  }

  /** Returns the payload's {@code side_effects} member. */
  public JsonObject toJson() {
    return JsonObject.builder().put(Members.DECLARED, JsonArray.ofStrings(declared)).build();
  }
}
