package dev.aer1.postgres;

import dev.aer1.journal.store.Catalog;
import dev.aer1.journal.store.FileNames;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JobLines.Version;
import dev.aer1.journal.store.JobVisitor;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.KeyedState;
import dev.aer1.journal.store.LineStore;
import dev.aer1.postgres.internal.Area;
import java.io.IOException;
import java.time.Duration;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import javax.sql.DataSource;

/**
 * Keeps jobs in PostgreSQL, where any number of processes can share them without forking one.
 *
 * <pre>{@code
 * Journal journal = Journal.builder().store(PostgresStore.on(dataSource)).identity(identity).build();
 * }</pre>
 *
 * <p>Each line is one row with the signed bytes as they are. Concurrent writes share a transaction
 * of the store's own, which is flushed before they return, so the application's rollback takes no
 * receipt with it. It runs on a thread of the store's, where a transaction-aware data source sees
 * no transaction to join. <b>Give the store a pool of its own</b> if the application's transactions
 * can hold every connection of theirs.
 *
 * <p>A read or write fails once the database has answered nothing for four seconds, whatever the
 * pool's time-outs. A slow statement is told from that on a second connection, so allow for one.
 *
 * <p>Only the role that owns the tables can change a journal, so give agents another. A pooler in
 * transaction mode, such as PgBouncer, needs no setting.
 *
 * <p>The tables are made or migrated on first use. The store holds no connection between calls, and
 * never closes the data source. Immutable and thread-safe.
 */
public final class PostgresStore implements JournalStore {
  /** An area's anchors lie in the area whose name has this ending. */
  static final String ANCHORS = "/anchors";

  private static final String NEXT_AREA =
      """
      SELECT area FROM (VALUES (?, ?)) bounds (low, high), least(
        (SELECT min(area) FROM {}.job WHERE area > low AND area < high),
        (SELECT min(area) FROM {}.readable_closed WHERE area > low AND area < high),
        (SELECT min(area) FROM {}.readable_state WHERE area > low AND area < high)) area
      WHERE area IS NOT NULL""";

  private final Database database;
  private final GroupCommit commits;
  private final String area;
  private final PostgresLines jobs;

  private PostgresStore(Database database, GroupCommit commits, String area) {
    this.database = database;
    this.commits = commits;
    this.area = area;
    this.jobs = new PostgresLines(database, commits, area);
  }

  /** Returns the store in the schema {@code aer1}. It does not connect yet. */
  public static PostgresStore on(DataSource source) {
    return on(source, "aer1", Duration.ofSeconds(30));
  }

  /**
   * Returns the store in a schema of your choice. It does not connect yet.
   *
   * @param schema lower-case ASCII letters, digits and underscores
   * @param lockTimeout how long a write waits for another writer of the same job before it fails
   */
  public static PostgresStore on(DataSource source, String schema, Duration lockTimeout) {
    Database database = new Database(source, new Schema(schema), lockTimeout);
    return new PostgresStore(database, new GroupCommit(database), "");
  }

  /**
   * Makes or migrates the tables now, so that a wrong setting shows at start-up. Any number of
   * processes may do so at once.
   *
   * @throws IOException if that fails, or if a later version of this library has migrated them
   */
  public void migrate() throws IOException {
    database.migrate();
  }

  /** Is for {@code aer1-search}, which keeps its index here. It is no part of the API. */
  @SuppressWarnings("exports")
  public Area tables() {
    return new AreaTables(database, area);
  }

  @Override
  public List<String> jobIds() throws IOException {
    return jobs.jobIds();
  }

  @Override
  public void forEachJob(JobVisitor visitor) throws IOException {
    jobs.forEachJob(visitor);
  }

  @Override
  public JobLines open(String jobId) throws IOException {
    return jobs.open(jobId);
  }

  @Override
  public Optional<Version> append(String jobId, Version expected, List<byte[]> lines)
      throws IOException {
    return jobs.append(jobId, expected, lines);
  }

  @Override
  public void delete(String jobId) throws IOException {
    jobs.delete(jobId);
  }

  @Override
  public void deleteAll(Collection<String> jobIds) throws IOException {
    new PostgresLines(database, commits, area + ANCHORS).deleteAll(jobIds);
    jobs.deleteAll(jobIds);
  }

  @Override
  public void withhold(Map<String, BitSet> lines) throws IOException {
    if (lines.isEmpty()) {
      jobs.deleteAll(List.of());
    }
    for (Map.Entry<String, BitSet> job : lines.entrySet()) {
      jobs.withhold(job.getKey(), job.getValue());
    }
  }

  @Override
  public Catalog catalog() {
    return new PostgresCatalog(jobs);
  }

  @Override
  public LineStore anchors() {
    return new PostgresLines(database, commits, area + ANCHORS);
  }

  @Override
  public KeyedState state(String name) {
    return new PostgresState(database, commits, area, FileNames.encode(name));
  }

  @Override
  public List<String> stateNames() throws IOException {
    String query = "SELECT DISTINCT name FROM {}.readable_state WHERE area = ?";
    return PostgresLines.decoded(database.read(sql -> sql.texts(query, area)));
  }

  @Override
  public JournalStore area(String name) {
    return new PostgresStore(database, commits, area + "/" + FileNames.encode(name));
  }

  @Override
  public List<String> areaNames() throws IOException {
    Set<String> names = new TreeSet<>();
    for (List<String> next = areaAfter(area + "/");
        !next.isEmpty();
        next = areaAfter(next.get(0))) {
      names.add(next.get(0).substring(area.length() + 1).split("/", -1)[0]);
    }
    names.remove(ANCHORS.substring(1));
    return PostgresLines.decoded(List.copyOf(names));
  }

  @Override
  public void releaseThreads() {
    database.releaseThreads();
  }

  /** Returns the next area within this one, if there is any. The slash sorts just before zero. */
  private List<String> areaAfter(String last) throws IOException {
    return database.read(sql -> sql.texts(NEXT_AREA, last, area + "0"));
  }
}
