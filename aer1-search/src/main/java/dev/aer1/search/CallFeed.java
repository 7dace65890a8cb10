package dev.aer1.search;

import dev.aer1.journal.store.Catalog;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.search.match.Filter;
import dev.aer1.search.read.Bookmark;
import dev.aer1.search.read.CallLoader;
import dev.aer1.search.read.CallRef;
import dev.aer1.search.read.FollowCursor;
import dev.aer1.search.read.FollowCursor.Followed;
import dev.aer1.search.read.LineRef;
import dev.aer1.search.read.Progress;
import dev.aer1.search.read.SeriesReader;
import dev.aer1.search.read.StoredCall;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Tells of a store's calls as they end, from a cursor that you keep.
 *
 * <pre>{@code
 * CallFeed feed = search.follow(CallQuery.ALL, savedCursor);
 * while (feed.poll(siem::send)) {}
 * save(feed.cursor());
 * }</pre>
 *
 * <p>No call is lost, but one may be told again: its last receipt's id shows a repeat. A start
 * without a result is held back until its job closes or it is ten minutes old. It is then told as
 * not {@link FoundCall#isFinished finished}, and once more if a result comes. It needs no index and
 * no right to write. Not thread-safe.
 */
public final class CallFeed {
  private static final Duration OVERDUE = Duration.ofMinutes(10);
  private static final int JOBS_AT_ONCE = 2000;

  /** The catalog may tell of a closed job again, most often soon. So many are known as told. */
  private static final int CLOSED_REMEMBERED = 5000;

  private final JournalStore store;
  private final Filter filter;
  private final Clock clock;
  private final Map<String, Followed> series;
  private final Map<String, String> damaged = new TreeMap<>();
  private String place;
  private long unsearchable;
  private @Nullable String cursor;

  CallFeed(JournalStore store, Filter filter, String cursor, Clock clock) {
    FollowCursor saved = FollowCursor.parse(cursor);
    this.store = store;
    this.filter = filter;
    this.clock = clock;
    this.series = saved.series();
    this.place = saved.feed();
  }

  /**
   * Tells of some of the new matches, and does not wait for any. After a failure, also the
   * action's, it can be called again.
   *
   * @return whether there may be more already
   */
  public boolean poll(CallAction action) throws IOException {
    Catalog.Changes changes = store.catalog().changes(place, JOBS_AT_ONCE);
    Map<String, List<String>> due = SeriesReader.bySeries(changes.jobIds());
    series.forEach(
        (name, read) -> {
          if (read.progress().jobs().stream().anyMatch(job -> job.stamp() == Bookmark.UNSURE)
              || read.running().stream().anyMatch(this::isOverdue)) {
            due.putIfAbsent(name, List.of());
          }
        });
    CallLoader loader = new CallLoader(store);
    loader.expect(due.values().stream().flatMap(List::stream));
    for (Map.Entry<String, List<String>> changed : due.entrySet()) {
      Followed before =
          series.getOrDefault(changed.getKey(), new Followed(Progress.NONE, List.of()));
      Followed after = new Telling(loader, before, action).readOn(changed.getValue());
      if (!after.equals(before)) {
        series.remove(changed.getKey());
        series.put(changed.getKey(), after);
        cursor = null;
      }
      after.progress().addDamageTo(damaged);
    }
    damaged.putAll(loader.damaged());
    if (!place.equals(changes.cursor())) {
      place = changes.cursor();
      cursor = null;
      forgetOldest();
    }
    return changes.jobIds().size() >= JOBS_AT_ONCE / 2;
  }

  /**
   * Returns where to go on after a restart. Save it once the calls told so far are safe. It is some
   * lines of ASCII, about 100 bytes for each open job and each of the last 5,000 closed ones.
   */
  public String cursor() {
    if (cursor == null) {
      cursor = new FollowCursor(place, series).text();
    }
    return cursor;
  }

  /** Returns the jobs met so far that could not be read in full, by id, each with the reason. */
  public Map<String, String> damaged() {
    return Collections.unmodifiableMap(new TreeMap<>(damaged));
  }

  /** Returns the count of the calls met so far that {@link SearchReport#unsearchable} is about. */
  public long unsearchable() {
    return unsearchable;
  }

  private boolean isOverdue(CallRef start) {
    return start.time() < CallRef.micros(clock.instant().minus(OVERDUE));
  }

  private void forgetOldest() {
    List<String> settled =
        series.entrySet().stream()
            .filter(read -> read.getValue().progress().isSettled())
            .map(Map.Entry::getKey)
            .toList();
    settled.subList(0, Math.max(0, settled.size() - CLOSED_REMEMBERED)).forEach(series::remove);
  }

  /** Tells what is new in one series. */
  private final class Telling implements SeriesReader.Listener {
    private final CallLoader loader;
    private final Progress from;
    private final CallAction action;
    private final Map<LineRef, CallRef> running = new LinkedHashMap<>();

    /** When a series is read anew, the count of each job's lines that were told before. */
    private final Map<String, Long> told = new HashMap<>();

    Telling(CallLoader loader, Followed before, CallAction action) {
      this.loader = loader;
      this.from = before.progress();
      this.action = action;
      before.running().forEach(start -> running.put(start.first(), start));
    }

    Followed readOn(List<String> changed) throws IOException {
      Progress progress = SeriesReader.read(loader, from, changed, this);
      Set<String> open = new HashSet<>();
      progress.jobs().stream().filter(job -> !job.closed()).forEach(job -> open.add(job.job()));
      List<CallRef> stillRunning = new ArrayList<>();
      for (CallRef start : running.values()) {
        if (open.contains(start.first().job()) && !isOverdue(start)) {
          stillRunning.add(start);
        } else {
          tell(loader.load(start).orElse(null));
        }
      }
      return new Followed(progress, stillRunning);
    }

    @Override
    public void restart() throws IOException {
      for (Bookmark job : from.jobs()) {
        told.put(job.job(), SeriesReader.stillHas(loader, job) ? job.seq() : 0);
      }
    }

    @Override
    public void call(CallRef ref) throws IOException {
      StoredCall call =
          ref.last().seq() <= told.getOrDefault(ref.last().job(), 0L)
              ? null
              : loader.loadOrFail(ref).orElse(null);
      if (call != null && call.isFinished()) {
        running.remove(ref.first());
        tell(call);
      } else if (call != null) {
        running.put(ref.first(), ref);
      }
    }

    private void tell(@Nullable StoredCall call) throws IOException {
      if (call != null && filter.matches(call)) {
        action.accept(new FoundCall(call));
      }
      if (call != null
          && filter.unsearchable().filter(hidden -> hidden.matches(call)).isPresent()) {
        unsearchable++;
      }
    }
  }
}
