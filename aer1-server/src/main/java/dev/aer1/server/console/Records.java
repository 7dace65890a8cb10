package dev.aer1.server.console;

import dev.aer1.journal.ledger.ErasedLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.search.Search;
import dev.aer1.verify.Trust;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** All that one reader may see, and the work that goes on for them. Thread-safe. */
abstract class Records implements AutoCloseable {
  final BackgroundAudit audit = new BackgroundAudit(this::scopes);

  /** Apart from the listings, which must not queue behind an index that is being built. */
  final Parts searches = new Parts(4);

  /** Apart from the searches, since a chart of a phrase or a comparison reads every candidate. */
  final Parts charts = new Parts(2);

  final Parts listings = new Parts(2);
  final JobOutcomes outcomes = new JobOutcomes();

  /** Kept, since the search of a folder that cannot be written holds its index. */
  private final Map<String, Search> searchOfArea = new ConcurrentHashMap<>();

  private volatile boolean hadJobs;

  /** Returns what the reader knows these records as. */
  abstract String name();

  abstract List<Source> sources() throws IOException;

  abstract List<BackgroundAudit.Scope> scopes() throws IOException;

  /** Returns how to record a first job: each step's {@code name}, text and command. */
  abstract List<Model> firstSteps();

  /** Returns what was erased from a job, when and why. */
  List<ErasedLines> erasures(Source source, String jobId) throws IOException {
    return ErasedLines.of(source.store(), jobId);
  }

  final Source source(String area, JournalStore store, Optional<Trust> keys) {
    Search search = searchOfArea.computeIfAbsent(area, absent -> Search.longLived(store));
    return new Source(area, store, search, keys);
  }

  /** Tells whether no job has been seen yet. It spares the catalog, which may have to be built. */
  final boolean isEmpty() throws IOException {
    for (Source source : sources()) {
      if (!hadJobs && !source.store().jobIds().isEmpty()) {
        hadJobs = true;
      }
    }
    return !hadJobs;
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
    charts.close();
    listings.close();
  }
}
