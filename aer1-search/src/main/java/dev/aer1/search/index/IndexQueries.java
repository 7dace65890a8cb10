package dev.aer1.search.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.postgres.internal.Tables;
import dev.aer1.search.match.Filter;
import dev.aer1.search.read.CallRef;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Set;

/** Asks an index about all calls but those of some series. */
record IndexQueries(Index index, Set<String> without) {
  List<CallRef> page(Filter filter, CallRef after, int wanted) throws IOException {
    String rest =
        " AND (time, job, seq) < (?, ?, ?) ORDER BY time DESC, job DESC, seq DESC LIMIT ?";
    List<Object> values = List.of(after.time(), after.first().job(), after.first().seq(), wanted);
    // SQLite starts from one of the two upper bounds, so they are made the same.
    Filter older =
        after.time() < filter.until() ? filter.between(filter.since(), after.time() + 1) : filter;
    List<String> places = select("lines", older, rest, values, row -> row.getString(1));
    return places.stream().map(CallRef::parse).toList();
  }

  long count(Filter filter) throws IOException {
    return select("count(*)", filter, "", List.of(), row -> row.getLong(1)).get(0);
  }

  void count(Filter filter, Tally tally) throws IOException {
    String start =
        "time - (time % STEP + STEP) % STEP".replace("STEP", Long.toString(tally.step()));
    record Count(long start, String outcome, long calls) {}
    select(
            start + ", outcome, count(*)",
            filter,
            " GROUP BY 1, 2",
            List.of(),
            row -> new Count(row.getLong(1), row.getString(2), row.getLong(3)))
        .forEach(count -> tally.add(count.start(), count.outcome(), count.calls()));
  }

  List<String> tools() throws IOException {
    return select(
        "DISTINCT tool",
        Filter.ALL,
        "",
        List.of(),
        row -> new String(Base64.getDecoder().decode(row.getString(1)), UTF_8));
  }

  private <T> List<T> select(
      String columns, Filter filter, String rest, List<Object> restValues, Tables.Row<T> row)
      throws IOException {
    long[] terms = filter.terms();
    List<Object> values =
        new ArrayList<>(terms.length == 0 ? List.of() : List.of(index.asValue(terms)));
    values.addAll(List.of(index.area(), filter.since(), filter.until()));
    values.addAll(without);
    values.addAll(restValues);
    String query =
        "SELECT "
            + columns
            + " FROM "
            + (terms.length == 0 ? "{}.readable_search_call" : index.callsWithTerms())
            + " found WHERE area = ? AND time >= ? AND time < ?"
            + (without.isEmpty() ? "" : " AND series NOT IN " + Index.parameters(without.size()))
            + rest;
    return index.rows(query, row, values.toArray());
  }
}
