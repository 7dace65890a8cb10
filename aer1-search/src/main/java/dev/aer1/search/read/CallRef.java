package dev.aer1.search.read;

import dev.aer1.journal.store.format.JobIds;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * Where a call lies. The natural order is newest first.
 *
 * @param time when it began, in microseconds
 * @param lines its start, its result and a late result, as far as it has them
 */
public record CallRef(long time, List<LineRef> lines) implements Comparable<CallRef> {
  /** Comes before every call. */
  public static final CallRef FIRST = new CallRef(Long.MAX_VALUE, List.of(new LineRef("a", 0)));

  /**
   * Reads what {@link #text} wrote.
   *
   * @throws IllegalArgumentException if it is anything else
   */
  public static CallRef parse(String text) {
    String[] parts = text.split(",", -1);
    if (parts.length < 2) {
      throw new IllegalArgumentException("a call has no line");
    }
    List<LineRef> lines = new ArrayList<>();
    for (int i = 1; i < parts.length; i++) {
      lines.add(LineRef.parse(parts[i]));
    }
    return new CallRef(Long.parseLong(parts[0]), lines);
  }

  /** Returns a time in microseconds. One that is out of range gives the nearest in range. */
  public static long micros(Instant time) {
    long limit = Long.MAX_VALUE / 2_000_000;
    return Math.max(-limit, Math.min(limit, time.getEpochSecond())) * 1_000_000
        + time.getNano() / 1000;
  }

  public LineRef first() {
    return lines.get(0);
  }

  public LineRef last() {
    return lines.get(lines.size() - 1);
  }

  /** Returns the name of the first of the jobs that continue one another. */
  public String series() {
    return JobIds.first(first().job());
  }

  CallRef with(LineRef line) {
    List<LineRef> more = new ArrayList<>(lines);
    more.add(line);
    return new CallRef(time, more);
  }

  public String text() {
    StringBuilder text = new StringBuilder().append(time);
    for (LineRef line : lines) {
      text.append(',').append(line.text());
    }
    return text.toString();
  }

  @Override
  public int compareTo(CallRef other) {
    int order = Long.compare(other.time, time);
    order = order != 0 ? order : other.first().job().compareTo(first().job());
    return order != 0 ? order : Long.compare(other.first().seq(), first().seq());
  }
}
