package dev.aer1.search.index;

import dev.aer1.search.read.CallRef;
import dev.aer1.search.read.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sqlite.JDBC;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteOpenMode;

/** An index in SQLite, with its terms in an FTS5 table that keeps no content. Thread-safe. */
final class SqliteIndex implements Index {
  private static final int BUSY_MILLIS = 60_000;

  private static final String TABLES =
      """
      CREATE TABLE search_state (area PRIMARY KEY, version, epoch, place);
      CREATE TABLE search_series (area DEFAULT '', series UNIQUE, status, progress, bucket, shares);
      CREATE INDEX series_by_bucket ON search_series (bucket, shares);
      CREATE INDEX series_by_status ON search_series (status) WHERE status >= 2;
      CREATE INDEX unsettled_series ON search_series (series) WHERE status > 0;
      CREATE TABLE search_call (
        id INTEGER PRIMARY KEY, area DEFAULT '', series, job, seq, time, outcome, tool, lines,
        UNIQUE (series, job, seq));
      CREATE INDEX call_by_time ON search_call (time, job, seq, outcome, area);
      CREATE VIRTUAL TABLE words USING fts5(
        terms, content = '', contentless_delete = 1, detail = none, tokenize = ascii);
      INSERT INTO words (words, rank) VALUES ('hashsize', 16777216);
      PRAGMA user_version = 1""";

  private final Connection connection;
  private final @Nullable Path file;
  private final boolean writable;

  private SqliteIndex(Connection connection, @Nullable Path file, boolean writable) {
    this.connection = connection;
    this.file = file;
    this.writable = writable;
  }

  /** Opens a file that exists, or else a database in memory. */
  static SqliteIndex open(@Nullable Path file, boolean writable) throws IOException {
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(!writable);
    config.resetOpenMode(SQLiteOpenMode.CREATE);
    config.setOpenMode(SQLiteOpenMode.OPEN_URI);
    config.setBusyTimeout(BUSY_MILLIS);
    config.setGetGeneratedKeys(false);
    try {
      String url = "jdbc:sqlite:" + (file == null ? ":memory:" : file.toUri());
      return new SqliteIndex(JDBC.createConnection(url, config.toProperties()), file, writable);
    } catch (SQLException e) {
      throw failure(e);
    } catch (LinkageError e) {
      throw new IOException("SQLite cannot run here: " + e, e);
    }
  }

  @Override
  public String area() {
    return "";
  }

  @Override
  public boolean isWritable() {
    return writable;
  }

  @Override
  public synchronized State state() throws IOException {
    if (!hasTables()) {
      if (!writable) {
        throw new IOException("the index is empty");
      }
      transaction(
          () -> {
            if (!hasTables()) {
              run(TABLES);
            }
            return true;
          });
    }
    return Index.super.state();
  }

