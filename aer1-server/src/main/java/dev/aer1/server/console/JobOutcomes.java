package dev.aer1.server.console;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.aer1.journal.store.JobLines;
import dev.aer1.verify.read.Call;
import dev.aer1.verify.read.Calls;
import java.io.IOException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Counts a job's calls by outcome, and reads the job again only once it has changed. */
final class JobOutcomes {
  private static final long LONGEST_JOB_BYTES = 32 << 20;

  private final Cache<List<Object>, Map<ShownOutcome, Long>> counted =
      Caffeine.newBuilder().maximumSize(1_000).executor(Runnable::run).build();

  /**
   * Returns nothing for a job that is too long to read for a list.
   *
   * @throws dev.aer1.model.FormatException if a line is no receipt
   */
  Optional<Map<ShownOutcome, Long>> of(Source source, String id) throws IOException {
    try (JobLines job = source.store().open(id)) {
      if (job.size() > LONGEST_JOB_BYTES) {
        return Optional.empty();
      }
      List<Object> state = List.of(source.area(), id, job.size(), job.version());
      Map<ShownOutcome, Long> counts = counted.getIfPresent(state);
      if (counts == null) {
        counts = count(job);
        counted.put(state, counts);
      }
      return Optional.of(counts);
    }
  }

  private static Map<ShownOutcome, Long> count(JobLines job) throws IOException {
    Map<ShownOutcome, Long> counts = new EnumMap<>(ShownOutcome.class);
    Map<String, ShownOutcome> givenUp = new HashMap<>();
    try (Stream<Call> calls = Calls.read(job.from(1))) {
      for (Call call : (Iterable<Call>) calls.filter(each -> !each.isJournalEntry())::iterator) {
        ShownOutcome earlier = call.isLate() ? givenUp.remove(call.id()) : null;
        if (earlier != null) {
          counts.computeIfPresent(earlier, (same, count) -> count == 1 ? null : count - 1);
        }
        ShownOutcome outcome = ShownOutcome.of(call.outcome());
        counts.merge(outcome, 1L, Long::sum);
        if (outcome == ShownOutcome.UNKNOWN || outcome == ShownOutcome.CANCELLED) {
          givenUp.put(call.id(), outcome);
        }
      }
    }
    return counts;
  }
}
