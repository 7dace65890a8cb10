package dev.aer1.search.index;

import static java.util.Objects.requireNonNull;

import dev.aer1.journal.store.FileStore;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.search.match.Filter;
import dev.aer1.search.read.CallLoader;
import dev.aer1.search.read.CallRef;
import dev.aer1.search.read.SeriesReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Says which calls of a store may match: by its index as far as that is up to date, and by a scan
 * of the rest. An index that fails is made anew or done without. It serves one search.
 */
public final class Candidates implements Closeable {
  /** An index that lacks more series than this, and cannot be written, is not worth asking. */
  private static final int MOST_BEHIND = 10_000;

  private static final int MOST_FAILURES = 3;
  private static final int MOST_TRIES = 20;

  /**
   * Some calls, newest first.
   *
   * @param more whether there may be older ones
   * @param unsearchable the count of all calls that the filter would look into and cannot
   */
  public record Page(List<CallRef> calls, boolean more, long unsearchable) {}

  /** Has no effect but its result, since it may be run again. */
  private interface Question<T> {
    T ask(@Nullable IndexQueries indexed, Scan rest) throws IOException;
  }

  private final Indexes indexes;
  private final JournalStore store;
  private final CallLoader loader;
  private @Nullable Index index;

  /** The series that the index lacks, or null until that is known. */
  private @Nullable Map<String, List<String>> behind;

  private long epoch;
  private int failures;

  public Candidates(Indexes indexes, CallLoader loader) {
    this.indexes = indexes;
    this.store = indexes.store();
    this.loader = loader;
  }

  public Page page(Filter filter, CallRef after, int wanted) throws IOException {
    Filter hidden = filter.unsearchable().orElse(null);
    return answer(
        (indexed, rest) -> {
          TreeSet<CallRef> best =
              new TreeSet<>(indexed == null ? List.of() : indexed.page(filter, after, wanted));
          AtomicLong unsearchable =
              new AtomicLong(indexed == null || hidden == null ? 0 : indexed.count(hidden));
          rest.forEach(
              call -> {
                unsearchable.addAndGet(hidden != null && hidden.matches(call) ? 1 : 0);
                if (call.ref().compareTo(after) > 0
                    && filter.matches(call)
                    && best.add(call.ref())
                    && best.size() > wanted) {
                  best.pollLast();
                }
              });
          return new Page(List.copyOf(best), best.size() == wanted, unsearchable.get());
        });
  }

  /** Counts the matches of a filter that {@link Filter#isDecidedByTerms its terms decide}. */
  public Tally count(Filter filter, long step) throws IOException {
    return answer(
        (indexed, rest) -> {
          Tally tally = new Tally(step);
          if (indexed != null) {
            indexed.count(filter, tally);
          }
          rest.forEach(
              call -> {
                if (filter.matches(call)) {
                  tally.add(call);
                }
              });
          return tally;
        });
  }

  public SortedSet<String> tools() throws IOException {
    return answer(
        (indexed, rest) -> {
          SortedSet<String> tools = new TreeSet<>(indexed == null ? List.of() : indexed.tools());
          rest.forEach(call -> tools.add(call.last().tool().name()));
          return tools;
        });
  }

  @Override
  public void close() throws IOException {
    Index open = index;
    index = null;
    behind = null;
    indexes.release(open);
  }

  private <T> T answer(Question<T> question) throws IOException {
    for (int tries = 0; tries < MOST_TRIES && failures < MOST_FAILURES; tries++) {
      try {
        index = index == null ? indexes.open() : index;
        Index open = index;
        behind = open == null || behind != null ? behind : catchUp(open);
        Map<String, List<String>> lacking = behind;
        if (open == null || lacking == null) {
          break;
        }
        T result =
            question.ask(new IndexQueries(open, lacking.keySet()), new Scan(loader, lacking));
        if (open.state().epoch() == epoch) {
          return result;
        }
        behind = null; // Rows were dropped meanwhile, and may not be back yet.
      } catch (IOException | IllegalArgumentException e) {
        failed(e);
      }
    }
    if (store instanceof FileStore files) {
      FolderChanges.addMisnamed(Changes.folderOf(files), loader.damaged());
    }
    return question.ask(null, new Scan(loader, SeriesReader.bySeries(store.jobIds())));
  }

  private void failed(Exception failure) throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("interrupted while searching");
    }
    if (index != null
        && (failure instanceof Index.DamagedException
            || failure instanceof IllegalArgumentException)) {
      index.discard();
    }
    close();
    if (++failures == MOST_FAILURES) {
      LoggerFactory.getLogger(Candidates.class)
          .warn("The search index cannot be used, so every job is read: {}", failure.toString());
    }
  }

  /** Returns the series that the index still lacks, or null if they are too many. */
  private @Nullable Map<String, List<String>> catchUp(Index open) throws IOException {
    Map<String, List<String>> lacking = new TreeMap<>();
    if (open.isWritable()) {
      epoch = new Indexer(indexes, open, loader.damaged()).catchUp();
    } else {
      Index.State state = open.state();
      epoch = state.epoch();
      Changes changes = Changes.since(state.cursor(), indexes, open, loader.damaged());
      if (changes.more() || changes.series().size() > MOST_BEHIND) {
        return null;
      }
      lacking.putAll(changes.series());
      for (SeriesRow row : Indexer.rowsOf(open, List.copyOf(lacking.keySet())).values()) {
        requireNonNull(lacking.get(row.series())).addAll(row.progress().jobNames());
      }
    }
    for (SeriesRow row : Changes.doubtful(open)) {
      if (!lacking.containsKey(row.series())) {
        row.progress().addDamageTo(loader.damaged());
      }
    }
    return lacking;
  }
}
