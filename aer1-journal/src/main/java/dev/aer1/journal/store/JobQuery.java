package dev.aer1.journal.store;

import dev.aer1.journal.JobSummary;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which jobs to list. Immutable.
 *
 * @param from with {@code to}, the period in which a job must have been at work
 * @param after the last job of the page before, if there was one
 */
public record JobQuery(
    boolean newestFirst,
    Map<String, String> labels,
    boolean openOnly,
    Instant from,
    Instant to,
    @Nullable Key after,
    int limit) {
  /** Every job, oldest first, on one page. */
  public static final JobQuery ALL =
      new JobQuery(false, Map.of(), false, Instant.MIN, Instant.MAX, null, Integer.MAX_VALUE);

  /** A job's place in the order: its start in milliseconds, then its id as a file name. */
  public record Key(long startedAt, String name) implements Comparable<Key> {
    /** Returns a job's place. */
    public static Key of(JobSummary job) {
      return new Key(job.startedAt().toEpochMilli(), FileNames.encode(job.id()));
    }

    @Override
    public int compareTo(Key other) {
      int byTime = Long.compare(startedAt, other.startedAt);
      return byTime != 0 ? byTime : name.compareTo(other.name);
    }
  }

  /** Copies the labels, and checks the limit. */
  public JobQuery {
    labels = Map.copyOf(labels);
    if (limit < 1) {
      throw new IllegalArgumentException("the limit is not positive: " + limit);
    }
  }

  /** Asks for the newest jobs, so many to a page. */
  public static JobQuery newest(int limit) {
    return new JobQuery(true, Map.of(), false, Instant.MIN, Instant.MAX, null, limit);
  }

  /** Returns a copy with so many jobs to a page. */
  public JobQuery limit(int jobs) {
    return new JobQuery(newestFirst, labels, openOnly, from, to, after, jobs);
  }

  /** Returns a copy for only the jobs that have all of these labels. */
  public JobQuery labelled(Map<String, String> wanted) {
    return new JobQuery(newestFirst, wanted, openOnly, from, to, after, limit);
  }

  /** Returns a copy for only the jobs that are not closed. */
  public JobQuery open() {
    return new JobQuery(newestFirst, labels, true, from, to, after, limit);
  }

  /** Returns a copy for only the jobs that were at work from one time until before another. */
  public JobQuery active(Instant since, Instant until) {
    return new JobQuery(newestFirst, labels, openOnly, since, until, after, limit);
  }

  /** Returns a copy that goes on after a job. */
  public JobQuery after(Key last) {
    return new JobQuery(newestFirst, labels, openOnly, from, to, last, limit);
  }

  /** Returns the order of the page. */
  public Comparator<Key> order() {
    return newestFirst ? Comparator.reverseOrder() : Comparator.naturalOrder();
  }

  /** Tells whether a job belongs on this page or a later one. */
  public boolean matches(JobSummary job) {
    return job.labels().entrySet().containsAll(labels.entrySet())
        && !(openOnly && job.closed())
        && job.wasActive(from, to)
        && (after == null || order().compare(after, Key.of(job)) < 0);
  }
}
