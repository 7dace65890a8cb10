package dev.aer1.postgres;

import static java.time.temporal.ChronoUnit.MILLIS;

import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.JobSummary;
import dev.aer1.journal.RecordingException;
import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.journal.store.Catalog.Page;
import dev.aer1.journal.store.FileNames;
import dev.aer1.journal.store.JobQuery;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds a page of jobs. A closed job's row holds its whole summary. An open job's comes from its
 * first and last lines, so that an append need not update the row.
 */
record Listing(PostgresLines lines, JobQuery query) {
  private static final int MOST_ROWS = 200;
  private static final String ROWS =
      """
      SELECT started_at, id, opening, closing,
        CASE WHEN closing IS NULL THEN
          (SELECT %1$s FROM {}.line WHERE job = known.job AND seq = 1) END,
        CASE WHEN closing IS NULL THEN
          (SELECT %1$s FROM {}.line WHERE job = known.job ORDER BY seq DESC LIMIT 1) END
      FROM {}.job known WHERE area = ?"""
          .formatted(JobRows.ifShort("bytes"));

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Row(
      JobQuery.Key key,
      byte @Nullable [] opening,
      @Nullable String closing,
      byte @Nullable [] first,
      byte @Nullable [] last) {}

  Page page() throws IOException {
    List<JobSummary> jobs = new ArrayList<>();
    Map<String, String> unreadable = new HashMap<>();
    JobQuery.Key after = query.after();
    for (int count = Math.min(query.limit(), MOST_ROWS); ; count = MOST_ROWS) {
      List<Row> rows = rows(after, count);
      for (Row row : rows) {
        after = row.key();
        Optional<String> id = FileNames.decode(after.name());
        try {
          if (id.isPresent()) {
            summary(id.get(), row)
                .map(job -> inPlace(job, row))
                .filter(query::matches)
                .ifPresent(jobs::add);
          }
        } catch (RecordingException e) {
          unreadable.put(id.orElseThrow(), String.valueOf(e.getMessage()));
        }
        if (jobs.size() == query.limit()) {
          return Page.of(query, jobs, unreadable);
        }
      }
      if (rows.size() < count) {
        return Page.of(query, jobs, unreadable);
      }
    }
  }

  private Optional<JobSummary> summary(String id, Row row) throws IOException {
    if (row.opening() != null && row.closing() != null) {
      try {
        JobSummary opening = JobSummary.of(JsonReader.record(row.opening()));
        if (opening.id().equals(id)) {
          return Optional.of(ClosingLineColumns.summary(opening, row.closing()));
        }
      } catch (IllegalArgumentException | IndexOutOfBoundsException | DateTimeException damaged) {
        // The lines are the truth.
      }
    }
    return row.first() != null && row.last() != null && !JobRows.isBlank(row.last())
        ? Optional.of(JobSummary.of(id, row.first(), row.last()))
        : JobSummary.read(lines, id);
  }

  /** A page that ended with a job out of its place would make the next page skip others. */
  private static JobSummary inPlace(JobSummary job, Row row) {
    if (!job.startedAt().truncatedTo(MILLIS).equals(Instant.ofEpochMilli(row.key().startedAt()))) {
      throw new RecordingException(
          Reason.JOB_DAMAGED, job.id(), "has another start than its row in the catalog");
    }
    return job;
  }

  /** Returns the next rows that may match. */
  private List<Row> rows(JobQuery.@Nullable Key after, int count) throws IOException {
    StringBuilder text = new StringBuilder(ROWS);
    List<Object> values = new ArrayList<>(List.of(lines.area()));
    if (after != null) {
      text.append(" AND (started_at, id) ").append(query.newestFirst() ? "<" : ">");
      text.append(" (?, ?)");
      values.addAll(List.of(after.startedAt(), after.name()));
    }
    if (!query.labels().isEmpty()) {
      text.append(" AND labels @> ?::bigint[]");
      values.add(FirstLineColumns.hashes(query.labels()));
    }
    if (query.openOnly()) {
      text.append(" AND closed_at IS NULL");
    }
    if (!query.from().equals(Instant.MIN)) {
      text.append(" AND (closed_at IS NULL OR closed_at >= ?)");
      values.add(millis(query.from()));
    }
    if (!query.to().equals(Instant.MAX)) {
      text.append(" AND started_at <= ?");
      values.add(millis(query.to()));
    }
    text.append(
        query.newestFirst() ? " ORDER BY started_at DESC, id DESC" : " ORDER BY started_at, id");
    text.append(" LIMIT ").append(count);
    Sql.Row<Row> found =
        row ->
            new Row(
                new JobQuery.Key(row.getLong(1), row.getString(2)),
                row.getBytes(3),
                row.getString(4),
                row.getBytes(5),
                row.getBytes(6));
    return lines.database().read(sql -> sql.rows(text.toString(), found, values.toArray()));
  }

  private static long millis(Instant time) {
    try {
      return time.toEpochMilli();
    } catch (ArithmeticException farOff) {
      return time.isBefore(Instant.EPOCH) ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
  }
}
