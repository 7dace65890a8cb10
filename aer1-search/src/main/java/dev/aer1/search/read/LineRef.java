package dev.aer1.search.read;

import dev.aer1.journal.store.FileNames;
import org.jspecify.annotations.Nullable;

/**
 * Where a line lies.
 *
 * @param job the job's id as a file name, which is ASCII without spaces
 */
public record LineRef(String job, long seq) {
  /**
   * Reads what {@link #text} wrote.
   *
   * @throws IllegalArgumentException if it is anything else
   */
  public static LineRef parse(String text) {
    int colon = text.indexOf(':');
    String job = text.substring(0, Math.max(0, colon));
    idOf(job);
    return new LineRef(job, Long.parseLong(text.substring(colon + 1)));
  }

  /** Returns the id that a job's name stands for. */
  public static String idOf(String job) {
    return FileNames.decode(job)
        .orElseThrow(() -> new IllegalArgumentException("no job is named " + job));
  }

  public String text() {
    return job + ":" + seq;
  }

  // Spelt out, since linking the generated methods slows a process's start.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LineRef that && seq == that.seq && job.equals(that.job);
  }

  @Override
  public int hashCode() {
    return 31 * job.hashCode() + Long.hashCode(seq);
  }
}
