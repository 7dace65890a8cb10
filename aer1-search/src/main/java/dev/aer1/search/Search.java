package dev.aer1.search;

import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Outcome;
import dev.aer1.search.index.Candidates;
import dev.aer1.search.index.Indexes;
import dev.aer1.search.index.Tally;
import dev.aer1.search.match.Filter;
import dev.aer1.search.read.CallLoader;
import dev.aer1.search.read.CallRef;
import dev.aer1.search.read.StoredCall;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * Finds calls in a store, newest first.
 *
 * <pre>{@code
 * CallPage page = Search.of(journal.store()).page(CallQuery.ALL.word("4711").limit(50));
 * }</pre>
 *
 * <p>A folder and PostgreSQL get an index, which each search first brings up to date. It only
 * narrows: every call that is given was read from the journal and matched there. What the index
 * lacks and cannot be given, as in a read-only store, is scanned. A damaged job is searched as far
 * as it can be read, and is named in the report. Nothing is verified.
 *
 * <p>Thread-safe, and any number of processes may search at once. It holds nothing open.
 */
public final class Search {
  private static final int SMALLEST_PAGE = 64;

  private final JournalStore store;
  private final Indexes indexes;

  private Search(JournalStore store, Indexes.Use use) {
    this.store = store;
    this.indexes = new Indexes(store, use);
  }

  /** Returns the search of a store. It does not touch the store yet. */
  public static Search of(JournalStore store) {
    return new Search(store, Indexes.Use.STORED);
  }

  /**
   * As {@link #of}, for a search that is asked many times. For a folder that cannot be written, it
   * keeps an index in memory outside the heap, for as long as it is referenced. In a folder of over
   * 1,000 jobs, it may take five seconds to notice that another program has overwritten a closed
   * job in place.
   */
  public static Search longLived(JournalStore store) {
    return new Search(store, Indexes.Use.LONG_LIVED);
  }

  /** Returns a search that reads every job each time, and neither trusts nor writes an index. */
  public static Search withoutIndex(JournalStore store) {
    return new Search(store, Indexes.Use.NEVER);
  }

  /** Returns the matches up to the query's {@link CallQuery#limit limit}, all in memory. */
  public CallPage page(CallQuery query) throws IOException {
    List<FoundCall> calls = new ArrayList<>();
    SearchReport report = forEach(query, calls::add);
    return new CallPage(calls, report);
  }

  /** Streams the matches, in bounded memory. */
  public SearchReport forEach(CallQuery query, CallAction action) throws IOException {
    CallLoader loader = new CallLoader(store);
    try (Candidates candidates = new Candidates(indexes, loader)) {
      // One more than the limit shows whether there is a next page.
      long wanted = Math.max(SMALLEST_PAGE, Math.min(query.limit, Integer.MAX_VALUE) + 1);
      long found = 0;
      CallRef given = query.after;
      for (CallRef after = query.after; ; wanted *= 4) {
        wanted = Math.min(wanted, Runtime.getRuntime().maxMemory() >> 11);
        Candidates.Page page =
            candidates.page(query.filter, after, (int) Math.min(wanted, 1 << 22));
        loader.expect(page.calls().stream().map(call -> call.first().job()));
        for (CallRef candidate : page.calls()) {
          after = candidate;
          Optional<StoredCall> call = loader.load(candidate).filter(query.filter::matches);
          if (call.isPresent() && found == query.limit) {
            return new SearchReport(
                found,
                Optional.of(CallQuery.placeOf(given)),
                page.unsearchable(),
                loader.damaged());
          } else if (call.isPresent()) {
            action.accept(new FoundCall(call.get()));
            given = candidate;
            found++;
          }
        }
        if (!page.more()) {
          return new SearchReport(found, Optional.empty(), page.unsearchable(), loader.damaged());
        }
      }
    }
  }

  /** Returns the names of the tools that were called, in order. */
  public List<String> tools() throws IOException {
    try (Candidates candidates = new Candidates(indexes, new CallLoader(store))) {
      return List.copyOf(candidates.tools());
    }
  }

  /**
   * Counts all matches by time and outcome, whatever the query's limit. Only a query with a phrase
   * or a comparison has to read the calls; the index answers any other.
   *
   * @param step from a second to a century. Steps are counted from 1970, so days are UTC's
   * @return the steps that have calls, oldest first
   */
  public List<CallCount> count(CallQuery query, Duration step) throws IOException {
    if (step.toSeconds() < 1 || step.toDays() > 36_525) {
      throw new IllegalArgumentException("the step is not from a second to a century: " + step);
    }
    Tally tally = tally(query.filter, TimeUnit.MICROSECONDS.convert(step));
    List<CallCount> counts = new ArrayList<>();
    tally
        .counts()
        .forEach(
            (start, byWord) -> {
              Map<Outcome, Long> outcomes = new EnumMap<>(Outcome.class);
              byWord.forEach(
                  (word, calls) -> Outcome.of(word).ifPresent(known -> outcomes.put(known, calls)));
              counts.add(
                  new CallCount(
                      Instant.EPOCH.plus(start, ChronoUnit.MICROS),
                      outcomes,
                      byWord.getOrDefault(Tally.NO_OUTCOME, 0L)));
            });
    return counts;
  }

  /**
   * Follows the matches as they are recorded, whatever the query's limit.
   *
   * @param cursor from {@link CallFeed#cursor}, or the empty text to begin with the oldest job
   * @throws IllegalArgumentException if it is neither
   */
  public CallFeed follow(CallQuery query, String cursor) {
    return new CallFeed(store, query.filter, cursor, Clock.systemUTC());
  }

  private Tally tally(Filter filter, long step) throws IOException {
    if (filter.isDecidedByTerms()) {
      try (Candidates candidates = new Candidates(indexes, new CallLoader(store))) {
        return candidates.count(filter, step);
      }
    }
    Tally tally = new Tally(step);
    forEach(CallQuery.ALL.with(filter), call -> tally.add(call.stored));
    return tally;
  }
}
