package dev.aer1.model;

import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;

/**
 * A section 7.3 statement of where a job ends. Kept out of the issuer's reach, it shows a job that
 * was later cut short or rewritten.
 *
 * @param finalEntryDigest the job's root hash
 * @param publishedAt an RFC 3339 time, on the word of whoever wrote the commitment
 */
public record Commitment(
    String jobId, String finalEntryDigest, long entryCount, String publishedAt) {
  /** Checks the syntax. */
  public Commitment {
    Syntax.requireText("job_id", jobId);
    Syntax.requireDigest("final_entry_digest", finalEntryDigest);
    if (entryCount < 1) {
      throw new FormatException("entry_count", "entry_count is not written as an integer from 1");
    }
    Syntax.requireTime("published_at", publishedAt);
  }

  /** Reads a commitment, and ignores other members. */
  public static Commitment of(JsonObject json) {
    boolean plain = json.get("entry_count") instanceof JsonNumber count && count.isPlainInteger();
    return new Commitment(
        json.requiredText("job_id"),
        json.requiredText("final_entry_digest"),
        plain ? json.integer("entry_count").orElse(0) : 0,
        json.requiredText("published_at"));
  }

  /** Returns the commitment's four members. */
  public JsonObject toJson() {
    return JsonObject.builder()
        .put("entry_count", entryCount)
        .put("final_entry_digest", finalEntryDigest)
        .put("job_id", jobId)
        .put("published_at", publishedAt)
        .build();
  }
}
