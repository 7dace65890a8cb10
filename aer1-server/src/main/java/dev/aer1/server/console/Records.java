package dev.aer1.server.console;

import dev.aer1.journal.ledger.Removals;
import dev.aer1.journal.store.Catalog;
import dev.aer1.journal.store.JobQuery;
import dev.aer1.server.pages.JobNotes;
import dev.aer1.verify.ledger.LineRange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** All that one reader may see, and the work that goes on for them. Thread-safe. */
abstract class Records implements AutoCloseable {
  final BackgroundAudit audit = new BackgroundAudit(this::scopes);

  /** Apart from the listings, which must not queue behind an index that is being built. */
  final Parts searches = new Parts(4);

  final Parts listings = new Parts(2);
  final JobOutcomes outcomes = new JobOutcomes();

  /** Returns what the reader knows these records as. */
  abstract String name();

  abstract List<Source> sources() throws IOException;

  abstract List<BackgroundAudit.Scope> scopes() throws IOException;

  /** Returns how to record a first job: each step's {@code name}, text and command. */
  abstract List<Model> firstSteps();

  /** Returns what a job's page tells of erasures and of revoked keys. */
  JobNotes notes(Source source, String jobId) throws IOException {
    JobNotes notes = source.keys().map(JobNotes.NONE::withRevocations).orElse(JobNotes.NONE);
    for (Removals.Erasure erasure : Removals.erasures(source.store(), jobId)) {
      for (LineRange lines : erasure.lines()) {
        notes =
            notes.withErasure(
                lines.first(), lines.last(), erasure.time(), erasure.reason().orElse(""));
      }
    }
    return notes;
  }

  final boolean isEmpty() throws IOException {
    for (Source source : sources()) {
      Catalog.Page first = source.store().catalog().jobs(JobQuery.newest(1));
      if (!first.jobs().isEmpty() || !first.unreadable().isEmpty()) {
        return false;
      }
    }
    return true;
  }

  final List<Source> holdersOf(String jobId) throws IOException {
    List<Source> holders = new ArrayList<>();
    for (Source source : sources()) {
      if (source.holds(jobId)) {
        holders.add(source);
      }
    }
    return holders;
  }

  static Model step(String name, String text, String command) {
    return new Model().with("name", name).with("text", text).with("command", command);
  }

  @Override
  public final void close() {
    audit.close();
    searches.close();
    listings.close();
  }
}
