package dev.aer1.journal;

import dev.aer1.journal.call.CallContext;
import dev.aer1.journal.call.CallSetup;
import dev.aer1.journal.capture.Captured;
import dev.aer1.journal.draft.Attributes;
import dev.aer1.journal.draft.Draft;
import dev.aer1.journal.draft.Payload;
import dev.aer1.journal.draft.Recorder;
import dev.aer1.model.Members;
import dev.aer1.model.Provenance;
import dev.aer1.model.ToolId;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.model.payload.EntryKind;
import dev.aer1.model.payload.SideEffects;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Drafts the receipts of one call. The inputs are captured at once, before a tool can change them.
 */
final class CallDrafts {
  private final Recorder recorder;
  private final Provenance provenance;
  private final String callId;
  private final Keep keep;
  private final List<Captured> names = new ArrayList<>();
  private final JsonObject tool;
  private final JsonObject sideEffects;
  private final JsonObject caller;
  private final JsonObject call;
  private final Map<String, Object> firstAttributes;
  private final Captured inputs;
  private final @Nullable JsonObject approval;
  private volatile @Nullable Attributes fixedAttributes;

  CallDrafts(Recorder recorder, CallSetup setup, String callId) {
    this(recorder, setup, callId, ApprovalCheck.NOT_NEEDED);
  }

  CallDrafts(Recorder recorder, CallSetup setup, String callId, ApprovalCheck check) {
    this.recorder = recorder;
    this.provenance = setup.provenance();
    this.callId = callId;
    this.keep = setup.tool().keptUnder(provenance);
    this.tool = toolOf(setup.tool().id());
    this.sideEffects = sideEffectsOf(setup.tool().declaredEffects());
    this.caller = callerOf(setup.context().caller());
    this.call = callOf(setup.context());
    this.firstAttributes = setup.context().attributes();
    this.inputs = recorder.capture().value("/inputs", setup.inputs(), keep);
    this.approval = check.toJson(recorder, names);
  }

  Draft start(String startedAt) {
    Payload payload =
        payload(firstAttributes)
            .put(Members.CALL, call.with(Members.STARTED_AT, new JsonString(startedAt)))
            .put(Members.OUTPUTS, JsonLiteral.NULL);
    return new Draft(record(recorder.randomId(), EntryKind.START, payload), null);
  }

  /** When a call ran, by the recorder's clock, and whether an earlier result stands for it. */
  record Timing(String startedAt, long micros, boolean late) {}

  Draft result(String id, Ending ending, Timing timing, Map<String, Object> attributes) {
    JsonObject timed =
        call.with(Members.STARTED_AT, new JsonString(timing.startedAt()))
            .with(Members.DURATION_US, JsonNumber.of(timing.micros()));
    JsonObject facts = timing.late() ? timed.with(Members.LATE, JsonLiteral.TRUE) : timed;
    return new Draft(record(id, EntryKind.RESULT, ended(ending, facts, attributes)), null);
  }

  /** Returns the record of a report, which is a start if it has no ending. */
  JsonObject logged(@Nullable Ending ending, JsonObject claims, @Nullable String reportId) {
    Payload payload =
        ending == null
            ? payload(firstAttributes)
                .put(Members.CALL, call)
                .put(Members.OUTPUTS, JsonLiteral.NULL)
            : ended(ending, call, firstAttributes);
    if (claims.size() > 0) {
      payload.put(Members.CLAIMS, claims);
    }
    JsonObject entry = entry(ending == null ? EntryKind.START : EntryKind.RESULT);
    if (reportId != null) {
      entry = entry.with("report_id", new JsonString(reportId));
    }
    return recorder.record(recorder.randomId(), tool, provenance, entry, payload);
  }

  private Payload ended(Ending ending, JsonObject facts, Map<String, Object> attributes) {
    Payload payload =
        payload(attributes)
            .put(Members.CALL, facts.with(Members.OUTCOME, new JsonString(ending.outcome().word())))
            .put(Members.OUTPUTS, recorder.capture().value("/outputs", ending.outputs(), keep));
    if (ending.error() != null) {
      payload.put("error", recorder.capture().value("/error", ending.error(), keep));
    }
    return payload;
  }

  private Payload payload(Map<String, Object> attributes) {
    Payload payload =
        new Payload()
            .mark(names)
            .put(Members.CALLER, caller)
            .put(Members.INPUTS, inputs)
            .put(Members.SIDE_EFFECTS, sideEffects);
    if (!attributes.isEmpty() || approval != null) {
      payload.put(captured(attributes));
    }
    return payload;
  }

  /** A result shares its start's attributes, if capturing them again would change nothing. */
  @SuppressWarnings("ReferenceEquality") // A context copies its map for each new attribute.
  private Attributes captured(Map<String, Object> attributes) {
    boolean unchanged = attributes == firstAttributes;
    Attributes earlier = fixedAttributes;
    if (unchanged && earlier != null) {
      return earlier;
    }
    Attributes captured = Attributes.of(attributes, approval, recorder.capture());
    if (unchanged && captured.fixed()) {
      fixedAttributes = captured;
    }
    return captured;
  }

  private JsonObject record(String id, EntryKind kind, Payload payload) {
    return recorder.record(id, tool, provenance, entry(kind), payload);
  }

  private JsonObject entry(EntryKind kind) {
    return JsonObject.builder().put(Members.CALL_ID, callId).put(Members.KIND, kind.word()).build();
  }

  private JsonObject toolOf(ToolId id) {
    return new ToolId(
            name("/tool/name", id.name()),
            name("/tool/version", id.version()),
            name("/tool/scope", id.scope()))
        .toJson();
  }

  private JsonObject sideEffectsOf(SideEffects effects) {
    List<String> declared = new ArrayList<>();
    for (String effect : effects.declared()) {
      declared.add(name("/side_effects/declared/" + declared.size(), effect));
    }
    return new SideEffects(declared).toJson();
  }

  /** No one can check a pseudonym without the secret, so a name also gets a commitment. */
  private JsonObject callerOf(@Nullable String name) {
    if (name == null) {
      return recorder.caller(null);
    }
    Captured withheld = recorder.capture().value("/caller/name", Withheld.of(name), Keep.ALL);
    names.add(withheld);
    return recorder.caller(name).with("name", withheld.stored());
  }

  private JsonObject callOf(CallContext context) {
    JsonObject.Builder facts = JsonObject.builder();
    if (context.executor() != null) {
      facts.put(Members.EXECUTOR, name("/call/executor", context.executor()));
    }
    if (context.parent() != null) {
      facts.put(Members.PARENT, context.parent().id());
    }
    return facts.build();
  }

  private String name(String pointer, String text) {
    Captured name = recorder.capture().name(pointer, text);
    names.add(name);
    return ((JsonString) name.stored()).value();
  }
}
