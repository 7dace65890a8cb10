package dev.aer1.journal.draft;

import dev.aer1.journal.Keep;
import dev.aer1.journal.Verbatim;
import dev.aer1.journal.Withheld;
import dev.aer1.journal.capture.Capture;
import dev.aer1.journal.capture.Captured;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.verify.read.RecordedApproval;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A call's attributes as a receipt stores them.
 *
 * @param captured those that went through capture, for their marks
 * @param fixed whether no value can change, or be found later to hold a secret
 */
public record Attributes(Json stored, Captured captured, boolean fixed) {
  /** Captures attributes, and then adds the {@link Verbatim} ones and an approval as they are. */
  public static Attributes of(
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
    for (Map.Entry<String, Object> each : verbatim.entrySet()) {
      stored = with(stored, each.getKey(), ((Verbatim) each.getValue()).toJson());
    }
    return new Attributes(stored, value, isFixed(toCapture));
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

  private static boolean isFixed(Map<String, Object> attributes) {
    for (Object value : attributes.values()) {
      if (!(value instanceof Withheld withheld && withheld.value() instanceof String)) {
        return false;
      }
    }
    return true;
  }
}
