package dev.aer1.journal.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Keeps the lines of jobs, and what goes with them. Thread-safe, and any number of processes may
 * share one. To write your own, implement this and run {@code StoreContract} from the test jar.
 */
public interface JournalStore extends LineStore {
  /** The area that holds the store's ledgers. */
  String LEDGER_AREA = "ledger";

  /** Returns the store that keeps each job in {@code directory/ID.jsonl}. */
  static FileStore files(Path directory) {
    return new FileStore(directory);
  }

  /** Returns a new store that lasts only as long as it is referenced. */
  static JournalStore memory() {
    return new MemoryStore();
  }

  /**
   * Turns lines of jobs into their withheld form, for good, and drops what the store has derived
   * from them. Each job changes in one step, gets a new version and counts as changed in the
   * catalog. A reader that has it open gets each line in one form or the other. If this throws,
   * call it again. With no jobs it only checks that the store lets this caller remove anything.
   *
   * <p>This tells no ledger, so an audit takes it for tampering: use {@code Erasure}. That also
   * closes the job first, since a writer of an open job would take it for a loss.
   *
   * @param lines the positions of the lines, by job id
   * @throws IOException also if a job is missing, or a position is past its end or is its closing
   *     line
   */
  void withhold(Map<String, BitSet> lines) throws IOException;

  /**
   * Deletes many jobs with their anchors, at less cost than one by one. The ids of the closed ones
   * are durably spent first. This tells no ledger either: use {@code Retirement}.
   */
  default void deleteAll(Collection<String> jobIds) throws IOException {
    for (String jobId : jobIds) {
      anchors().delete(jobId);
      delete(jobId);
    }
  }

  /** Throws unless the store can be written now, as far as that shows without adding to a job. */
  default void probe() throws IOException {
    append("aer1-health", JobLines.Version.EMPTY, List.of());
  }

  /** Returns what the store knows of its jobs. */
  Catalog catalog();

  /**
   * As {@link Catalog#changes}, at a cost that does not grow with the store. It may leave out what
   * no writer has told of, such as a file that was copied in.
   */
  default Catalog.Changes writes(String cursor, int most) throws IOException {
    return catalog().changes(cursor, most);
  }

  /** Returns the jobs' anchors, by job id. A new one counts as a change of its job. */
  LineStore anchors();

  /** Returns the lines of the store's ledgers, which {@code StoredLedger} reads. */
  default LineStore ledgers() {
    return area(LEDGER_AREA);
  }

  /** Tells whether the store outlasts its process, so that a journal keeps a ledger in it. */
  default boolean isDurable() {
    return true;
  }

  /** Returns a table of state, which may be empty. The name follows the rules of a job id. */
  KeyedState state(String name);

  /** Returns the names of the tables of state that may hold something. */
  List<String> stateNames() throws IOException;

  /**
   * Returns a separate store within this one, such as a server has for each of its users. The name
   * follows the rules of a job id, and is neither {@code anchors}, {@code ledger} nor that of a
   * table of state.
   */
  JournalStore area(String name);

  /** Returns the names of the areas that may hold something. */
  List<String> areaNames() throws IOException;

  /**
   * Ends the store's idle threads, as a journal asks when it closes. The store stays usable, and
   * starts them again when it needs them.
   */
  default void releaseThreads() {}
}
