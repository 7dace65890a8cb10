package dev.aer1.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.Sha256;
import dev.aer1.journal.JobSummary;
import dev.aer1.journal.RecordingException;
import dev.aer1.journal.store.JobQuery;
import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a job's row keeps of its first line.
 *
 * @param startedAt in milliseconds
 * @param labels the labels' hashes, as an SQL array, or null if there are none
 * @param json the job's summary as of that line
 */
record FirstLineColumns(long startedAt, @Nullable String labels, @Nullable String json) {
  /** Stands for a line that is no receipt. With no start to go by, its job comes first. */
  static final FirstLineColumns NONE = new FirstLineColumns(Long.MIN_VALUE, null, null);

  static FirstLineColumns of(String jobId, byte[] line) {
    try {
      JobSummary job = JobSummary.of(jobId, line, line);
      String labels = job.labels().isEmpty() ? null : hashes(job.labels());
      return new FirstLineColumns(
          JobQuery.Key.of(job).startedAt(), labels, JsonForm.LOSSLESS.text(job.toJson()));
    } catch (RecordingException | ArithmeticException noReceipt) {
      return NONE;
    }
  }

  /** Unlike a label, a hash always fits in an index. */
  static String hashes(Map<String, String> labels) {
    return labels.entrySet().stream()
        .map(label -> Sha256.of((label.getKey() + "=" + label.getValue()).getBytes(UTF_8)))
        .map(hash -> String.valueOf(ByteBuffer.wrap(hash).getLong()))
        .collect(joining(",", "{", "}"));
  }
}
