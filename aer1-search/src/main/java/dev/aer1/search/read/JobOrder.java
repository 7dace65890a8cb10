package dev.aer1.search.read;

import dev.aer1.journal.store.Catalog;
import dev.aer1.journal.store.FileNames;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.format.JobIds;
import dev.aer1.model.FormatException;
import dev.aer1.verify.read.Call;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Puts a series' jobs in order: by their root hashes, and across a gap by their times. */
final class JobOrder {
  private record Ends(String job, Instant startedAt, String next) {}

  private JobOrder() {}

  /** Sorts some jobs and perhaps one more. Those that have no lines are left out. */
  static List<String> of(CallLoader loader, @Nullable String another, Set<String> jobs)
      throws IOException {
    Set<String> names = new TreeSet<>(jobs);
    if (another != null) {
      names.add(another);
    }
    Map<String, Ends> all = new TreeMap<>();
    for (String job : names) {
      endsOf(loader, job).ifPresent(ends -> all.put(job, ends));
    }
    Set<String> continuing = new HashSet<>();
    all.values().forEach(ends -> continuing.add(ends.next()));
    List<Ends> heads = new ArrayList<>(all.values());
    heads.sort(
        Comparator.comparing((Ends ends) -> continuing.contains(ends.job()))
            .thenComparing(Ends::startedAt));
    List<String> order = new ArrayList<>();
    for (Ends head : heads) {
      for (Ends job = all.remove(head.job()); job != null; job = all.remove(job.next())) {
        order.add(job.job());
      }
    }
    return order;
  }

  private static Optional<Ends> endsOf(CallLoader loader, String job) throws IOException {
    String jobId = LineRef.idOf(job);
    try (JobLines lines = loader.open(job)) {
      if (lines.isEmpty()) {
        return Optional.empty();
      }
      Call first = loader.parse(job, jobId, lines.at(1));
      String next =
          Catalog.closedBy(jobId, List.of(lines.last()))
              .map(JobIds::after)
              .map(FileNames::encode)
              .orElse("");
      return Optional.of(new Ends(job, first == null ? Instant.MIN : first.startedAt(), next));
    } catch (IOException e) {
      loader.requireStoreWorks(jobId, e);
    } catch (FormatException nextIdTooLong) {
      // No job can continue this one.
    }
    return Optional.of(new Ends(job, Instant.MIN, ""));
  }
}
