package dev.aer1.journal.store;

import dev.aer1.journal.JobSummary;
import dev.aer1.journal.RecordingException;
import dev.aer1.journal.store.format.JobIds;
import dev.aer1.verify.chain.ChainEnd;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The catalog of a store on the heap, where it costs little to look at every job. */
final class MemoryCatalog implements Catalog {
  private final LineStore store;
  private final String origin = Integer.toHexString(System.identityHashCode(this)) + ":";
  private final List<String> feed = new ArrayList<>();
  private final Map<String, Set<ChainEnd>> closed = new HashMap<>();

  MemoryCatalog(LineStore store) {
    this.store = store;
  }

  synchronized void changed(String jobId) {
    feed.add(jobId);
  }

  @Override
  public Page jobs(JobQuery query) throws IOException {
    List<JobSummary> jobs = new ArrayList<>();
    Map<String, String> unreadable = new HashMap<>();
    for (String id : store.jobIds()) {
      try {
        JobSummary.read(store, id).filter(query::matches).ifPresent(jobs::add);
      } catch (RecordingException e) {
        unreadable.put(id, String.valueOf(e.getMessage()));
      }
    }
    jobs.sort(Comparator.comparing(JobQuery.Key::of, query.order()));
    return Page.of(query, jobs.subList(0, Math.min(jobs.size(), query.limit())), unreadable);
  }

  @Override
  public synchronized Changes changes(String cursor, int most) {
    int next = cursor.startsWith(origin) ? Integer.parseInt(cursor.substring(origin.length())) : 0;
    Set<String> ids = new LinkedHashSet<>();
    while (next < feed.size() && ids.size() < most) {
      ids.add(feed.get(next++));
    }
    return new Changes(List.copyOf(ids), origin + next);
  }

  @Override
  public synchronized List<ChainEnd> closed(String firstId) {
    return List.copyOf(closed.getOrDefault(firstId, Set.of()));
  }

  @Override
  public synchronized void forEachClosed(Consumer<ChainEnd> action) {
    closed.values().stream().flatMap(Set::stream).toList().forEach(action);
  }

  @Override
  public synchronized void addClosed(ChainEnd end) {
    closed.computeIfAbsent(JobIds.first(end.jobId()), none -> new LinkedHashSet<>()).add(end);
  }
}
