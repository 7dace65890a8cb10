package dev.aer1.journal.store;

import dev.aer1.journal.store.JobLines.Version;
import dev.aer1.journal.store.format.StoredLines;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps jobs on the heap. */
final class MemoryStore implements JournalStore {
  private final MemoryCatalog catalog = new MemoryCatalog(this);
  private final Lines jobs = new Lines();
  private final Lines anchors = new Lines();
  private final Map<String, KeyedState> states = new ConcurrentHashMap<>();
  private final Map<String, JournalStore> areas = new ConcurrentHashMap<>();

  @Override
  public List<String> jobIds() {
    return jobs.jobIds();
  }

  @Override
  public JobLines open(String jobId) {
    return jobs.open(jobId);
  }

  @Override
  public Optional<Version> append(String jobId, Version expected, List<byte[]> lines) {
    Optional<Version> version = jobs.append(jobId, expected, lines);
    version.flatMap(added -> Catalog.closedBy(jobId, lines)).ifPresent(catalog::addClosed);
    return version;
  }

  @Override
  public void delete(String jobId) {
    jobs.delete(jobId);
  }

  @Override
  public void withhold(Map<String, BitSet> lines) throws IOException {
    for (Map.Entry<String, BitSet> job : lines.entrySet()) {
      jobs.withhold(job.getKey(), job.getValue());
    }
  }

  @Override
  public Catalog catalog() {
    return catalog;
  }

  @Override
  public LineStore anchors() {
    return anchors;
  }

  @Override
  public boolean isDurable() {
    return false;
  }

  @Override
  public KeyedState state(String name) {
    return states.computeIfAbsent(name, absent -> new State());
  }

  @Override
  public List<String> stateNames() {
    return List.copyOf(states.keySet());
  }

  @Override
  public JournalStore area(String name) {
    return areas.computeIfAbsent(name, absent -> new MemoryStore());
  }

  @Override
  public List<String> areaNames() {
    return List.copyOf(areas.keySet());
  }

  private final class Lines implements LineStore {
    private final Map<String, MemoryLines> byId = new HashMap<>();

    @Override
    public synchronized List<String> jobIds() {
      return List.copyOf(byId.keySet());
    }

    @Override
    public synchronized MemoryLines open(String jobId) {
      MemoryLines job = byId.get(jobId);
      return job != null
          ? job
          : new MemoryLines(Collections.synchronizedList(new ArrayList<>()), 0, 0);
    }

    @Override
    public synchronized Optional<Version> append(
        String jobId, Version expected, List<byte[]> lines) {
      MemoryLines job = open(jobId);
      if (!job.version().equals(expected)) {
        return Optional.empty();
      }
      for (byte[] line : lines) {
        job.lines().add(line);
        job = new MemoryLines(job.lines(), job.count() + 1, job.size() + line.length);
      }
      if (!lines.isEmpty()) {
        byId.put(jobId, job);
        catalog.changed(jobId);
      }
      return Optional.of(job.version());
    }

    @Override
    public synchronized void delete(String jobId) {
      byId.remove(jobId);
    }

    synchronized void withhold(String jobId, BitSet positions) throws IOException {
      MemoryLines job = open(jobId);
      StoredLines.requireWithholdable(jobId, job, positions);
      List<byte[]> lines = Collections.synchronizedList(new ArrayList<>(job.lines()));
      positions.stream().forEach(seq -> lines.set(seq - 1, StoredLines.withheld(job.at(seq))));
      long size = lines.stream().mapToLong(line -> line.length).sum();
      byId.put(jobId, new MemoryLines(lines, job.count(), size));
      catalog.changed(jobId);
    }
  }

  private static final class State implements KeyedState {
    private final Map<String, String> values = new HashMap<>();

    @Override
    public synchronized List<String> keys() {
      return List.copyOf(values.keySet());
    }

    @Override
    public synchronized Optional<String> get(String key) {
      return Optional.ofNullable(values.get(key));
    }

    @Override
    public synchronized boolean compareAndSet(
        String key, @Nullable String expected, @Nullable String value) {
      boolean matches = Objects.equals(values.get(key), expected);
      if (matches) {
        values.compute(key, (same, old) -> value);
      }
      return matches;
    }
  }
}
