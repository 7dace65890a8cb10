package dev.aer1.verify.check;

import dev.aer1.model.Members;
import dev.aer1.model.export.Workflow;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.Report.Kind;
import dev.aer1.verify.hosted.HostedRecords;

/** Tells what a JSON object is meant to be. */
public final class Shape {
  private Shape() {}

  public static Kind of(JsonObject json) {
    if (json.has(Members.CANONICAL_BYTES) || isChained(json)) {
      return Kind.RECEIPT;
    }
    if (json.string("kind").orElse("").equals(HostedRecords.BUNDLE_KIND)) {
      return Kind.BUNDLE;
    }
    if (json.string("type").orElse("").equals(Workflow.TYPE)
        || (json.has("type") && json.has("merkle_root"))) {
      return Kind.WORKFLOW;
    }
    if (json.get("receipt") instanceof JsonObject) {
      return Kind.API_ANSWER;
    }
    return json.has(Members.ID) && json.has(Members.OUTPUT_HASH) ? Kind.RECEIPT : Kind.UNKNOWN;
  }

  public static boolean isChained(JsonObject json) {
    return json.get(Members.CHAIN) instanceof JsonObject;
  }

  /** Returns the receipt inside a server's answer, and anything else as it is. */
  public static JsonObject unwrap(JsonObject json) {
    return of(json) == Kind.API_ANSWER ? json.object("receipt") : json;
  }
}
