package dev.aer1.journal.store;

import dev.aer1.journal.store.JobLines.Version;
import java.io.IOException;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A store that passes everything on, for tests to override a part of. */
public class ForwardingStore implements JournalStore {
  private final JournalStore real;

  public ForwardingStore(JournalStore real) {
    this.real = real;
  }

  @Override
  public List<String> jobIds() throws IOException {
    return real.jobIds();
  }

  @Override
  public JobLines open(String jobId) throws IOException {
    return real.open(jobId);
  }

  @Override
  public Optional<Version> append(String jobId, Version expected, List<byte[]> lines)
      throws IOException {
    return real.append(jobId, expected, lines);
  }

  @Override
  public void delete(String jobId) throws IOException {
    real.delete(jobId);
  }

  @Override
  public void deleteAll(Collection<String> jobIds) throws IOException {
    real.deleteAll(jobIds);
  }

  @Override
  public void withhold(Map<String, BitSet> lines) throws IOException {
    real.withhold(lines);
  }

  @Override
  public Catalog catalog() {
    return real.catalog();
  }

  @Override
  public LineStore anchors() {
    return real.anchors();
  }

  @Override
  public Catalog.Changes writes(String cursor, int most) throws IOException {
    return real.writes(cursor, most);
  }

  @Override
  public LineStore ledgers() {
    return real.ledgers();
  }

  @Override
  public boolean isDurable() {
    return real.isDurable();
  }

  @Override
  public KeyedState state(String name) {
    return real.state(name);
  }

  @Override
  public List<String> stateNames() throws IOException {
    return real.stateNames();
  }

  @Override
  public JournalStore area(String name) {
    return real.area(name);
  }

  @Override
  public List<String> areaNames() throws IOException {
    return real.areaNames();
  }

  @Override
  public void releaseThreads() {
    real.releaseThreads();
  }
}
