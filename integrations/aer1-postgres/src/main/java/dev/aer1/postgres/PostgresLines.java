package dev.aer1.postgres;

import dev.aer1.journal.store.FileNames;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JobLines.Version;
import dev.aer1.journal.store.JobVisitor;
import dev.aer1.journal.store.LineStore;
import dev.aer1.journal.store.format.StoredLines;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The journals of an area, or their anchors. A job's version is the position of its last line and
 * the stamp of the batch that wrote it, so a line that was lost and replaced is noticed.
 */
record PostgresLines(Database database, GroupCommit commits, String area) implements LineStore {
  /** Each takes an advisory lock, of which PostgreSQL plans for 64 to a transaction. */
  private static final int DELETED_AT_ONCE = 50;

  @Override
  public List<String> jobIds() throws IOException {
    return decoded(database.read(sql -> sql.texts("SELECT id FROM {}.job WHERE area = ?", area)));
  }

  @Override
  public void forEachJob(JobVisitor visitor) throws IOException {
    BulkRead.forEachJob(this, visitor);
  }

  @Override
  public JobLines open(String jobId) throws IOException {
    return JobRows.open(database, area, FileNames.encode(jobId));
  }

  @Override
  public Optional<Version> append(String jobId, Version expected, List<byte[]> lines)
      throws IOException {
    String id = FileNames.encode(jobId);
    boolean opens = expected.end() == 0 && !lines.isEmpty();
    FirstLineColumns opening =
        opens ? FirstLineColumns.of(jobId, lines.get(0)) : FirstLineColumns.NONE;
    OptionalLong stamp =
        commits.write(
            new Write.Append(
                area, id, expected, lines, opening, ClosingLineColumns.of(jobId, lines)));
    if (stamp.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        lines.isEmpty() ? expected : new Version(expected.end() + lines.size(), stamp.getAsLong()));
  }

  @Override
  public void delete(String jobId) throws IOException {
    deleteAll(List.of(jobId));
  }

  /** With no jobs it only checks that this role may delete any. */
  void deleteAll(Collection<String> jobIds) throws IOException {
    String[] ids = jobIds.stream().map(FileNames::encode).toArray(String[]::new);
    int done = 0;
    do {
      String[] some = Arrays.copyOfRange(ids, done, Math.min(ids.length, done + DELETED_AT_ONCE));
      List<String> target = List.of(area, some.length == 0 ? "" : some[0]);
      commits.write(new Write.Call("delete_jobs", target, List.of(area, some)));
      done += some.length;
    } while (done < ids.length);
  }

  void withhold(String jobId, BitSet positions) throws IOException {
    try (JobLines job = open(jobId)) {
      StoredLines.requireWithholdable(jobId, job, positions);
    }
    String id = FileNames.encode(jobId);
    List<Object> values = List.of(area, id, positions.stream().asLongStream().toArray());
    if (commits.write(new Write.Call("withhold", List.of(area, id), values)).isEmpty()) {
      throw new IOException("job " + jobId + " is missing");
    }
  }

  /** Returns what names stand for, less those that no writer of ours could have made. */
  static List<String> decoded(List<String> names) {
    return names.stream().map(FileNames::decode).flatMap(Optional::stream).toList();
  }
}
