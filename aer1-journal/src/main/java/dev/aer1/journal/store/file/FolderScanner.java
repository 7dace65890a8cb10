package dev.aer1.journal.store.file;

import dev.aer1.journal.JobSummary;
import dev.aer1.journal.RecordingException;
import dev.aer1.journal.store.Catalog;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JobQuery;
import dev.aer1.verify.chain.ChainEnd;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Reads from the jobs' own files what the catalog needs to know of them. It writes nothing. */
record FolderScanner(LineFiles jobs) {
  /** A size that no file has, so that its job is looked at again. */
  static final long UNKNOWN_SIZE = -1;

  /** Some jobs' rows, and the ends of those among them that are closed. */
  record Summaries(List<Row> rows, List<ChainEnd> closed) {}

  /**
   * Returns the size of each file that the feed has not told of as it is now.
   *
   * @param noted the sizes that the feed has told since the listing was written
   * @param closedToo whether the sizes of closed jobs are compared, or only their names
   */
  Map<String, Long> differences(Listing listing, Map<String, Long> noted, boolean closedToo)
      throws IOException {
    Map<String, Long> found = new TreeMap<>();
    Set<String> unlisted = new HashSet<>(jobs.jobIds());
    for (Iterator<Row> rows = listing.rows(JobQuery.ALL); rows.hasNext(); ) {
      Row row = rows.next();
      String jobId = row.jobId();
      boolean gone = !unlisted.remove(jobId);
      if ((gone || closedToo || row.state() != Row.State.CLOSED) && !noted.containsKey(jobId)) {
        compare(jobId, row.size(), found);
      }
    }
    for (Map.Entry<String, Long> job : noted.entrySet()) {
      unlisted.remove(job.getKey());
      compare(job.getKey(), job.getValue(), found);
    }
    for (String jobId : unlisted) {
      compare(jobId, 0, found);
    }
    return found;
  }

  /**
   * Reads some jobs. Each row gets the size that the feed has told, so that a later write whose
   * note was lost still shows as a difference.
   */
  Summaries summarize(Map<String, Long> noted) throws IOException {
    Summaries all = new Summaries(new ArrayList<>(), new ArrayList<>());
    for (Map.Entry<String, Long> job : noted.entrySet()) {
      String jobId = job.getKey();
      try (JobLines lines = jobs.open(jobId)) {
        byte[] last = lines.last();
        if (last.length > 0) {
          all.rows.add(Row.of(JobSummary.of(jobId, lines.at(1), last), job.getValue()));
          Catalog.closedBy(jobId, List.of(last)).ifPresent(all.closed::add);
        }
      } catch (IOException | RecordingException e) {
        if (Thread.currentThread().isInterrupted()) {
          throw e;
        }
        all.rows.add(Row.unreadable(jobId, job.getValue(), String.valueOf(e.getMessage())));
      }
    }
    return all;
  }

  /** Returns the first matches among some rows, each as its file is now. */
  Catalog.Page page(Iterator<Row> rows, JobQuery query) throws IOException {
    List<JobSummary> found = new ArrayList<>();
    Map<String, String> unreadable = new HashMap<>();
    Predicate<Row> mayMatch = Row.mayMatch(query);
    while (found.size() < query.limit() && rows.hasNext()) {
      Row listed = rows.next();
      for (Row row : mayMatch.test(listed) ? current(listed) : List.<Row>of()) {
        if (row.state() == Row.State.UNREADABLE) {
          unreadable.put(row.jobId(), row.json());
        } else {
          Optional.of(row.summary()).filter(query::matches).ifPresent(found::add);
        }
      }
    }
    return Catalog.Page.of(query, found, unreadable);
  }

  /** A file that is overwritten leaves its folder's time alone, so its size is checked. */
  private List<Row> current(Row row) throws IOException {
    String jobId = row.jobId();
    boolean holds = row.state() != Row.State.UNREADABLE && sizeOf(jobId) == row.size();
    return holds ? List.of(row) : summarize(Map.of(jobId, UNKNOWN_SIZE)).rows();
  }

  private void compare(String jobId, long expected, Map<String, Long> differences) {
    long size = sizeOf(jobId);
    if (size != expected) {
      // Readers cannot see an unconfirmed end yet, so it has to be told again when they can.
      boolean unconfirmed = size > 0 && UnsyncedMark.of(jobs.file(jobId)).isSet();
      differences.put(jobId, unconfirmed ? UNKNOWN_SIZE : size);
    }
  }

  private long sizeOf(String jobId) {
    try {
      return Files.size(jobs.file(jobId));
    } catch (IOException gone) {
      return 0;
    }
  }
}
