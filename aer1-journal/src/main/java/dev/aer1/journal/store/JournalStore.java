package dev.aer1.journal.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Keeps the lines of jobs, and what goes with them. Thread-safe, and any number of processes may
 * share one. To write your own, implement this and run {@code StoreContract} from the test jar.
 */
public interface JournalStore extends LineStore {
  /** Returns the store that keeps each job in {@code directory/ID.jsonl}. */
  static FileStore files(Path directory) {
    return new FileStore(directory);
  }

  /** Returns a new store that lasts only as long as it is referenced. */
  static JournalStore memory() {
    return new MemoryStore();
  }

  /** Returns what the store knows of its jobs. */
  Catalog catalog();

  /** Returns the jobs' anchors, by job id. A new one counts as a change of its job. */
  LineStore anchors();

  /** Returns a table of state, which may be empty. The name follows the rules of a job id. */
  KeyedState state(String name);

  /** Returns the names of the tables of state that may hold something. */
  List<String> stateNames() throws IOException;

  /**
   * Returns a separate store within this one, such as a server has for each of its users. The name
   * follows the rules of a job id, and is neither {@code anchors} nor that of a table of state.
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
