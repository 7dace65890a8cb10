package dev.aer1.search;

import dev.aer1.model.Outcome;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * The calls that began in one step of time.
 *
 * @param outcomes the count for each outcome that occurs
 * @param withoutOutcome the count of calls that show none, such as erased ones
 */
public record CallCount(Instant start, Map<Outcome, Long> outcomes, long withoutOutcome) {
  /** Copies the map. */
  public CallCount {
    outcomes = Collections.unmodifiableSortedMap(new TreeMap<>(outcomes));
  }

  /** Returns the count of all the step's calls. */
  public long total() {
    return withoutOutcome + outcomes.values().stream().mapToLong(Long::longValue).sum();
  }
}
