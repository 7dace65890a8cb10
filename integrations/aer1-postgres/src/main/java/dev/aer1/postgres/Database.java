package dev.aer1.postgres;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;

/**
 * Runs the store's work apart from the application's, whatever the data source and its settings.
 *
 * <p>Spring, JTA and their like bind a transaction to a thread, so the work is done on threads that
 * have none. That also keeps a caller's interrupt from breaking a write. Settings are overridden
 * for one transaction at a time, so a connection goes back to its pool as it came.
 */
@SuppressWarnings("try") // Each Undo is there only to be closed.
final class Database {
  /** How long a statement, or a client that holds a lock and says nothing, may take. */
  private static final Duration STATEMENT_TIMEOUT = Duration.ofMinutes(1);

  private static final Duration MIGRATION_TIMEOUT = Duration.ofHours(1);

  // A lock is followed by reads that must see what its last holder wrote, which an older snapshot
  // would not. Only remote_apply is stronger than "on".
  private static final String BEGIN =
      """
      BEGIN ISOLATION LEVEL READ COMMITTED, READ WRITE;
      SELECT set_config('statement_timeout', '%s', true), set_config('lock_timeout', '%s', true),
        set_config('idle_in_transaction_session_timeout', '%s', true),
        CASE WHEN current_setting('synchronous_commit') NOT IN ('on', 'remote_apply')
          THEN set_config('synchronous_commit', 'on', true) END;
      """;

  /** A write holds a thread and a connection, so it gives up on a lock early and is sent again. */
  private static final String BEGIN_WRITE = begin(STATEMENT_TIMEOUT, Duration.ofMillis(50));

  private final DataSource source;
  private final Schema schema;
  private final Duration lockTimeout;
  private final WorkerPool workers = new WorkerPool();

  /** A ping must not queue behind the slow work that it is to vouch for. */
  private final WorkerPool pingers = new WorkerPool();

  private final AtomicInteger borrowed = new AtomicInteger();
  private final Watchdog watchdog = new Watchdog(this::ping, this::poolIsBusy);
  private final Poolers poolers = new Poolers();
  private final AtomicReference<CompletableFuture<Boolean>> migration =
      new AtomicReference<>(CompletableFuture.failedFuture(new IOException("not yet begun")));

  Database(DataSource source, Schema schema, Duration lockTimeout) {
    if (lockTimeout.compareTo(Duration.ofDays(1)) > 0 || lockTimeout.toMillis() < 1) {
      throw new IllegalArgumentException(
          "lockTimeout is not from a millisecond to a day: " + lockTimeout);
    }
    this.source = requireNonNull(source, "source");
    this.schema = schema;
    this.lockTimeout = lockTimeout;
  }

  Duration lockTimeout() {
    return lockTimeout;
  }

  Schema schema() {
    return schema;
  }

  WorkerPool workers() {
    return workers;
  }

  void releaseThreads() {
    workers.release();
    pingers.release();
  }

  Watchdog watchdog() {
    return watchdog;
  }

  void migrate() throws IOException {
    CompletableFuture<Boolean> migrated = migration();
    if (!Deadline.after(MIGRATION_TIMEOUT).awaitDone(migrated)) {
      throw new IOException("the tables were not ready within an hour");
    }
    Deadline.resultOf(migrated);
  }

  /** Waits for the tables as for any answer. A migration that outlasts this wait goes on. */
  void awaitMigration() throws IOException {
    CompletableFuture<Boolean> migrated = migration();
    watchdog.await(migrated, () -> {});
    Deadline.resultOf(migrated);
  }

  <T> T read(Sql.Work<T> work) throws IOException {
    awaitMigration();
    CompletableFuture<T> result = new CompletableFuture<>();
    start(workers, work, STATEMENT_TIMEOUT, result);
    try {
      watchdog.await(result, () -> {});
    } catch (IOException noAnswer) {
      result.completeExceptionally(noAnswer);
    }
    return Deadline.resultOf(result);
  }

