package dev.aer1.journal.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.aer1.journal.JobSummary;
import dev.aer1.journal.store.format.StoredLines;
import dev.aer1.model.FormatException;
import dev.aer1.verify.chain.ChainEnd;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * What a store knows of its jobs without opening them. The journals are the truth: nothing here is
 * verified, and it is rebuilt from them when it is missing. Thread-safe.
 */
public interface Catalog {
  /**
   * Some jobs, in the order of their start.
   *
   * @param unreadable the jobs that were met and cannot be read, by id, each with the reason
   * @param next the query for the page that follows, which may turn out empty
   */
  record Page(List<JobSummary> jobs, Map<String, String> unreadable, Optional<JobQuery> next) {
    /** Returns the page that holds the first matches of a query. */
    public static Page of(JobQuery query, List<JobSummary> jobs, Map<String, String> unreadable) {
      Optional<JobQuery> next =
          jobs.size() < query.limit()
              ? Optional.empty()
              : Optional.of(query.after(JobQuery.Key.of(jobs.get(jobs.size() - 1))));
      return new Page(List.copyOf(jobs), Map.copyOf(unreadable), next);
    }
  }

  /**
   * Jobs that have changed. Fewer than half as many as were asked for means that the reader has
   * caught up.
   *
   * @param cursor where to go on, once these have been dealt with
   */
  record Changes(List<String> jobIds, String cursor) {}

  /** Returns a page of jobs, at a cost that depends on how far it has to look for them. */
  Page jobs(JobQuery query) throws IOException;

  /**
   * Returns about so many of the jobs that got lines or anchors after a cursor. No change is ever
   * missed, but one may be told twice. From the empty cursor, or one that this catalog did not
   * give, all jobs are told.
   */
  Changes changes(String cursor, int most) throws IOException;

  /**
   * Returns the ends of the closed jobs among one job and those that continue it. Their ids are
   * spent: they are remembered after their lines are archived or deleted.
   */
  List<ChainEnd> closed(String firstId) throws IOException;

  /** Tells of every closed job, for a copy of the store. */
  void forEachClosed(Consumer<ChainEnd> action) throws IOException;

  /** As {@link #forEachClosed}, without bringing the catalog up to date. It writes nothing. */
  default void forEachKnownClosed(Consumer<ChainEnd> action) throws IOException {
    forEachClosed(action);
  }

  /** Remembers a closed job whose lines this store does not have. */
  void addClosed(ChainEnd end) throws IOException;

  /** Returns the job's end if the last of these lines closes it. */
  static Optional<ChainEnd> closedBy(String jobId, List<byte[]> lines) {
    byte[] last = lines.isEmpty() ? new byte[0] : lines.get(lines.size() - 1);
    try {
      // Most lines are spared the parsing, since close is the only member that can be true.
      return new String(last, ISO_8859_1).contains("true")
          ? Optional.of(ChainEnd.at(StoredLines.receipt(jobId, last))).filter(ChainEnd::closed)
          : Optional.empty();
    } catch (FormatException noReceipt) {
      return Optional.empty();
    }
  }
}
