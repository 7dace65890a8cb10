package dev.aer1.journal;

import dev.aer1.canonical.Sha256;
import dev.aer1.model.EntryKind;
import dev.aer1.model.SideEffects;
import dev.aer1.model.ToolId;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Drafts the journal's own entries for one job. */
final class OwnEntries {
  private static final JsonObject ENTRY =
      JsonObject.builder().put("kind", EntryKind.JOURNAL.word()).build();

  private final Recorder recorder;
  private final JsonObject purpose;

  OwnEntries(Recorder recorder, String goal, Map<String, String> labels) {
    this.recorder = recorder;
    JsonObject.Builder labelled = JsonObject.builder();
    for (Map.Entry<String, String> label : labels.entrySet()) {
      labelled.put(label.getKey(), label.getValue());
    }
    this.purpose = JsonObject.builder().put("goal", goal).put("labels", labelled.build()).build();
  }

  Draft opening(@Nullable Head continued) {
    Payload payload =
        new Payload().put("inputs", recorder.capture().value("/inputs", purpose, Keep.ALL));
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

  Draft recovery(byte[] fragment) {
    return event(
        "journal.recover",
        JsonObject.builder().put("sha256", Sha256.hex(fragment)).put("size", fragment.length));
  }

  Draft gap(Gap gap) {
    return event(
        "journal.gap",
        JsonObject.builder().put("calls", gap.calls()).put("from", gap.from()).put("to", gap.to()));
  }

  Draft loss(long written, long found) {
    return event("journal.loss", JsonObject.builder().put("entries", written).put("found", found));
  }

  Draft closing(CloseReason reason, boolean heldFromStart) {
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
