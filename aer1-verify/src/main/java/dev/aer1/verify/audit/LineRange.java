package dev.aer1.verify.audit;

import dev.aer1.model.FormatException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;

/** The lines of a job from one {@code seq} to another, both included. */
public record LineRange(long first, long last) {
  /** The most ranges that one entry holds, so that it fits in a tile. */
  public static final int MOST_IN_AN_ENTRY = 1500;

  /** Refuses an empty range. */
  public LineRange {
    if (first < 1 || last < first) {
      throw new FormatException("ledger", "there are no lines from " + first + " to " + last);
    }
  }

  /** Returns the fewest ranges that hold just these lines, in order. */
  public static List<LineRange> of(Collection<Long> lines) {
    List<LineRange> ranges = new ArrayList<>();
    for (long seq : new TreeSet<>(lines)) {
      int end = ranges.size() - 1;
      if (end >= 0 && ranges.get(end).last == seq - 1) {
        ranges.set(end, new LineRange(ranges.get(end).first, seq));
      } else {
        ranges.add(new LineRange(seq, seq));
      }
    }
    return List.copyOf(ranges);
  }

  /** Tells whether a line is in the range. */
  public boolean contains(long seq) {
    return first <= seq && seq <= last;
  }

  /** Returns the count of lines. */
  public long count() {
    return last - first + 1;
  }
}
