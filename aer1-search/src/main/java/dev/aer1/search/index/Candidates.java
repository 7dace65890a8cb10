package dev.aer1.search.index;

import dev.aer1.journal.store.JournalStore;
import dev.aer1.search.match.Filter;
import dev.aer1.search.read.CallLoader;
import dev.aer1.search.read.CallRef;
import dev.aer1.search.read.SeriesReader;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/** Says which calls of a store may match. It serves one search. */
public final class Candidates implements Closeable {
  /**
   * Some calls, newest first.
   *
   * @param more whether there may be older ones
   * @param unsearchable the count of all calls that the filter would look into and cannot
   */
  public record Page(List<CallRef> calls, boolean more, long unsearchable) {}

  private final Scan scan;

  public Candidates(JournalStore store, CallLoader loader, boolean indexed) throws IOException {
    scan = new Scan(loader, SeriesReader.bySeries(store.jobIds()));
  }

  public Page page(Filter filter, CallRef after, int wanted) throws IOException {
    TreeSet<CallRef> best = new TreeSet<>();
    Optional<Filter> hidden = filter.unsearchable();
    long[] unsearchable = {0};
    scan.forEach(
        call -> {
          unsearchable[0] += hidden.isPresent() && hidden.get().matches(call) ? 1 : 0;
          if (call.ref().compareTo(after) > 0
              && filter.matches(call)
              && best.add(call.ref())
              && best.size() > wanted) {
            best.pollLast();
          }
        });
    return new Page(List.copyOf(best), best.size() == wanted, unsearchable[0]);
  }

  public Tally count(Filter filter, long step) throws IOException {
    Tally tally = new Tally(step);
    scan.forEach(
        call -> {
          if (filter.matches(call)) {
            tally.add(call);
          }
        });
    return tally;
  }

  public SortedSet<String> tools() throws IOException {
    SortedSet<String> tools = new TreeSet<>();
    scan.forEach(call -> tools.add(call.last().tool().name()));
    return tools;
  }

  @Override
  public void close() {}
}
