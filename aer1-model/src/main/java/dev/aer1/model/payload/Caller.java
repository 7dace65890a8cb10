package dev.aer1.model.payload;

import dev.aer1.model.Members;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.JsonObject;

/** Who asked for a call. The id is opaque, and stable for one issuer's secret. */
public record Caller(String type, String id) {
  /** Checks the syntax. */
  public Caller {
    Syntax.requireText("caller.type", type);
    Syntax.requireText("caller.id", id);
  }

  /** Returns the payload's {@code caller} member. */
  public JsonObject toJson() {
    return JsonObject.builder().put(Members.ID, id).put(Members.TYPE, type).build();
  }
}
