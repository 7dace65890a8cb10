package dev.aer1.search.index;

import dev.aer1.postgres.internal.Tables;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The tables of an index, which have the same shape in SQLite and in PostgreSQL:
 *
 * <ul>
 *   <li>{@code search_call} has each call's place, time and outcome, and the hashes of its terms.
 *   <li>{@code search_series} says how far each series of jobs has been read.
 *   <li>{@code search_state} says how far the store's changes have been followed.
 * </ul>
 *
 * <p>A writer reads the state, then the jobs, and commits only if the state is still the same. So
 * no lock is held while it reads, and what was erased meanwhile is never written.
 */
interface Index extends Tables, Closeable {
  /**
   * Its number changes with the tables, and with the way that text is cut into terms. Another Java
   * may know other letters.
   */
  String FORMAT = "2-" + Runtime.version().feature() + "-";

  /**
   * Names one state of an index.
   *
   * @param version changes with every commit
   * @param epoch changes whenever rows are dropped
   */
  record State(long version, long epoch, String cursor) {
    static final State EMPTY = new State(0, 0, "");
  }

  /** Says that the index has to be thrown away. */
  final class DamagedException extends IOException {
    private static final long serialVersionUID = 1;

    DamagedException(Throwable cause) {
      super("the index is damaged: " + cause.getMessage(), cause);
    }
  }

  boolean isWritable();

  /** Returns a subquery for the calls that have some terms. It takes {@link #asValue} of them. */
  String callsWithTerms();

  Object asValue(long[] terms);

  /** Writes a batch and the next state, and tells whether the state was the expected one. */
  boolean commit(State expected, State next, IndexCommit batch) throws IOException;

  /** Throws all away, if that is allowed. */
  void discard() throws IOException;

  default State state() throws IOException {
    String query = "SELECT version, epoch, place FROM {}.readable_search_state WHERE area = ?";
    List<State> rows =
        rows(query, row -> new State(row.getLong(1), row.getLong(2), row.getString(3)), area());
    return rows.isEmpty() ? State.EMPTY : rows.get(0);
  }

  /** Returns the series that meet a condition, which may go on with an order and a limit. */
  default List<SeriesRow> series(String condition, List<?> values) throws IOException {
    List<Object> all = new ArrayList<>(List.of(area()));
    all.addAll(values);
    return rows(
        "SELECT series, status, progress FROM {}.readable_search_series WHERE area = ? AND "
            + condition,
        row -> new SeriesRow(row.getString(1), row.getInt(2), row.getString(3)),
        all.toArray());
  }

  /** Returns a list of so many parameters. */
  static String parameters(int count) {
    return "(" + "?,".repeat(count - 1) + "?)";
  }
}
