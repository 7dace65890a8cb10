package dev.aer1.server.console;

import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.FormatException;
import dev.aer1.search.Search;
import dev.aer1.verify.Trust;
import java.io.IOException;
import java.util.Optional;

/**
 * A store, or an area of one, whose jobs a console shows.
 *
 * @param area its name in URLs, which is empty for the store itself
 * @param keys those that its jobs' pages check signatures with
 */
record Source(String area, JournalStore store, Search search, Optional<Trust> keys) {
  boolean holds(String jobId) throws IOException {
    try (JobLines job = store.open(jobId)) {
      return !job.isEmpty();
    } catch (FormatException noId) {
      return false;
    }
  }
}
