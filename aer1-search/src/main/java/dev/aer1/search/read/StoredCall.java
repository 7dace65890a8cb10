package dev.aer1.search.read;

import dev.aer1.model.Members;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.read.Call;
import dev.aer1.verify.read.Mark;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * A call as the journal has it now.
 *
 * @param lines each of its lines, read alone
 * @param opening the inputs of line 1 of its first line's job: the goal and the labels
 */
public record StoredCall(CallRef ref, List<Call> lines, JsonObject opening) {
  /** A name or a prompt is always withheld, and is no part of what a tool got or gave. */
  private static final List<String> CONTENT = List.of("/inputs", "/outputs", "/error");

  private static final Set<String> NOT_KEPT =
      Set.of("withheld", "partial", "binary", "oversize", "unloaded", "stream", "unserializable");

  static boolean isStart(Call line) {
    return line.receipt()
        .toJson()
        .object(Members.ENTRY)
        .string(Members.KIND)
        .orElse("")
        .equals("start");
  }

  public Call last() {
    return lines.get(lines.size() - 1);
  }

  public boolean isFinished() {
    return !isStart(last());
  }

  /** Returns the last line's payload. A reporter may have given the inputs with the start alone. */
  public JsonObject payload() {
    Json first = lines.get(0).inputs().orElse(JsonLiteral.NULL);
    boolean lacking = last().inputs().orElse(JsonLiteral.NULL) == JsonLiteral.NULL;
    return lacking && first != JsonLiteral.NULL
        ? last().payload().with(Members.INPUTS, first)
        : last().payload();
  }

  /** Tells of the job's labels, and then of the call's own. */
  public void forEachLabel(BiConsumer<String, String> action) {
    for (JsonObject holder : List.of(opening, lines.get(0).attributes(), last().attributes())) {
      JsonObject labels = holder.object(Members.LABELS);
      for (int i = 0; i < labels.size(); i++) {
        action.accept(labels.name(i), labels.string(labels.name(i)).orElse(""));
      }
    }
  }

  public boolean isContentKept() {
    for (Call line : lines) {
      if (line.isWithheld()) {
        return false;
      }
      for (Mark mark : line.marks()) {
        if (CONTENT.stream().noneMatch(mark.pointer()::startsWith)) {
          continue;
        }
        if (!Collections.disjoint(mark.as(), NOT_KEPT)
            || line.payload().object(Members.CAPTURE).object(mark.pointer()).has("omitted")) {
          return false;
        }
      }
    }
    return true;
  }
}
