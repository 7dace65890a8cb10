package dev.aer1.verify.audit;

import dev.aer1.model.json.JsonObject;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;

/**
 * An erasure or a retirement that a ledger records.
 *
 * @param time when it was entered, by the issuer's clock
 * @param reason the issuer's own words, unless the store has lost them. Escape them to show them
 * @param jobId the job, if it is still in the store or in the archive
 * @param jobStarted the time of the job's first line
 * @param lines how many lines were removed, or lost their payloads
 * @param jobs 1, unless removals are so many that those in a row with one reason are told as one
 * @param afterEvidence whether no outside evidence covers it
 */
public record Removal(
    Kind kind,
    Instant time,
    Optional<String> reason,
    Optional<String> jobId,
    Instant jobStarted,
    long lines,
    long jobs,
    boolean afterEvidence) {
  /** What was removed. */
  public enum Kind {
    /** The payloads of some lines. */
    ERASED,
    /** A whole job. */
    RETIRED;

    /** Returns the word that stands in a report. */
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  JsonObject toJson() {
    JsonObject.Builder json =
        JsonObject.builder().put("kind", kind.word()).put("time", time.toString());
    reason.ifPresent(text -> json.put("reason", text));
    jobId.ifPresent(id -> json.put("job_id", id));
    return json.put("job_started", jobStarted.toString())
        .put("lines", lines)
        .put("jobs", jobs)
        .put("after_evidence", afterEvidence)
        .build();
  }
}
