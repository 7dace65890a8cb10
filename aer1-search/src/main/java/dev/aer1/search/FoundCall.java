package dev.aer1.search;

import dev.aer1.model.Link;
import dev.aer1.model.Members;
import dev.aer1.model.Outcome;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.search.match.Pointer;
import dev.aer1.search.read.LineRef;
import dev.aer1.search.read.StoredCall;
import dev.aer1.verify.read.Call;
import dev.aer1.verify.read.Calls;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A call that a search found: its start, its result and any late result, which may lie in a later
 * job. It says what the receipts say, and nothing in it is verified. Immutable.
 */
public final class FoundCall {
  final StoredCall stored;

  FoundCall(StoredCall stored) {
    this.stored = stored;
  }

  /** Returns the id of the job in which the call began. */
  public String jobId() {
    return LineRef.idOf(stored.ref().first().job());
  }

  /** Returns the position of the call's first line in that job. */
  public long seq() {
    return stored.ref().first().seq();
  }

  /** Returns what {@link CallQuery#after} takes, in any store, to go on with older calls. */
  public String place() {
    return CallQuery.placeOf(stored.ref());
  }

  /** Returns when the call began, by the recorder's clock. */
  public Instant time() {
    return stored.lines().get(0).startedAt();
  }

  /** Returns the job's goal, which may be empty. */
  public String goal() {
    return stored.opening().string(Members.GOAL).orElse("");
  }

  /** Returns the job's labels together with the call's own, which outrank them. */
  public Map<String, String> labels() {
    Map<String, String> labels = new TreeMap<>();
    stored.forEachLabel(labels::put);
    return labels;
  }

  /** Returns the latest outcome. An erased call has none. */
  public Optional<Outcome> outcome() {
    return stored.last().outcome();
  }

  /** Tells whether the call has a result. One that has none is still running, or never ended. */
  public boolean isFinished() {
    return stored.isFinished();
  }

  /** Tells whether the content is all there, apart from redacted secrets. */
  public boolean isContentKept() {
    return stored.isContentKept();
  }

  /** Returns the call's start, if it has one, together with its latest result. */
  public Call call() {
    if (stored.lines().size() == 1) {
      return stored.last();
    }
    try (Stream<Call> paired =
        Calls.of(Stream.of(stored.lines().get(0).receipt(), stored.last().receipt()))) {
      return paired.reduce((earlier, later) -> later).orElseThrow();
    }
  }

  /** Returns all the call's receipts, in order. */
  public List<Receipt> receipts() {
    return stored.lines().stream().map(Call::receipt).toList();
  }

  /**
   * Returns the value at a JSON Pointer into the payload, such as {@code /inputs/amount}.
   *
   * @throws IllegalArgumentException if that is no such pointer
   */
  public Optional<Json> value(String pointer) {
    return Optional.ofNullable(Pointer.of(pointer).in(stored));
  }

  /** Returns what {@code aer1 find --format jsonl} prints. */
  public JsonObject toJson() {
    Call last = stored.last();
    JsonObject payload = stored.payload();
    JsonObject.Builder labels = JsonObject.builder();
    labels().forEach(labels::put);
    JsonObject.Builder json =
        JsonObject.builder()
            .put("time", time().toString())
            .put("job_id", jobId())
            .put("receipt_id", last.receipt().id())
            .put("call_id", last.id())
            .put("tool", last.tool().name())
            .put(
                "outcome",
                outcome()
                    .<Json>map(outcome -> new JsonString(outcome.word()))
                    .orElse(JsonLiteral.NULL))
            .put("finished", isFinished())
            .put("badge", last.provenance().badge())
            .put("goal", goal())
            .put("labels", labels.build())
            .put("content_kept", isContentKept())
            .put(
                "inputs", Objects.requireNonNullElse(payload.get(Members.INPUTS), JsonLiteral.NULL))
            .put("outputs", last.outputs().orElse(JsonLiteral.NULL));
    for (String optional : List.of("error", "attributes", Members.CAPTURE)) {
      Json value = payload.get(optional);
      if (value != null) {
        json.put(optional, value);
      }
    }
    last.duration()
        .ifPresent(took -> json.put(Members.DURATION_US, TimeUnit.MICROSECONDS.convert(took)));
    List<Json> entries = new ArrayList<>();
    for (Call line : stored.lines()) {
      Link link = line.receipt().link().orElseThrow();
      entries.add(
          JsonObject.builder()
              .put("job_id", link.jobId())
              .put("seq", link.seq())
              .put("receipt_id", line.receipt().id())
              .build());
    }
    return json.put("entries", new JsonArray(entries)).build();
  }

  @Override
  public String toString() {
    return stored.last() + " in " + jobId();
  }
}
