package dev.aer1.journal.store.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.JobSummary;
import dev.aer1.journal.store.FileNames;
import dev.aer1.journal.store.JobQuery;
import dev.aer1.model.json.JsonString;
import java.net.URLDecoder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * One job in the catalog's listing. Its line is {@code START NAME SIZE STATE JSON}, so that most
 * rows can be passed over without parsing.
 *
 * @param size that of the job's file, as the feed last told it
 * @param json its summary, or the reason why it is unreadable
 */
record Row(JobQuery.Key key, long size, State state, String json) {
  enum State {
    OPEN,
    CLOSED,
    UNREADABLE
  }

  static Row of(JobSummary job, long size) {
    State state = job.closed() ? State.CLOSED : State.OPEN;
    return new Row(JobQuery.Key.of(job), size, state, JsonForm.LOSSLESS.text(job.toJson()));
  }

  /** With no start to go by, it comes before all others. */
  static Row unreadable(String jobId, long size, String reason) {
    JobQuery.Key key = new JobQuery.Key(Long.MIN_VALUE, FileNames.encode(jobId));
    return new Row(key, size, State.UNREADABLE, reason.replaceAll("\\R", " "));
  }

  /**
   * Reads a line.
   *
   * @throws IllegalArgumentException if it is damaged
   */
  static Row parse(String line) {
    String[] parts = line.split(" ", 5);
    if (parts.length < 5) {
      throw new IllegalArgumentException("a row of the catalog is cut short");
    }
    JobQuery.Key key = new JobQuery.Key(Long.parseLong(parts[0]), parts[1]);
    return new Row(key, Long.parseLong(parts[2]), State.valueOf(parts[3]), parts[4]);
  }

  /** Returns a quick test that no row fails whose job matches a query. */
  static Predicate<Row> mayMatch(JobQuery query) {
    List<String> labels = new ArrayList<>();
    query.labels().forEach((name, value) -> labels.add(text(name) + ":" + text(value)));
    return row ->
        row.state == State.UNREADABLE
            || (!(query.openOnly() && row.state == State.CLOSED)
                && Instant.ofEpochMilli(row.key.startedAt()).isBefore(query.to())
                && labels.stream().allMatch(row.json::contains));
  }

  String line() {
    return key.startedAt() + " " + key.name() + " " + size + " " + state + " " + json + "\n";
  }

  String jobId() {
    String name = key.name();
    return name.contains("%") ? URLDecoder.decode(name, UTF_8) : name;
  }

  JobSummary summary() {
    return JobSummary.of(JsonReader.record(json.getBytes(UTF_8)));
  }

  private static String text(String value) {
    return JsonForm.LOSSLESS.text(new JsonString(value));
  }
}
