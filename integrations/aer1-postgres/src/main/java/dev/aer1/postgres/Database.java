package dev.aer1.postgres;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import javax.sql.DataSource;

/**
 * Runs the store's work apart from the application's, whatever the data source and its settings.
 *
 * <p>Spring, JTA and their like bind a transaction to a thread, so the work is done on threads that
 * have none. That also keeps a caller's interrupt from breaking a write. Settings are overridden
 * for one transaction at a time, so a connection goes back to its pool as it came.
 */
@SuppressWarnings("try") // Each Undo is there only to be closed.
final class Database implements Reader {
  /** How long a statement, or a client that holds a lock and says nothing, may take. */
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  // The lock is followed by reads that must see what its last holder wrote, which a snapshot from
  // before the wait would not. Only remote_apply is stronger than "on".
  private static final String BEGIN =
      """
      SET TRANSACTION ISOLATION LEVEL READ COMMITTED, READ WRITE;
      SET LOCAL statement_timeout = %s;
      SET LOCAL lock_timeout = %s;
      SET LOCAL idle_in_transaction_session_timeout = %s;
      SELECT set_config('synchronous_commit', 'on', true)
        WHERE current_setting('synchronous_commit') <> 'remote_apply';
      SELECT pg_advisory_xact_lock(?)""";

  private final DataSource source;
  private final Schema schema;
  private final String begin;
  private final int networkMillis;
  private final Executor threads = Executors.newCachedThreadPool(Database::daemon);
  private final Poolers poolers = new Poolers();
  private volatile boolean migrated;

  private interface Use<T> {
    T of(Connection connection, Sql sql) throws IOException, SQLException;
  }

  Database(DataSource source, Schema schema, Duration lockTimeout) {
    if (lockTimeout.compareTo(Duration.ofDays(1)) > 0 || lockTimeout.toMillis() < 1) {
      throw new IllegalArgumentException(
          "lockTimeout is not from a millisecond to a day: " + lockTimeout);
    }
    Duration statement = lockTimeout.plus(PATIENCE);
    this.source = requireNonNull(source, "source");
    this.schema = schema;
    this.begin = BEGIN.formatted(statement.toMillis(), lockTimeout.toMillis(), PATIENCE.toMillis());
    this.networkMillis = (int) statement.plusSeconds(5).toMillis();
  }

  void migrate() throws IOException {
    if (!migrated) {
      if (!borrow((connection, sql) -> schema.isCurrent(sql))) {
        inTransaction(Schema.LOCK, schema::migrate);
      }
      borrow((connection, sql) -> Guard.warnIfMissing(sql));
      migrated = true;
    }
  }

  @Override
  public <T> T read(Sql.Work<T> work) throws IOException {
    migrate();
    return borrow((connection, sql) -> work.on(sql));
  }

  /** Runs work in a transaction that holds an advisory lock, and returns once that is flushed. */
  <T> T write(long lock, Sql.Work<T> work) throws IOException {
    migrate();
    return inTransaction(
        lock,
        sql -> {
          schema.requireKnown(sql); // A newer instance may have migrated since this one started.
          return work.on(sql);
        });
  }

  private <T> T inTransaction(long lock, Sql.Work<T> work) throws IOException {
    return borrow(
        (connection, sql) -> {
          connection.setAutoCommit(false);
          try (Undo unlessCommitted = connection::rollback) {
            sql.update(begin, lock);
            T result = work.on(sql);
            connection.commit();
            return result;
          }
        });
  }

  private <T> T borrow(Use<T> use) throws IOException {
    CompletableFuture<T> result = CompletableFuture.supplyAsync(() -> connected(use), threads);
    try {
      return result.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof IOException failure) {
        throw failure;
      } else if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException thrown ? thrown : e;
    }
  }

  private <T> T connected(Use<T> use) {
    try (Connection connection = source.getConnection()) {
      int networkTimeout = connection.getNetworkTimeout();
      boolean autoCommit = connection.getAutoCommit();
      Sql sql = new Sql(connection, schema);
      connection.setNetworkTimeout(Runnable::run, networkMillis);
      try (Undo timeout = () -> connection.setNetworkTimeout(Runnable::run, networkTimeout);
          Undo statements = poolers.avoidNamedStatements(connection, sql);
          Undo mode = () -> connection.setAutoCommit(autoCommit)) {
        if (!autoCommit) {
          requireNothingPending(sql);
          connection.setAutoCommit(true);
        }
        return use.of(connection, sql);
      }
    } catch (SQLException e) {
      throw new CompletionException(Sql.failure(e));
    } catch (IOException e) {
      throw new CompletionException(e);
    }
  }

  /** Keeps the store from committing the application's work along with its own. */
  private static void requireNothingPending(Sql sql) throws IOException {
    if (sql.number("SELECT count(txid_current_if_assigned())") > 0) {
      throw new IOException(
          "the data source gave a connection that is in the middle of a transaction; give the store a pool");
    }
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(null, task, "aer1-postgres", 0, /* inheritThreadLocals= */ false);
    thread.setDaemon(true);
    return thread;
  }

  /** Puts a connection right again. If that fails too, the first failure is the one thrown. */
  interface Undo extends AutoCloseable {
    @Override
    void close() throws SQLException;
  }
}
