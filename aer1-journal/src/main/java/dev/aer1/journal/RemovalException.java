package dev.aer1.journal;

import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** An {@link Erasure} or a {@link Retirement} left some jobs as they are. It did all the others. */
public final class RemovalException extends IOException {
  private static final long serialVersionUID = 1;

  private final TreeMap<String, String> refused;
  private final long count;

  /** Takes why each of at least one job was left, and how many were left in all. */
  public RemovalException(Map<String, String> refused, long count) {
    super(describe(refused.entrySet().iterator().next(), count - 1));
    this.refused = new TreeMap<>(refused);
    this.count = count;
  }

  /** Returns why each job was left, by id: the first thousand. A text follows the job's name. */
  public Map<String, String> refused() {
    return Collections.unmodifiableMap(refused);
  }

  /** Returns how many jobs were left. */
  public long count() {
    return count;
  }

  private static String describe(Map.Entry<String, String> first, long others) {
    return "job "
        + first.getKey()
        + " "
        + first.getValue()
        + (others > 0 ? " (and " + others + " more were left as they are)" : "");
  }
}
