package dev.aer1.search;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What a search found, and what it could not see.
 *
 * @param found the count of calls that it gave
 * @param next if the limit left out a match, what {@link CallQuery#after} takes. It is safe in a
 *     URL
 * @param unsearchable for a query with words or comparisons, the count of calls that pass its other
 *     filters and whose content is not all kept
 * @param damaged the jobs that could not be read in full, by id, each with the reason
 */
public record SearchReport(
    long found, Optional<String> next, long unsearchable, Map<String, String> damaged) {
  /** Copies the map. */
  public SearchReport {
    damaged = Collections.unmodifiableSortedMap(new TreeMap<>(damaged));
  }
}
