package dev.aer1.journal;

import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.LineStore;
import dev.aer1.journal.store.format.StoredLines;
import dev.aer1.model.FormatException;
import dev.aer1.model.Link;
import dev.aer1.model.Members;
import dev.aer1.model.Receipt;
import dev.aer1.model.internal.Times;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.line.Hashes;
import dev.aer1.verify.line.Payloads;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What a job's first and last lines say of it. Nothing here is verified.
 *
 * <p>A job whose line 1 was erased has no goal, no labels and no {@code continues}.
 *
 * @param entries the count of lines
 * @param rootHash the digest of the last line
 * @param continues the id of the closed job that this one carries on
 */
public record JobSummary(
    String id,
    String goal,
    Map<String, String> labels,
    String issuer,
    Instant startedAt,
    Instant lastWriteAt,
    long entries,
    boolean closed,
    String rootHash,
    Optional<String> continues) {

  /** Copies the labels. */
  public JobSummary {
    labels = Collections.unmodifiableSortedMap(new TreeMap<>(labels));
  }

  /**
   * Summarizes one job, at a cost that does not depend on its length.
   *
   * @throws RecordingException if its first or last line is not a receipt of that job
   */
  public static Optional<JobSummary> read(LineStore store, String id) throws IOException {
    try (JobLines job = store.open(id)) {
      byte[] last = job.last();
      return last.length == 0 ? Optional.empty() : Optional.of(of(id, job.at(1), last));
    }
  }

  /**
   * Summarizes a job from its first and last lines.
   *
   * @throws RecordingException if one is not a receipt of that job
   */
  public static JobSummary of(String id, byte[] first, byte[] last) {
    try {
      Receipt opening = StoredLines.receipt(id, first);
      return of(opening, Arrays.equals(first, last) ? opening : StoredLines.receipt(id, last));
    } catch (FormatException | DateTimeException e) {
      throw new RecordingException(
          Reason.JOB_DAMAGED, id, "has a line that is no receipt of this job", e);
    }
  }

  /**
   * Reads what {@link #toJson} wrote.
   *
   * @throws FormatException if it is anything else
   */
  public static JobSummary of(JsonObject json) {
    try {
      return new JobSummary(
          json.string("job_id").orElseThrow(),
          json.string("goal").orElseThrow(),
          textsOf(json.object("labels")),
          json.string("issuer").orElseThrow(),
          Instant.parse(json.string("started_at").orElseThrow()),
          Instant.parse(json.string("last_write_at").orElseThrow()),
          json.integer("entries").orElseThrow(),
          json.get("closed") == JsonLiteral.TRUE,
          json.string("root_hash").orElseThrow(),
          json.string("continues"));
    } catch (NoSuchElementException | DateTimeException e) {
      throw new FormatException("summary", "this is not the summary of a job");
    }
  }

  /** Returns what {@code aer1 list --json} prints. */
  public JsonObject toJson() {
    JsonObject.Builder labelled = JsonObject.builder();
    labels.forEach(labelled::put);
    JsonObject.Builder json =
        JsonObject.builder()
            .put("job_id", id)
            .put("goal", goal)
            .put("labels", labelled.build())
            .put("issuer", issuer)
            .put("started_at", startedAt.toString())
            .put("last_write_at", lastWriteAt.toString())
            .put("entries", entries)
            .put("closed", closed)
            .put("root_hash", rootHash);
    continues.ifPresent(earlier -> json.put("continues", earlier));
    return json.build();
  }

  /** Tells whether the job has a label with this value. */
  public boolean hasLabel(String name, String value) {
    return value.equals(labels.get(name));
  }

  /** Tells whether the job was at work at some moment from {@code from} until before {@code to}. */
  public boolean wasActive(Instant from, Instant to) {
    return startedAt.isBefore(to) && !lastWriteAt.isBefore(from);
  }

  private static JobSummary of(Receipt first, Receipt last) {
    JsonObject opening = Payloads.read(first).orElse(JsonObject.EMPTY);
    Link link = last.link().orElseThrow();
    return new JobSummary(
        link.jobId(),
        opening.object(Members.INPUTS).string(Members.GOAL).orElse(""),
        textsOf(opening.object(Members.INPUTS).object(Members.LABELS)),
        issuerOf(opening.size() == 0 && link.close() ? last : first),
        Times.created(first.createdAt()),
        Times.created(last.createdAt()),
        link.seq(),
        link.close(),
        Hashes.entryDigest(last),
        opening.object(Members.CONTINUES).string(Members.JOB_ID));
  }

  private static Map<String, String> textsOf(JsonObject object) {
    Map<String, String> texts = new HashMap<>();
    for (int i = 0; i < object.size(); i++) {
      texts.put(object.name(i), object.string(object.name(i)).orElse(""));
    }
    return texts;
  }

  private static String issuerOf(Receipt receipt) {
    return Payloads.read(receipt)
        .orElse(JsonObject.EMPTY)
        .object(Members.ISSUER_CLAIMS)
        .string(Members.ISSUER)
        .orElse("");
  }
}
