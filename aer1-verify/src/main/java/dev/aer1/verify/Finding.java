package dev.aer1.verify;

import dev.aer1.model.json.JsonObject;

/**
 * The result of one check.
 *
 * @param check a stable code, such as {@code output_hash}
 * @param reason a sentence for people, which may change. It quotes no free text of the input's
 * @param verdict the best verdict that this finding leaves possible
 * @param seq the position of the entry or step, from 1, or 0 if it concerns the whole input
 * @param line the line of the file, from 1, or 0 if there is none to name
 * @param count how often the same was found; the position is that of the first
 */
public record Finding(
    String check,
    CheckOutcome outcome,
    String reason,
    Verdict verdict,
    long seq,
    long line,
    long count) {
  /** Returns the same finding at a position and a line. */
  public Finding at(long seq, long line) {
    return new Finding(check, outcome, reason, verdict, seq, line, count);
  }

  /** Returns an item of a report's {@code checks}. */
  public JsonObject toJson() {
    JsonObject.Builder json =
        JsonObject.builder()
            .put("check", check)
            .put("outcome", outcome.word())
            .put("reason", reason);
    if (seq > 0) {
      json.put("seq", seq);
    }
    if (line > 0) {
      json.put("line", line);
    }
    if (count > 1) {
      json.put("count", count);
    }
    return json.build();
  }

  /** Returns one line for people, with the place first. */
  @Override
  public String toString() {
    String entry = seq > 0 && seq != line ? "entry " + seq + ": " : "";
    String place = line > 0 ? "line " + line + (entry.isEmpty() ? ": " : ", ") + entry : entry;
    return place
        + reason
        + (count > 1 ? " (and " + (count - 1) + " more like it)" : "")
        + " ["
        + check
        + "]";
  }
}
