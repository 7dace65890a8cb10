package dev.aer1.verify;

import dev.aer1.model.json.JsonObject;

/**
 * The result of one check.
 *
 * <p>A report lists equal findings once, with a count. Past 50, further faults are counted under
 * {@code more}. The codes, with the best verdict that each leaves, are:
 *
 * <ul>
 *   <li>A member's name, such as {@code created_at} (failed): it is missing or misspelt.
 *   <li>{@code output_hash}, {@code metadata_hash}, {@code input_hash}, {@code merkle_root}, {@code
 *       steps_digest} (failed): the hash is not that of the content.
 *   <li>{@code binding}, {@code profile} (failed): the record says something other than its
 *       payload, or a signed payload is not ours.
 *   <li>{@code duplicate_member}, {@code number} (failed): a name occurs twice, or a signed number
 *       is no plain integer.
 *   <li>{@code signature} (failed): it is missing, malformed or wrong.
 *   <li>{@code unknown_key}, {@code revoked_key}, {@code issuer} (failed): the key is not trusted,
 *       or not for this issuer.
 *   <li>{@code seq}, {@code prev_digest}, {@code prev_seal}, {@code job_id}, {@code chain}
 *       (failed): a line is missing, added, moved or changed.
 *   <li>{@code lost_entries} (failed): a writer found that lines which it had written were gone.
 *   <li>{@code close}, {@code after_close}, {@code closing_issuer} (failed): a timeline does not
 *       close, something follows the end, or another issuer closed the job.
 *   <li>{@code commitment}, {@code anchor}, {@code proof}, {@code expected}, {@code expected_…},
 *       {@code resolved_record}, {@code step_receipts}, {@code reference_producer} (failed): the
 *       input is not what you said.
 *   <li>{@code workflow_receipt} (failed): a bundle differs from its closing receipt.
 *   <li>{@code json_syntax}, {@code unicode} (failed in a line of a journal, else unreadable): it
 *       is not JSON in UTF-8.
 *   <li>{@code empty}, {@code unknown_record}, {@code no_payload}, {@code limit}, {@code io}
 *       (unreadable): there is nothing to check. An empty timeline fails.
 *   <li>{@code signature} (intact): no key was given, or the form has no signature.
 *   <li>{@code closed}, {@code torn_line}, {@code one_line}, {@code loose_receipts} (intact):
 *       completeness is not shown.
 *   <li>{@code withheld}, {@code legacy}, {@code draft_06}, {@code bundle_text}, {@code
 *       input_hash}, {@code step_receipts}, {@code expected}, {@code resolved_record}, {@code
 *       anchor}, {@code proof}, {@code witnesses} (intact): that part could not be checked.
 *   <li>{@code receipt}, {@code held_from_start}, {@code anchor_reach}, {@code enclosed_proof}
 *       (verified): what held, or a limit of what it shows.
 * </ul>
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
