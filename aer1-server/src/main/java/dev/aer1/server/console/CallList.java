package dev.aer1.server.console;

import dev.aer1.journal.store.FileNames;
import dev.aer1.model.display.Wording;
import dev.aer1.search.CallCount;
import dev.aer1.search.CallQuery;
import dev.aer1.search.SearchReport;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/** The calls that pass a filter, in all of a reader's sources. */
final class CallList {
  private static final int MOST_TOOLS = 500;

  /** So few matches are seen at a glance in the list, which a chart would only push down. */
  private static final int FEW_CALLS = 10;

  /** The search's own order, so that one place holds in every source. */
  private static final Comparator<Row> OLDEST_FIRST =
      Comparator.comparing(Row::time).thenComparing(Row::job).thenComparing(Row::seq);

  /** It holds none of the call, which may be large. */
  private record Row(Instant time, String job, long seq, String place, Model shown) {}

  private final Visit visit;
  private final ListFilter filter;

  CallList(Visit visit, ListFilter filter) {
    this.visit = visit;
    this.filter = filter;
  }

  Model page(int limit) throws IOException {
    CallQuery query = filter.calls().limit(limit);
    CallRow describer = new CallRow(filter.words());
    Listing<Row> listing = new Listing<>(visit.links(), limit, OLDEST_FIRST);
    long unseen = 0;
    for (Source source : visit.records().sources()) {
      List<Row> rows = new ArrayList<>();
      SearchReport report =
          source
              .search()
              .forEach(
                  query,
                  call ->
                      rows.add(
                          new Row(
                              call.time().truncatedTo(ChronoUnit.MICROS),
                              FileNames.encode(call.jobId()),
                              call.seq(),
                              call.place(),
                              describer
                                  .describe(call)
                                  .with(
                                      "url",
                                      visit.links().call(source, call.jobId(), call.seq())))));
      listing.add(source, rows, report.next().isPresent(), report.damaged());
      unseen += report.unsearchable();
    }
    Model page = listing.notes(filter, Row::place, visit.links()::calls);
    boolean paged = page.containsKey("older") || page.containsKey("newest");
    return page.with(
            "all",
            paged || listing.rows().isEmpty() ? "" : Wording.count(listing.rows().size(), "call"))
        .with("calls", listing.rows().stream().map(Row::shown).toList())
        .with("any", !listing.rows().isEmpty())
        .with("unseen", unseen == 0 ? "" : Wording.count(unseen, "call"));
  }

  /**
   * Draws all the matches, above their first page alone: counting may have to read each of them.
   */
  Model chart() throws IOException {
    if (!filter.get(ListFilter.AFTER).isEmpty()) {
      return new Model();
    }
    CallQuery query = filter.calls();
    Chart chart = new Chart();
    for (Source source : visit.records().sources()) {
      for (CallCount hour : source.search().count(query, Duration.ofHours(1))) {
        hour.outcomes()
            .forEach(
                (outcome, calls) ->
                    chart.add(hour.start(), ShownOutcome.of(Optional.of(outcome)), calls));
        chart.add(hour.start(), ShownOutcome.ABSENT, hour.withoutOutcome());
      }
    }
    return chart.total() <= (filter.isEmpty() ? 0 : FEW_CALLS)
        ? new Model()
        : chart.draw(visit.links(), filter);
  }

  List<String> tools() throws IOException {
    SortedSet<String> tools = new TreeSet<>();
    for (Source source : visit.records().sources()) {
      tools.addAll(source.search().tools());
    }
    return tools.stream().limit(MOST_TOOLS).toList();
  }
}
