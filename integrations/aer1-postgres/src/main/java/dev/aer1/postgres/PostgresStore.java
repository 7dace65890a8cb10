package dev.aer1.postgres;

import dev.aer1.journal.store.FileNames;
import dev.aer1.journal.store.JobBytes;
import dev.aer1.journal.store.JournalStore;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;

/**
 * Keeps jobs in PostgreSQL, where any number of processes can share them without forking one.
 *
 * <pre>{@code
 * Journal journal = Journal.builder().store(PostgresStore.on(dataSource)).identity(identity).build();
 * }</pre>
 *
 * <p>Each line is one row with the signed bytes as they are. A write is a transaction of its own
 * that is flushed before it returns, so the application's rollback takes no receipt with it. It
 * runs on a thread of the store's, where a transaction-aware data source sees no transaction to
 * join. <b>Give the store a pool of its own</b> if the application's transactions can hold every
 * connection of theirs.
 *
 * <p>Only the role that owns the tables can delete or change a journal, so give agents another. A
 * pooler in transaction mode, such as PgBouncer, needs no setting.
 *
 * <p>The tables are made or migrated on first use. The store holds no connection between calls, and
 * never closes the data source. Immutable and thread-safe.
 */
public final class PostgresStore implements JournalStore {
  private final Database database;
  private final String area;

  private PostgresStore(Database database, String area) {
    this.database = database;
    this.area = area;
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
    return new PostgresStore(new Database(source, new Schema(schema), lockTimeout), "");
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

  @Override
  public List<String> jobIds() throws IOException {
    List<String> names =
        database.read(
            sql -> sql.rows("SELECT id FROM {}.job WHERE area = ?", row -> row.getString(1), area));
    return names.stream().map(FileNames::decode).flatMap(Optional::stream).toList();
  }

  @Override
  public JobBytes open(String jobId) throws IOException {
    JobName name = nameOf(jobId);
    return new JobRows(database.read(sql -> Tail.of(name, sql)), database);
  }

  @Override
  public <T> T withLock(String jobId, Update<T> update) throws IOException {
    JobName name = nameOf(jobId);
    return database.write(
        name.lock(), sql -> update.apply(new LockedRows(name, Tail.of(name, sql), sql)));
  }

  @Override
  public void delete(String jobId) throws IOException {
    JobName name = nameOf(jobId);
    database.write(
        name.lock(),
        sql -> sql.update("DELETE FROM {}.job WHERE area = ? AND id = ?", area, name.id()));
  }

  @Override
  public JournalStore area(String name) {
    return new PostgresStore(database, area + "/" + FileNames.encode(name));
  }

  private JobName nameOf(String jobId) {
    return new JobName(area, FileNames.encode(jobId));
  }
}