  /** Lends a connection to a worker thread. */
  <T> T connected(Sql.Work<T> work) throws IOException {
    return connected(work, STATEMENT_TIMEOUT);
  }

  /** Sends a query with its BEGIN and COMMIT, so that no lock waits for this client. */
  static List<String> commit(Sql sql, String query, Object... values) throws IOException {
    return orRollBack(sql, same -> sql.texts(BEGIN_WRITE + query + "; COMMIT", values));
  }

  /** Starts the migration if need be. */
  private CompletableFuture<Boolean> migration() {
    CompletableFuture<Boolean> last = requireNonNull(migration.get());
    if (last.isCompletedExceptionally()) {
      CompletableFuture<Boolean> next = new CompletableFuture<>();
      if (migration.compareAndSet(last, next)) {
        start(workers, this::migrateIfDue, MIGRATION_TIMEOUT, next);
      }
    }
    return requireNonNull(migration.get());
  }

  private CompletableFuture<Long> ping() {
    CompletableFuture<Long> answer = new CompletableFuture<>();
    start(pingers, sql -> sql.number("SELECT 1"), Duration.ZERO, answer);
    return answer;
  }

  /** A pool that is full of this store's own unanswered work points to the database. */
  private boolean poolIsBusy() {
    return borrowed.get() <= 1 && PoolUsage.isExhausted(source);
  }

  private boolean migrateIfDue(Sql sql) throws IOException {
    return schema.isCurrent(sql)
        || orRollBack(
            sql,
            same -> {
              sql.run(begin(MIGRATION_TIMEOUT, MIGRATION_TIMEOUT));
              schema.migrate(sql, lockTimeout);
              sql.run("COMMIT");
              return true;
            });
  }

  private static String begin(Duration statement, Duration lock) {
    return BEGIN.formatted(statement.toMillis(), lock.toMillis(), STATEMENT_TIMEOUT.toMillis());
  }

  private static <T> T orRollBack(Sql sql, Sql.Work<T> transaction) throws IOException {
    try {
      return transaction.on(sql);
    } catch (IOException | RuntimeException | Error e) {
      try {
        sql.run("ROLLBACK");
      } catch (IOException broken) {
        e.addSuppressed(broken);
      }
      throw e;
    }
  }

  private <T> void start(
      WorkerPool on, Sql.Work<T> work, Duration timeout, CompletableFuture<T> result) {
    on.execute(
        () -> {
          try {
            if (!result.isDone()) {
              result.complete(connected(work, timeout));
            }
          } catch (IOException | RuntimeException | Error e) {
            result.completeExceptionally(e);
          }
        });
  }

  private <T> T connected(Sql.Work<T> work, Duration timeout) throws IOException {
    try (Connection connection = source.getConnection();
        Undo counted = borrowed::decrementAndGet) {
      borrowed.incrementAndGet();
      int networkTimeout = connection.getNetworkTimeout();
      boolean autoCommit = connection.getAutoCommit();
      Sql sql = new Sql(connection, schema);
      connection.setNetworkTimeout(Runnable::run, (int) timeout.plusSeconds(5).toMillis());
      try (Undo network = () -> connection.setNetworkTimeout(Runnable::run, networkTimeout);
          Undo statements = poolers.avoidNamedStatements(connection, sql);
          Undo mode = () -> connection.setAutoCommit(autoCommit)) {
        if (!autoCommit) {
          requireNothingPending(sql);
          connection.setAutoCommit(true);
        }
        T result = work.on(sql);
        watchdog.answered();
        return result;
      }
    } catch (SQLException e) {
      throw Sql.failure(e);
    }
  }

  /** Keeps the store from committing the application's work along with its own. */
  private static void requireNothingPending(Sql sql) throws IOException {
    if (sql.number("SELECT count(txid_current_if_assigned())") > 0) {
      throw new IOException(
          "the data source gave a connection that is in the middle of a transaction; give the store a pool");
    }
  }

  /** Puts a connection right again. If that fails too, the first failure is the one thrown. */
  interface Undo extends AutoCloseable {
    @Override
    void close() throws SQLException;
  }
}
