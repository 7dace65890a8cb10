package dev.aer1.search.index;

import dev.aer1.postgres.internal.Tables;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/** An index in the store's own schema, with its terms in a GIN index. */
record PostgresIndex(Tables tables, boolean isWritable) implements Index {
  /** The planner knows nothing of a table that was just filled. This query has no rows. */
  private static final String USE_INDEXES =
      "SELECT WHERE set_config('enable_seqscan', 'off', true) <> set_config('jit', 'off', true); ";

  static PostgresIndex open(Tables tables) throws IOException {
    String query = "SELECT {}.may_index(?) AND current_setting('transaction_read_only') = 'off'";
    return new PostgresIndex(
        tables, tables.rows(query, row -> row.getBoolean(1), tables.area()).get(0));
  }

  @Override
  public String area() {
    return tables.area();
  }

  @Override
  public <T> List<T> rows(String text, Row<T> row, Object... values) throws IOException {
    return tables.rows(USE_INDEXES + text, row, values);
  }

  /** The format is kept before the cursor. A state that only an erasure wrote has neither. */
  @Override
  public State state() throws IOException {
    State stored = Index.super.state();
    if (stored.cursor().isEmpty()) {
      return stored;
    } else if (!stored.cursor().startsWith(FORMAT)) {
      throw new DamagedException(new IOException("another version of aer1 or Java made it"));
    }
    return new State(stored.version(), stored.epoch(), stored.cursor().substring(FORMAT.length()));
  }

  /** The offset keeps the planner from going through all calls by time in search of a rare term. */
  @Override
  public String callsWithTerms() {
    return "(SELECT area, series, job, seq, time, outcome, lines FROM {}.readable_search_call WHERE terms @> ? OFFSET 0)";
  }

  @Override
  public long[] asValue(long[] terms) {
    return terms;
  }

  @Override
  public boolean commit(State expected, State next, IndexCommit batch) throws IOException {
    Collection<IndexCommit.CallRow> calls = batch.calls.values();
    Collection<SeriesRow> series = batch.series.values();
    int[] ends = calls.stream().mapToInt(call -> call.terms().length).toArray();
    Arrays.parallelPrefix(ends, Integer::sum);
    return tables
        .rows(
            "SELECT {}.index_calls" + Index.parameters(15),
            row -> row.getBoolean(1),
            area(),
            expected.version(),
            next.version(),
            next.epoch(),
            FORMAT + next.cursor(),
            batch.dropped.toArray(String[]::new),
            texts(series, SeriesRow::series),
            series.stream().mapToInt(SeriesRow::status).toArray(),
            texts(series, SeriesRow::text),
            texts(calls, call -> call.ref().series()),
            texts(calls, call -> call.ref().text()),
            texts(calls, IndexCommit.CallRow::outcome),
            texts(calls, IndexCommit.CallRow::tool),
            ends,
            calls.stream().flatMapToLong(call -> Arrays.stream(call.terms())).toArray())
        .get(0);
  }

  @Override
  public void discard() throws IOException {
    if (isWritable) {
      tables.rows("SELECT {}.drop_index(?)", row -> true, area());
    }
  }

  @Override
  public void close() {}

  private static <T> String[] texts(Collection<T> rows, Function<T, String> column) {
    return rows.stream().map(column).toArray(String[]::new);
  }
}