  @Override
  public synchronized <T> List<T> rows(String text, Row<T> row, Object... values)
      throws IOException {
    try (PreparedStatement statement =
        connection.prepareStatement(text.replace("{}.readable_", ""))) {
      bind(statement, values);
      List<T> rows = new ArrayList<>();
      for (ResultSet result = statement.executeQuery(); result.next(); ) {
        rows.add(row.read(result));
      }
      return rows;
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  @Override
  public String callsWithTerms() {
    return "(SELECT search_call.* FROM words CROSS JOIN search_call ON id = words.rowid WHERE words MATCH ?)";
  }

  @Override
  public String asValue(long[] terms) {
    StringBuilder text = new StringBuilder(17 * terms.length);
    for (long term : terms) {
      text.append(Long.toHexString(term)).append(' ');
    }
    return text.toString();
  }

  @Override
  public synchronized boolean commit(State expected, State next, IndexCommit batch)
      throws IOException {
    return transaction(
        () -> {
          if (Index.super.state().version() != expected.version()) {
            return false;
          }
          drop(batch.dropped);
          add(batch.calls.values());
          each(
              "INSERT OR REPLACE INTO search_series VALUES ('', ?, ?, ?, ?, ?)",
              batch.series.values(),
              SqliteIndex::columnsOf);
          each(
              "DELETE FROM search_series WHERE series = ? AND progress = ''",
              batch.dropped,
              List::of);
          each(
              "INSERT OR REPLACE INTO search_state VALUES ('', ?, ?, ?)",
              List.of(next),
              state -> List.of(state.version(), state.epoch(), state.cursor()));
          return true;
        });
  }

  @Override
  public void discard() throws IOException {
    close();
    if (writable && file != null) {
      Files.deleteIfExists(file);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    try {
      connection.close();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private static List<Object> columnsOf(SeriesRow row) {
    Progress progress = row.text().isEmpty() ? Progress.NONE : Progress.parse(row.text());
    long shares =
        progress.jobs().stream()
            .mapToLong(job -> FolderChanges.share(job.job(), job.stamp()))
            .sum();
    return List.of(
        row.series(), row.status(), row.text(), FolderChanges.bucketOf(row.series()), shares);
  }

  private void drop(Set<String> series) throws SQLException {
    if (!series.isEmpty()) {
      each("DELETE FROM search_call WHERE series = ?", series, List::of);
      // A deleted row's terms stay in the file until its segments are merged.
      run(
          "DELETE FROM words WHERE rowid NOT IN (SELECT id FROM search_call); INSERT INTO words (words) VALUES ('optimize')");
    }
  }

  /**
   * A call that is written again gets a new id. Its old terms lead nowhere, and go with the next
   * drop.
   */
  private void add(Collection<IndexCommit.CallRow> calls) throws IOException, SQLException {
    long last = rows("SELECT max(id) FROM search_call", row -> row.getLong(1)).get(0);
    AtomicLong callId = new AtomicLong(last);
    each(
        "INSERT OR REPLACE INTO search_call VALUES (?, '', ?, ?, ?, ?, ?, ?, ?)",
        calls,
        call -> {
          CallRef ref = call.ref();
          return List.of(
              callId.incrementAndGet(),
              ref.series(),
              ref.first().job(),
              ref.first().seq(),
              ref.time(),
              call.outcome(),
              call.tool(),
              ref.text());
        });
    AtomicLong wordsId = new AtomicLong(last);
    each(
        "INSERT INTO words (rowid, terms) VALUES (?, ?)",
        calls,
        call -> List.of(wordsId.incrementAndGet(), asValue(call.terms())));
  }

  private boolean hasTables() throws IOException {
    return rows("PRAGMA user_version", row -> row.getInt(1)).get(0) > 0;
  }

  private interface Work {
    boolean run() throws IOException, SQLException;
  }

  private boolean transaction(Work work) throws IOException {
    try {
      run(
          "PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -32768; BEGIN IMMEDIATE");
      try {
        boolean result = work.run();
        run("COMMIT");
        return result;
      } catch (IOException | SQLException | RuntimeException | Error e) {
        try {
          run("ROLLBACK");
        } catch (SQLException rolledBack) {
          e.addSuppressed(rolledBack);
        }
        throw e;
      }
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private void run(String statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.executeUpdate(statements);
    }
  }

  private <T> void each(String text, Collection<T> items, Function<T, List<Object>> values)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(text)) {
      for (T item : items) {
        bind(statement, values.apply(item).toArray());
        statement.executeUpdate();
      }
    }
  }

  private static void bind(PreparedStatement statement, Object[] values) throws SQLException {
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
  }

  /** With statements that are known to be right, a plain error means that a table is wrong. */
  private static IOException failure(SQLException e) {
    return switch (SQLiteErrorCode.getErrorCode(e.getErrorCode() & 0xff)) {
      case SQLITE_CORRUPT, SQLITE_NOTADB, SQLITE_ERROR, SQLITE_CONSTRAINT ->
          new DamagedException(e);
      default -> new IOException("SQLite: " + e.getMessage(), e);
    };
  }
}
