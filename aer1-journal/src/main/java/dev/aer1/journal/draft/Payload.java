package dev.aer1.journal.draft;

import dev.aer1.journal.Keep;
import dev.aer1.journal.Verbatim;
import dev.aer1.journal.capture.Capture;
import dev.aer1.journal.capture.Captured;
import dev.aer1.model.Members;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.verify.IssuerSecret;
import dev.aer1.verify.read.RecordedApproval;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Collects the members of one payload, together with the marks that their capture left. */
public final class Payload {
  private final JsonObject.Builder members = JsonObject.builder();
  private final List<Captured> captured = new ArrayList<>();

  public Payload put(String name, Json value) {
    members.put(name, value);
    return this;
  }

  public Payload put(String name, Captured value) {
    captured.add(value);
    return put(name, value.stored());
  }

  /**
   * Captures a call's attributes, and then adds the {@link Verbatim} ones and an approval as they
   * are.
   */
  public Payload putAttributes(
      Map<String, Object> attributes, @Nullable JsonObject approval, Capture capture) {
    Map<String, Object> toCapture = new HashMap<>();
    Map<String, Object> verbatim = new TreeMap<>();
    attributes.forEach(
        (name, value) ->
            (Verbatim.isAttribute(name, value) ? verbatim : toCapture).put(name, value));
    Captured value = capture.value("/attributes", toCapture, Keep.ALL);
    Json stored = value.stored();
    if (approval != null) {
      if (!(stored instanceof JsonObject)) {
        // Pairs, or too large. Neither may move the approval or push it out.
        value = capture.value("/attributes/others", toCapture, Keep.ALL);
        stored = JsonObject.builder().put("others", value.stored()).build();
      }
      stored = with(stored, RecordedApproval.ATTRIBUTE, approval);
    }
    captured.add(value);
    for (Map.Entry<String, Object> each : verbatim.entrySet()) {
      stored = with(stored, each.getKey(), ((Verbatim) each.getValue()).toJson());
    }
    return put("attributes", stored);
  }

  /** An object is stored as a list of pairs if one of its names was redacted. */
  private static Json with(Json stored, String name, Json value) {
    if (stored instanceof JsonArray pairs) {
      List<Json> more = new ArrayList<>(pairs.items());
      more.add(new JsonArray(List.of(new JsonString(name), value)));
      return new JsonArray(more);
    }
    return stored instanceof JsonObject object ? object.with(name, value) : stored;
  }

  /** Adds the marks of values that lie deeper than a member of their own. */
  public Payload mark(List<Captured> values) {
    captured.addAll(values);
    return this;
  }

  public JsonObject build(IssuerSecret secret, String receiptId) {
    JsonObject marks = Captured.marks(captured, secret, receiptId);
    return (marks.size() == 0 ? members : members.put(Members.CAPTURE, marks)).build();
  }
}
