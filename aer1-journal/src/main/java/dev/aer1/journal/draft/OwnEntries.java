package dev.aer1.journal.draft;

import dev.aer1.canonical.Sha256;
import dev.aer1.journal.CloseReason;
import dev.aer1.journal.Keep;
import dev.aer1.journal.capture.Captured;
import dev.aer1.model.ToolId;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.model.payload.EntryKind;
import dev.aer1.model.payload.SideEffects;
import dev.aer1.verify.chain.ChainEnd;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Drafts the journal's own entries for one job. */
public final class OwnEntries {
  private static final JsonObject ENTRY =
      JsonObject.builder().put("kind", EntryKind.JOURNAL.word()).build();

  private final Recorder recorder;
  private final String goal;
  private final JsonObject labels;

  public OwnEntries(Recorder recorder, String goal, Map<String, String> labels) {
    this.recorder = recorder;
    JsonObject.Builder labelled = JsonObject.builder();
    for (Map.Entry<String, String> label : labels.entrySet()) {
      labelled.put(label.getKey(), label.getValue());
    }
    this.goal = goal;
    this.labels = labelled.build();
  }

  public Recorder recorder() {
    return recorder;
  }

  public Draft opening(@Nullable ChainEnd continued) {
    // Captured apart, so that no rule is applied to the two names.
    Captured keptLabels = recorder.capture().value("/inputs/labels", labels, Keep.ALL);
    Captured keptGoal = recorder.capture().value("/inputs/goal", new JsonString(goal), Keep.ALL);
    JsonObject inputs =
        JsonObject.builder()
            .put("goal", keptGoal.stored())
            .put("labels", keptLabels.stored())
            .build();
    Payload payload = new Payload().mark(List.of(keptGoal, keptLabels)).put("inputs", inputs);
    if (continued != null) {
      payload.put(
          "continues",
          JsonObject.builder()
              .put("job_id", continued.jobId())
              .put("root_hash", continued.digest())
              .build());
    }
    return draft("journal.open", payload.put("outputs", JsonLiteral.NULL));
  }

  public Draft recovery(byte[] fragment) {
    return event(
        "journal.recover",
        JsonObject.builder().put("sha256", Sha256.hex(fragment)).put("size", fragment.length));
  }

  public Draft gap(Gap gap) {
    return event(
        "journal.gap",
        JsonObject.builder()
            .put("calls", gap.calls())
            .put("from", gap.from().toString())
            .put("to", gap.to().toString()));
  }

  public Draft loss(long written, long found) {
    return event("journal.loss", JsonObject.builder().put("entries", written).put("found", found));
  }

  public Draft closing(CloseReason reason, boolean heldFromStart) {
    return event(
        "journal.close",
        JsonObject.builder()
            .put("held_from_start", heldFromStart)
            .put("reason", reason.name().toLowerCase(Locale.ROOT)));
  }

  private Draft event(String name, JsonObject.Builder outputs) {
    return draft(
        name, new Payload().put("inputs", JsonObject.EMPTY).put("outputs", outputs.build()));
  }

  private Draft draft(String name, Payload payload) {
    payload.put("caller", recorder.caller(null)).put("side_effects", SideEffects.NONE.toJson());
    JsonObject tool = new ToolId(name, "1", "journal").toJson();
    return new Draft(
        recorder.record(recorder.randomId(), tool, recorder.executed(), ENTRY, payload), null);
  }
}
