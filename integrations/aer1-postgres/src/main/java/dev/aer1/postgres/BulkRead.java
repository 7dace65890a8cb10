package dev.aer1.postgres;

import dev.aer1.journal.store.FileNames;
import dev.aer1.journal.store.JobVisitor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads all jobs of an area, with the lines of many short ones in each query. */
final class BulkRead {
  private static final int PAGE_SIZE = 200;

  /** A job that is long, or that lacks a row, comes without bytes and is read on its own. */
  private static final String PAGE =
      """
      SELECT id, (
        SELECT string_agg(bytes, ''::bytea ORDER BY seq) FROM {}.line
        WHERE job = page.job AND last.job_size <= 32768 HAVING min(seq) = 1 AND max(seq) = count(*))
      FROM (SELECT job, id FROM {}.job WHERE area = ? AND id > ? ORDER BY id LIMIT %d) page
      LEFT JOIN LATERAL (SELECT job_size FROM {}.line WHERE job = page.job ORDER BY seq DESC LIMIT 1) last ON true
      ORDER BY id"""
          .formatted(PAGE_SIZE);

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Row(String name, byte @Nullable [] bytes) {}

  private BulkRead() {}

  static void forEachJob(PostgresLines jobs, JobVisitor visitor) throws IOException {
    List<Row> page = pageAfter(jobs, "");
    while (true) {
      for (Row row : page) {
        Optional<String> id = FileNames.decode(row.name);
        if (id.isPresent()) {
          visitor.visit(id.get(), new Fetched(jobs, id.get(), row.bytes));
        }
      }
      if (page.size() < PAGE_SIZE) {
        return;
      }
      page = pageAfter(jobs, page.get(PAGE_SIZE - 1).name);
    }
  }

  private static List<Row> pageAfter(PostgresLines jobs, String name) throws IOException {
    Sql.Row<Row> job = row -> new Row(row.getString(1), row.getBytes(2));
    return jobs.database().read(sql -> sql.rows(PAGE, job, jobs.area(), name));
  }

  /** Gives the bytes that came with the page once, and after that the job as it is then. */
  private static final class Fetched implements JobVisitor.Content {
    private final PostgresLines jobs;
    private final String jobId;
    private byte @Nullable [] bytes;

    Fetched(PostgresLines jobs, String jobId, byte @Nullable [] bytes) {
      this.jobs = jobs;
      this.jobId = jobId;
      this.bytes = bytes;
    }

    @Override
    public InputStream open() throws IOException {
      byte[] fetched = bytes;
      bytes = null;
      return fetched == null ? jobs.read(jobId) : new ByteArrayInputStream(fetched);
    }
  }
}
