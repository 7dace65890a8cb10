package dev.aer1.server.console;

import dev.aer1.model.display.Wording;
import dev.aer1.server.html.RecordedHtml;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Merges the first rows of several sources into one page, newest first. Used once. */
final class Listing<T> {
  private static final int MOST_DAMAGED = 10;

  private final Links links;
  private final int limit;
  private final Comparator<T> oldestFirst;
  private final List<T> rows = new ArrayList<>();
  private final List<Model> damaged = new ArrayList<>();
  private long damagedCount;
  private boolean more;

  Listing(Links links, int limit, Comparator<T> oldestFirst) {
    this.links = links;
    this.limit = limit;
    this.oldestFirst = oldestFirst;
  }

  /** Adds a source's page, and its jobs that cannot be read, each with the reason. */
  void add(Source source, List<T> page, boolean hasMore, Map<String, String> unreadable) {
    rows.addAll(page);
    rows.sort(oldestFirst.reversed());
    // Two tokens may have published the same job, and the next page would begin after both.
    int end = Math.min(limit, rows.size());
    while (end < rows.size() && oldestFirst.compare(rows.get(end - 1), rows.get(end)) == 0) {
      end++;
    }
    more |= hasMore || end < rows.size();
    rows.subList(end, rows.size()).clear();
    damagedCount += unreadable.size();
    unreadable.entrySet().stream()
        .limit(MOST_DAMAGED - damaged.size())
        .forEach(
            job ->
                damaged.add(
                    new Model()
                        .with("url", links.job(source, job.getKey()))
                        .with("id", RecordedHtml.of(job.getKey()))
                        .with("reason", RecordedHtml.of(job.getValue()))));
  }

  List<T> rows() {
    return rows;
  }

  /** Returns what the templates {@code damaged} and {@code pager}, and an empty list, show. */
  Model notes(ListFilter filter, Function<T, String> placeOf, Function<ListFilter, String> url) {
    Model notes = new Model().with("filtered", !filter.isEmpty());
    if (damagedCount > 0) {
      String count = Wording.count(damagedCount, "job");
      notes.with("damaged", new Model().with("count", count).with("jobs", damaged));
    }
    if (!filter.get(ListFilter.AFTER).isEmpty()) {
      notes.with("newest", url.apply(filter.with(ListFilter.AFTER, "")));
    }
    if (more && !rows.isEmpty()) {
      String place = placeOf.apply(rows.get(rows.size() - 1));
      notes.with("older", url.apply(filter.with(ListFilter.AFTER, place)));
    }
    return notes;
  }
}
