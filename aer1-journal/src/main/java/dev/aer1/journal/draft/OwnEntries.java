package dev.aer1.journal.draft;

import dev.aer1.canonical.Sha256;
import dev.aer1.journal.CloseReason;
import dev.aer1.journal.Keep;
import dev.aer1.journal.capture.Captured;
import dev.aer1.model.Members;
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
      JsonObject.builder().put(Members.KIND, EntryKind.JOURNAL.word()).build();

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
            .put(Members.GOAL, keptGoal.stored())
            .put(Members.LABELS, keptLabels.stored())
            .build();
    Payload payload = new Payload().mark(List.of(keptGoal, keptLabels)).put(Members.INPUTS, inputs);
    if (continued != null) {
      payload.put(
          Members.CONTINUES,
          JsonObject.builder()
              .put(Members.JOB_ID, continued.jobId())
              .put(Members.ROOT_HASH, continued.digest())
              .build());
    }
    return draft(Members.JOURNAL_OPEN, payload.put(Members.OUTPUTS, JsonLiteral.NULL));
  }

  public Draft recovery(byte[] fragment) {
    return event(
        Members.JOURNAL_RECOVER,
        JsonObject.builder()
            .put(Members.SHA256, Sha256.hex(fragment))
            .put(Members.SIZE, fragment.length));
  }

  public Draft gap(Gap gap) {
    return event(
        Members.JOURNAL_GAP,
        JsonObject.builder()
            .put(Members.CALLS, gap.calls())
            .put(Members.FROM, gap.from().toString())
            .put(Members.TO, gap.to().toString()));
  }

  public Draft loss(long written, long found) {
    return event(
        Members.JOURNAL_LOSS,
        JsonObject.builder().put(Members.ENTRIES, written).put(Members.FOUND, found));
  }

  public Draft closing(CloseReason reason, boolean heldFromStart) {
    return event(
        Members.JOURNAL_CLOSE,
        JsonObject.builder()
            .put(Members.HELD_FROM_START, heldFromStart)
            .put(Members.REASON, reason.name().toLowerCase(Locale.ROOT)));
  }

  private Draft event(String name, JsonObject.Builder outputs) {
    return draft(
        name,
        new Payload().put(Members.INPUTS, JsonObject.EMPTY).put(Members.OUTPUTS, outputs.build()));
  }

  private Draft draft(String name, Payload payload) {
    payload
        .put(Members.CALLER, recorder.caller(null))
        .put(Members.SIDE_EFFECTS, SideEffects.NONE.toJson());
    JsonObject tool = new ToolId(name, "1", "journal").toJson();
    return new Draft(
        recorder.record(recorder.randomId(), tool, recorder.executed(), ENTRY, payload), null);
  }
}
