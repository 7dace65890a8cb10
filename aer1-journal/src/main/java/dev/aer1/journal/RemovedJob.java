package dev.aer1.journal;

import dev.aer1.verify.audit.LineRange;
import java.util.List;

/**
 * What an {@link Erasure} or a {@link Retirement} took from one job, or in a preview would take.
 *
 * @param lines the lines that lose their payloads, or all the lines of a job that is retired
 * @param wasOpen whether the erasure closes the job first
 */
public record RemovedJob(String id, List<LineRange> lines, boolean wasOpen) {
  /** Copies the ranges. */
  public RemovedJob {
    lines = List.copyOf(lines);
  }

  /** Returns how many lines that is. */
  public long count() {
    return lines.stream().mapToLong(LineRange::count).sum();
  }
}
