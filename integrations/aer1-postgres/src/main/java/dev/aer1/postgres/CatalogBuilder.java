package dev.aer1.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.journal.store.FileNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills in the catalog from the jobs' first and last lines, a page of jobs at a time. */
final class CatalogBuilder {
  private static final String PAGE =
      """
      SELECT job, id, first.seq, %s, last.seq, %s FROM {}.job known,
        LATERAL (SELECT seq, bytes FROM {}.line WHERE job = known.job ORDER BY seq LIMIT 1) first,
        LATERAL (SELECT seq, bytes FROM {}.line WHERE job = known.job ORDER BY seq DESC LIMIT 1) last
      WHERE job > ? AND area NOT LIKE '%%/anchors' ORDER BY job LIMIT 200"""
          .formatted(JobRows.ifShort("first.bytes"), JobRows.ifShort("last.bytes"));

  private static final String UPDATE =
      """
      UPDATE {}.job SET started_at = ?, labels = ?::text::bigint[], opening = ?::bytea,
        closed_at = ?::bigint, closing = ?::text WHERE job = ?""";

  private static final String ADD_CLOSED =
      """
      INSERT INTO {}.closed SELECT area, id, part[1]::bigint, part[2], part[3]
      FROM {}.job, string_to_array(closing, ' ') part WHERE closing IS NOT NULL;
      ANALYZE {}.job, {}.closed, {}.state""";

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Line(long seq, byte @Nullable [] ifShort) {}

  private record Job(long number, String name, Line first, Line last) {}

  private CatalogBuilder() {}

  static void fill(Sql sql) throws IOException {
    Sql.Row<Job> job =
        row ->
            new Job(
                row.getLong(1),
                row.getString(2),
                new Line(row.getLong(3), row.getBytes(4)),
                new Line(row.getLong(5), row.getBytes(6)));
    for (List<Job> page = sql.rows(PAGE, job, Long.MIN_VALUE);
        !page.isEmpty();
        page = sql.rows(PAGE, job, page.get(page.size() - 1).number())) {
      List<List<@Nullable Object>> rows = new ArrayList<>();
      for (Job each : page) {
        rows.add(columnsOf(each, sql));
      }
      sql.batch(UPDATE, rows);
    }
    sql.run(ADD_CLOSED);
  }

  private static List<@Nullable Object> columnsOf(Job job, Sql sql) throws IOException {
    String id = FileNames.decode(job.name()).orElse(job.name());
    FirstLineColumns opening = FirstLineColumns.of(id, bytesOf(job, job.first(), sql));
    ClosingLineColumns closing = ClosingLineColumns.of(id, List.of(bytesOf(job, job.last(), sql)));
    return Arrays.<@Nullable Object>asList(
        opening.startedAt(),
        opening.labels(),
        opening.json() == null ? null : opening.json().getBytes(UTF_8),
        closing.closedAt(),
        closing.text(),
        job.number());
  }

  private static byte[] bytesOf(Job job, Line line, Sql sql) throws IOException {
    return line.ifShort() != null ? line.ifShort() : JobRows.line(sql, job.number(), line.seq());
  }
}
