package dev.aer1.postgres;

import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs statements on one connection. In their text, {@code {}} stands for the store's schema. */
final class Sql {
  static final String LOCK_NOT_AVAILABLE = "55P03";

  private final Connection connection;
  private final Schema schema;

  interface Work<T> {
    T on(Sql sql) throws IOException;
  }

  interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  Sql(Connection connection, Schema schema) {
    this.connection = connection;
    this.schema = schema;
  }

  static IOException failure(SQLException e) {
    boolean waited = LOCK_NOT_AVAILABLE.equals(e.getSQLState());
    return waited ? lockedTooLong(e) : new IOException("PostgreSQL: " + e.getMessage(), e);
  }

  static IOException lockedTooLong(@Nullable SQLException cause) {
    return new IOException("another writer has held the lock for too long", cause);
  }

  /** Returns the SQLSTATE behind a failure, or the empty string. */
  static String stateOf(Throwable failure) {
    String state = failure.getCause() instanceof SQLException e ? e.getSQLState() : null;
    return state == null ? "" : state;
  }

  /** Runs one or more statements in a single round trip, and returns the last query's rows. */
  <T> List<T> rows(String text, Row<T> row, Object... values) throws IOException {
    try (PreparedStatement statement = prepare(text)) {
      bind(statement, Arrays.asList(values));
      List<T> rows = new ArrayList<>();
      for (boolean query = statement.execute();
          query || statement.getUpdateCount() >= 0;
          query = statement.getMoreResults()) {
        if (query) {
          rows.clear();
          ResultSet result = statement.getResultSet();
          while (result.next()) {
            rows.add(row.read(result));
          }
        }
      }
      return rows;
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  List<String> texts(String text, Object... values) throws IOException {
    return rows(text, row -> row.getString(1), values);
  }

  long number(String text, Object... values) throws IOException {
    return rows(text, row -> row.getLong(1), values).get(0);
  }

  void run(String text, Object... values) throws IOException {
    rows(text, row -> true, values);
  }

  void batch(String text, List<List<@Nullable Object>> rows) throws IOException {
    try (PreparedStatement statement = prepare(text)) {
      for (List<@Nullable Object> values : rows) {
        bind(statement, values);
        statement.addBatch();
      }
      statement.executeBatch();
    } catch (SQLException e) {
      // A batch's own message quotes the values, which come from the receipts.
      throw failure(e.getNextException() == null ? e : e.getNextException());
    }
  }

  private PreparedStatement prepare(String text) throws SQLException {
    return connection.prepareStatement(text.replace("{}", schema.quoted()));
  }

  private static void bind(PreparedStatement statement, List<? extends @Nullable Object> values)
      throws SQLException {
    for (int i = 0; i < values.size(); i++) {
      statement.setObject(i + 1, values.get(i));
    }
  }
}
