package dev.aer1.postgres;

import dev.aer1.journal.store.Catalog;
import dev.aer1.journal.store.FileNames;
import dev.aer1.journal.store.JobQuery;
import dev.aer1.journal.store.format.JobIds;
import dev.aer1.model.FormatException;
import dev.aer1.verify.chain.ChainEnd;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The catalog of an area. It is written in the same transaction as the lines. */
record PostgresCatalog(PostgresLines lines) implements Catalog {
  private static final String CLOSED =
      "SELECT id, seq, digest, seal FROM {}.readable_closed WHERE area = ? AND ";

  /** A row of {@code closed}, whose end has the job's encoded id. */
  private static final Sql.Row<ChainEnd> ENCODED_END =
      row ->
          new ChainEnd(row.getString(1), row.getLong(2), row.getString(3), row.getString(4), true);

  @Override
  public Page jobs(JobQuery query) throws IOException {
    return new Listing(lines, query).page();
  }

  @Override
  public Changes changes(String cursor, int most) throws IOException {
    return new Feed(lines.database(), lines.area()).changes(cursor, most);
  }

  @Override
  public List<ChainEnd> closed(String firstId) throws IOException {
    String first = FileNames.encode(firstId);
    String later = prefixOfLater(firstId).orElse(first);
    String query = CLOSED + "id = ? UNION " + CLOSED + "id > ? AND id < ?";
    String area = lines.area();
    return decoded(ends(query, area, first, area, later, later + "~")).stream()
        .filter(end -> JobIds.first(end.jobId()).equals(firstId))
        .toList();
  }

  @Override
  public void forEachClosed(Consumer<ChainEnd> action) throws IOException {
    String query = CLOSED + "id > ? ORDER BY id LIMIT 1000";
    for (List<ChainEnd> page = ends(query, lines.area(), "");
        !page.isEmpty();
        page = ends(query, lines.area(), page.get(page.size() - 1).jobId())) {
      decoded(page).forEach(action);
    }
  }

  @Override
  public void addClosed(ChainEnd end) throws IOException {
    String id = FileNames.encode(end.jobId());
    List<Object> values = List.of(lines.area(), id, end.seq(), end.digest(), end.seal());
    lines.commits().write(new Write.Call("add_closed", List.of(lines.area(), id), values));
  }

  /** Returns how the encoded ids of the jobs that continue one begin, if there can be any. */
  private static Optional<String> prefixOfLater(String firstId) {
    try {
      String later = FileNames.encode(JobIds.after(ChainEnd.before(firstId)));
      return Optional.of(later.substring(0, later.lastIndexOf('-') + 1));
    } catch (FormatException tooLong) {
      return Optional.empty();
    }
  }

  private List<ChainEnd> ends(String query, Object... values) throws IOException {
    return lines.database().read(sql -> sql.rows(query, ENCODED_END, values));
  }

  private static List<ChainEnd> decoded(List<ChainEnd> ends) {
    return ends.stream()
        .flatMap(
            end ->
                FileNames.decode(end.jobId()).stream()
                    .map(id -> new ChainEnd(id, end.seq(), end.digest(), end.seal(), true)))
        .toList();
  }
}
