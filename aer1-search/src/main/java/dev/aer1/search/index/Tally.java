package dev.aer1.search.index;

import dev.aer1.model.Outcome;
import dev.aer1.search.read.StoredCall;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Counts calls by step of time and by outcome. */
public final class Tally {
  /** Stands for the outcome of a call that has none, such as an erased one. */
  public static final String NO_OUTCOME = "";

  private final long step;
  private final SortedMap<Long, Map<String, Long>> counts = new TreeMap<>();

  /** Takes the length of a step, in microseconds. */
  public Tally(long step) {
    this.step = step;
  }

  static String outcomeOf(StoredCall call) {
    return call.last().outcome().map(Outcome::word).orElse(NO_OUTCOME);
  }

  public void add(StoredCall call) {
    add(call.ref().time(), outcomeOf(call), 1);
  }

  void add(long time, String outcome, long calls) {
    counts
        .computeIfAbsent(time - Math.floorMod(time, step), none -> new HashMap<>())
        .merge(outcome, calls, Long::sum);
  }

  long step() {
    return step;
  }

  /** Returns the counts by the start of their step, and then by the outcome's word. */
  public SortedMap<Long, Map<String, Long>> counts() {
    return counts;
  }
}
