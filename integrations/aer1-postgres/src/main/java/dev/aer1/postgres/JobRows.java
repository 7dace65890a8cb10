package dev.aer1.postgres;

import static java.util.stream.Collectors.groupingBy;

import dev.aer1.journal.store.JobLines;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads a job as it was when its last row was read. A job's number is never given again, so each
 * query may use another connection, and a slow reader holds none.
 */
final class JobRows implements JobLines {
  private static final String LAST =
      """
      SELECT job, seq, stamp, job_size, %s FROM {}.line
      WHERE job = (SELECT job FROM {}.job WHERE area = ? AND id = ?) ORDER BY seq DESC LIMIT 1"""
          .formatted(ifShort("bytes"));

  /** All lines of those of some jobs that are short. */
  private static final String SHORT_JOBS =
      """
      SELECT id, line.* FROM unnest(?) name,
        LATERAL (SELECT job, id FROM {}.job WHERE area = ? AND id = name LIMIT 1) known,
        LATERAL (SELECT job_size FROM {}.line WHERE job = known.job ORDER BY seq DESC LIMIT 1) last,
        LATERAL (SELECT job, seq, stamp, job_size, bytes FROM {}.line
          WHERE job = known.job AND last.job_size <= 65536 ORDER BY seq) line""";

  /** The lines from a position on that make up about a mebibyte. */
  private static final String PAGE =
      """
      SELECT seq, bytes FROM {}.line, (VALUES (?, ?, ?)) wanted (number, first, last)
      WHERE job = number AND seq >= first AND seq <= coalesce((
        SELECT seq FROM {}.line WHERE job = number AND seq BETWEEN first AND last AND job_size >=
          (SELECT job_size - length(bytes) + 1048576 FROM {}.line WHERE job = number AND seq = first)
        ORDER BY seq LIMIT 1), least(last, first + 1000))
      ORDER BY seq""";

  private static final String LAST_WITHIN =
      """
      SELECT coalesce((SELECT seq FROM {}.line WHERE job = ? AND seq <= ? AND job_size <= ?
        ORDER BY seq DESC LIMIT 1), 0)""";

  private final Database database;
  private final long job;
  private final Version version;
  private final long size;

  /** The last lines, as far as they came with the opening. */
  private final List<Line> tail;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Line(long seq, byte[] bytes) {}

  private JobRows(Database database, long job, Version version, long size, List<Line> tail) {
    this.database = database;
    this.job = job;
    this.version = version;
    this.size = size;
    this.tail = tail;
  }

  static JobLines open(Database database, String area, String id) throws IOException {
    Sql.Row<JobLines> last =
        row -> {
          Version version = new Version(row.getLong(2), row.getLong(3));
          byte[] bytes = row.getBytes(5);
          List<Line> tail = bytes == null ? List.of() : List.of(new Line(version.end(), bytes));
          return new JobRows(database, row.getLong(1), version, row.getLong(4), tail);
        };
    return database.read(sql -> sql.rows(LAST, last, area, id)).stream().findAny().orElse(NONE);
  }

  /** Reads some jobs whole, in one query. One that is long, or lacks a row, is left out. */
  static Map<String, JobLines> readShort(Database database, String area, Set<String> ids)
      throws IOException {
    record Row(String id, long job, long stamp, long size, Line line) {}
    Sql.Row<Row> found =
        row -> {
          Line line = new Line(row.getLong(3), row.getBytes(6));
          return new Row(row.getString(1), row.getLong(2), row.getLong(4), row.getLong(5), line);
        };
    Map<String, JobLines> jobs = new HashMap<>();
    for (List<Row> rows :
        database.read(sql -> sql.rows(SHORT_JOBS, found, ids.toArray(String[]::new), area)).stream()
            .collect(groupingBy(Row::id))
            .values()) {
      List<Line> lines = rows.stream().map(Row::line).toList();
      Row last = rows.get(rows.size() - 1);
      if (lines.get(0).seq() == 1 && last.line().seq() == lines.size()) {
        Version version = new Version(lines.size(), last.stamp());
        jobs.put(last.id(), new JobRows(database, last.job(), version, last.size(), lines));
      }
    }
    return jobs;
  }

  /** Returns SQL for a line that is worth fetching unasked, and otherwise null. */
  static String ifShort(String column) {
    return "CASE WHEN length(" + column + ") <= 32768 THEN " + column + " END";
  }

  static byte[] line(Sql sql, long job, long seq) throws IOException {
    String query = "SELECT bytes FROM {}.line WHERE job = ? AND seq = ?";
    return sql.rows(query, row -> row.getBytes(1), job, seq).stream()
        .findAny()
        .orElseThrow(() -> missing(seq));
  }

  static boolean isBlank(byte[] line) {
    for (byte b : line) {
      if (b != ' ' && b != '\t' && b != '\r' && b != '\n') {
        return false;
      }
    }
    return true;
  }

  private static IOException missing(long seq) {
    return new IOException("the job's rows were deleted or changed at line " + seq);
  }

  @Override
  public Version version() {
    return version;
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public byte[] at(long position) throws IOException {
    if (position < 1 || position > version.end()) {
      return new byte[0];
    }
    List<Line> held = heldFrom(position);
    return held.isEmpty()
        ? database.read(sql -> line(sql, job, position))
        : held.get(0).bytes().clone();
  }

  @Override
  public byte[] last() throws IOException {
    for (long position = version.end(); position > 0; position--) {
      byte[] line = at(position);
      if (!isBlank(line)) {
        return line;
      }
    }
    return new byte[0];
  }

  @Override
  public InputStream from(long position) {
    return new Pages(Math.max(1, position));
  }

  @Override
  public InputStream lastBytes(long count) throws IOException {
    return count >= size
        ? from(1)
        : from(1 + database.read(sql -> sql.number(LAST_WITHIN, job, version.end(), size - count)));
  }

  /** Returns the lines from a position on if all are at hand, and else none. */
  private List<Line> heldFrom(long position) {
    long skipped = position - (version.end() - tail.size() + 1);
    return skipped < 0 ? List.of() : tail.subList((int) skipped, tail.size());
  }

  private final class Pages extends InputStream {
    private Iterator<Line> page = Collections.emptyIterator();
    private InputStream line = InputStream.nullInputStream();
    private long next;

    Pages(long first) {
      this.next = first;
    }

    @Override
    public int read() throws IOException {
      return hasMore() ? line.read() : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      int count = 0;
      while (count < length && (count == 0 || page.hasNext()) && hasMore()) {
        count += line.read(into, offset + count, length - count);
      }
      return count == 0 && length > 0 ? -1 : count;
    }

    private boolean hasMore() throws IOException {
      while (line.available() == 0 && next <= version.end()) {
        if (!page.hasNext()) {
          page = fetch(next).iterator();
        }
        Line found = page.hasNext() ? page.next() : null;
        if (found == null || found.seq() != next) {
          throw missing(next);
        }
        line = new ByteArrayInputStream(found.bytes());
        next++;
      }
      return line.available() > 0;
    }

    private List<Line> fetch(long first) throws IOException {
      Sql.Row<Line> found = row -> new Line(row.getLong(1), row.getBytes(2));
      List<Line> held = heldFrom(first);
      return held.isEmpty()
          ? database.read(sql -> sql.rows(PAGE, found, job, first, version.end()))
          : held;
    }
  }
}
