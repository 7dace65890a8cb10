package dev.aer1.verify.audit;

import java.time.Instant;

/**
 * The time that an audit is about.
 *
 * @param since its start, or {@link Instant#MIN}
 * @param until the first instant after it, or {@link Instant#MAX}
 */
public record Period(Instant since, Instant until) {
  /** The whole store. */
  public static final Period ALL = new Period(Instant.MIN, Instant.MAX);

  /** Refuses a period that holds no time. */
  public Period {
    if (!since.isBefore(until)) {
      throw new IllegalArgumentException(
          "the period is empty: its start, " + since + ", is not before its end, " + until);
    }
  }

  /** Tells whether the caller gave a start. */
  public boolean hasStart() {
    return !since.equals(Instant.MIN);
  }

  /** Tells whether the caller gave an end. */
  public boolean hasEnd() {
    return !until.equals(Instant.MAX);
  }

  /** Tells whether any time between two, in either order and both included, is in this period. */
  public boolean overlaps(Instant one, Instant other) {
    return (one.isBefore(until) || other.isBefore(until))
        && !(one.isBefore(since) && other.isBefore(since));
  }
}
