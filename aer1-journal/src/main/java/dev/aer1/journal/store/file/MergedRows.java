package dev.aer1.journal.store.file;

import dev.aer1.journal.store.JobQuery;
import java.io.IOException;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows of a listing, with newer rows in place of those of the jobs that have changed. */
final class MergedRows implements Iterator<Row> {
  private final Iterator<Row> listed;
  private final Set<String> changed;
  private final Comparator<Row> order;
  private final PriorityQueue<Row> newer;
  private @Nullable Row nextListed;

  MergedRows(Listing listing, Set<String> changed, List<Row> rows, JobQuery query)
      throws IOException {
    this.listed = listing.rows(query);
    this.changed = changed;
    this.order = Comparator.comparing(Row::key, query.order());
    this.newer = new PriorityQueue<>(order);
    newer.addAll(rows);
  }

  @Override
  public boolean hasNext() {
    while (nextListed == null && listed.hasNext()) {
      Row row = listed.next();
      nextListed = changed.contains(row.jobId()) ? null : row;
    }
    return nextListed != null || !newer.isEmpty();
  }

  @Override
  public Row next() {
    Row row = hasNext() ? nextListed : null;
    if (row == null || (!newer.isEmpty() && order.compare(newer.element(), row) < 0)) {
      return newer.remove();
    }
    nextListed = null;
    return row;
  }
}
