package dev.aer1.search.index;

import static java.util.Objects.requireNonNull;

import dev.aer1.search.read.CallLoader;
import dev.aer1.search.read.CallRef;
import dev.aer1.search.read.Progress;
import dev.aer1.search.read.SeriesReader;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;

/** Brings an index up to date, alongside any others that do the same. It serves one search. */
final class Indexer {
  private static final int CHUNK = 2000;
  private static final int MOST_CONFLICTS = 200;

  /** Another writer, or an erasure, came first. */
  private static final class Conflict extends IOException {
    private static final long serialVersionUID = 1;

    Conflict() {
      super("the index keeps changing");
    }
  }

  private final Indexes indexes;
  private final Index index;
  private final Map<String, String> damaged;
  private Index.State state = Index.State.EMPTY;
  private IndexCommit batch = new IndexCommit();

  /** Jobs that cannot be read are added to the map. */
  Indexer(Indexes indexes, Index index, Map<String, String> damaged) {
    this.indexes = indexes;
    this.index = index;
    this.damaged = damaged;
  }

  /** Returns the epoch in which the index holds all that the store had when this began. */
  long catchUp() throws IOException {
    for (int conflicts = 0; ; ) {
      state = index.state();
      Changes changes = Changes.since(state.cursor(), indexes, index, damaged);
      if (!apply(changes)) {
        requireFew(++conflicts);
      } else if (!changes.more()) {
        return state.epoch();
      }
    }
  }

  /** Returns the rows of some series. Those that the index has never seen are left out. */
  static Map<String, SeriesRow> rowsOf(Index index, List<String> series) throws IOException {
    Map<String, SeriesRow> rows = new HashMap<>();
    if (!series.isEmpty()) {
      index
          .series("series IN " + Index.parameters(series.size()), series)
          .forEach(row -> rows.put(row.series(), row));
    }
    return rows;
  }

  /** Returns false if someone has dropped rows meanwhile, so that the changes may not be all. */
  private boolean apply(Changes changes) throws IOException {
    List<String> all = List.copyOf(changes.series().keySet());
    for (int done = 0, conflicts = 0; done == 0 || done < all.size(); ) {
      int end = Math.min(done + CHUNK, all.size());
      try {
        batch = new IndexCommit();
        read(all.subList(done, end), changes);
        commit(end == all.size() ? changes.cursor() : state.cursor());
        done += CHUNK;
        conflicts = 0;
      } catch (Conflict e) {
        requireFew(++conflicts);
        pause(conflicts);
        Index.State now = index.state();
        if (now.epoch() != state.epoch()) {
          return false;
        }
        state = now;
      }
    }
    return true;
  }

  private void read(List<String> chunk, Changes changes) throws IOException {
    // A new one, so that it holds no line from before the state.
    CallLoader loader = new CallLoader(indexes.store());
    loader.expect(chunk.stream().map(changes.series()::get).flatMap(List::stream));
    Map<String, SeriesRow> known = rowsOf(index, chunk);
    for (String series : chunk) {
      SeriesRow before = known.get(series);
      Progress from = before == null ? Progress.NONE : before.progress();
      List<String> jobs = new ArrayList<>(requireNonNull(changes.series().get(series)));
      if (before != null && before.status() == SeriesRow.FORGOTTEN) {
        jobs.addAll(from.jobNames());
        from = Progress.NONE;
      }
      Rows rows = new Rows(series, loader);
      SeriesRow after = SeriesRow.of(series, SeriesReader.read(loader, from, jobs, rows));
      if (rows.restarted || !after.isSameAs(before)) {
        batch.series.put(series, after);
        if (after.text().isEmpty()) {
          batch.drop(series);
        }
      }
    }
    damaged.putAll(loader.damaged());
  }

  private void commit(String cursor) throws IOException {
    if (batch.isEmpty() && cursor.equals(state.cursor())) {
      return;
    }
    Random random = ThreadLocalRandom.current();
    boolean sameEpoch = batch.dropped.isEmpty() && state.version() != 0;
    Index.State next =
        new Index.State(
            random.nextLong() | 1, sameEpoch ? state.epoch() : random.nextLong() | 1, cursor);
    if (!index.commit(state, next, batch)) {
      throw new Conflict();
    }
    state = next;
    batch = new IndexCommit();
  }

  private static void requireFew(int conflicts) throws Conflict {
    if (conflicts > MOST_CONFLICTS) {
      throw new Conflict();
    }
  }

  /** Lets the other writer go ahead, whose work is this one's too. */
  private static void pause(int conflicts) throws InterruptedIOException {
    try {
      Thread.sleep(ThreadLocalRandom.current().nextLong(1L << Math.min(2 * conflicts + 2, 11)));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while indexing");
    }
  }

  /** Puts one series' calls into the batch. */
  private final class Rows implements SeriesReader.Listener {
    private final String series;
    private final CallLoader loader;
    private boolean restarted;

    Rows(String series, CallLoader loader) {
      this.series = series;
      this.loader = loader;
    }

    @Override
    public void call(CallRef call) throws IOException {
      loader.loadOrFail(call).ifPresent(batch::add);
    }

    @Override
    public void restart() {
      restarted = true;
      batch.drop(series);
      batch.series.put(series, SeriesRow.of(series, Progress.NONE));
    }

    @Override
    public boolean isFull() {
      return batch.isFull();
    }

    @Override
    public void checkpoint(Progress progress) throws IOException {
      batch.series.put(series, SeriesRow.of(series, progress));
      commit(state.cursor());
    }
  }
}
