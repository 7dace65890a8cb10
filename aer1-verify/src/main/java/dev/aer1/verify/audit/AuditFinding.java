package dev.aer1.verify.audit;

import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.Verdict;
import java.util.Optional;

/**
 * Something that is wrong, or that an audit could not show.
 *
 * @param check a stable code, such as {@code missing_job}
 * @param verdict the best verdict that this leaves possible. With {@code verified} it is a remark
 * @param reason a sentence for people, which may change
 * @param jobId the job that it is about. Escape it before you show it: it comes from the store
 */
public record AuditFinding(String check, Verdict verdict, String reason, Optional<String> jobId) {
  JsonObject toJson() {
    JsonObject.Builder json =
        JsonObject.builder().put("check", check).put("verdict", verdict.word());
    jobId.ifPresent(id -> json.put("job_id", id));
    return json.put("reason", reason).build();
  }

  /** Returns one line for people. */
  @Override
  public String toString() {
    return jobId.map(id -> "job " + id + ": ").orElse("") + reason + " [" + check + "]";
  }
}
