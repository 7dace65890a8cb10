package dev.aer1.model;

import dev.aer1.model.json.JsonObject;

/** The tool that a receipt names. No part is empty. */
public record ToolId(String name, String version, String scope) {
  /** Checks the syntax. */
  public ToolId {
    if (name.isEmpty() || version.isEmpty() || scope.isEmpty()) {
      throw new FormatException(
          Members.TOOL, "tool is not an object with name/version/scope strings");
    }
  }

  /** Reads a receipt's {@code tool} member. */
  public static ToolId of(JsonObject json) {
    return new ToolId(
        json.string(Members.NAME).orElse(""),
        json.string(Members.VERSION).orElse(""),
        json.string(Members.SCOPE).orElse(""));
  }

  /** Returns the {@code tool} member. */
  public JsonObject toJson() {
    return JsonObject.builder()
        .put(Members.NAME, name)
        .put(Members.SCOPE, scope)
        .put(Members.VERSION, version)
        .build();
  }
}
