package dev.aer1.search.read;

import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.postgres.PostgresStore;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Opens jobs by their names. From a database, it fetches the expected ones many at a time. */
final class ReadAhead {
  private static final int JOBS_AT_ONCE = 64;

  private final JournalStore store;
  private final Set<String> coming = new LinkedHashSet<>();
  private Map<String, JobLines> latest = Map.of();

  /** Is kept because the calls of jobs that ran side by side are asked for in turns. */
  private Map<String, JobLines> previous = Map.of();

  ReadAhead(JournalStore store) {
    this.store = store;
  }

  /** Forgets what was fetched, so that no job is given as it was before now. */
  void expect(Stream<String> jobs) {
    coming.clear();
    latest = Map.of();
    previous = Map.of();
    if (store instanceof PostgresStore) {
      jobs.forEach(coming::add);
    }
  }

  JobLines open(String job) throws IOException {
    if (coming.contains(job)) {
      fetchWith(job);
    }
    JobLines fetched = latest.getOrDefault(job, previous.get(job));
    return fetched != null ? fetched : store.open(LineRef.idOf(job));
  }

  private void fetchWith(String job) {
    Set<String> names = new HashSet<>(Set.of(job));
    coming.stream().limit(JOBS_AT_ONCE - 1).forEach(names::add);
    names.forEach(coming::remove);
    previous = latest;
    try {
      latest = ((PostgresStore) store).tables().shortJobs(names);
    } catch (IOException unknownWhose) {
      coming.clear(); // Read one by one, they show whether a job or the store is at fault.
    }
  }
}
