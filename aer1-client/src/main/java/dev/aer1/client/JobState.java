package dev.aer1.client;

import dev.aer1.model.FormatException;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.JsonObject;
import java.util.Optional;

/**
 * What a server says of one of the token's jobs. It is the server's word: verify {@link
 * RemoteJob#journal} to know.
 *
 * @param published true if an agent uploaded the job, false if the server signed it from reports
 * @param seal the last line's seal, which covers every line and signature before it
 * @param withheld whether the last line that was not erased lacks its payload
 * @param erasures how many erasures of a published job the server has done
 * @param anchors how many anchors the server has of it
 * @param publicUrl the job's page, while the job is public
 */
public record JobState(
    String jobId,
    boolean published,
    long entries,
    boolean closed,
    String rootHash,
    String seal,
    boolean withheld,
    long erasures,
    long anchors,
    Optional<String> publicUrl) {
  static JobState of(JsonObject json) {
    return new JobState(
        json.requiredText("job_id"),
        json.requiredText("kind").equals("published"),
        json.integer("entries")
            .orElseThrow(() -> new FormatException("entries", "entries is missing")),
        json.requiredBoolean("closed"),
        Syntax.requireDigest("root_hash", json.requiredText("root_hash")),
        Syntax.requireDigest("seal", json.requiredText("seal")),
        json.requiredBoolean("withheld"),
        json.integer("erasures").orElse(0),
        json.integer("anchors").orElse(0),
        json.string("public_url"));
  }
}
