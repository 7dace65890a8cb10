package dev.aer1.postgres.internal;

import dev.aer1.journal.store.JobLines;
import java.io.IOException;
import java.util.Map;
import java.util.Set;

/** A store's tables, and its jobs in bulk. */
public interface Area extends Tables {
  /**
   * Reads those of some jobs that have at most 64 KiB, in one query. All are named as files. The
   * lines are in memory, so they need no closing and can be read again.
   */
  Map<String, JobLines> shortJobs(Set<String> names) throws IOException;
}
