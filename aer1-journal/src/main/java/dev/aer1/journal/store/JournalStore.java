package dev.aer1.journal.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/**
 * Keeps the lines of jobs, byte for byte. It knows nothing of keys or links: the writer checks and
 * extends a chain while the store keeps every other writer out.
 *
 * <p>A store is thread-safe, and holds nothing open between calls.
 */
public interface JournalStore {
  /** Returns the store that keeps each job in {@code directory/ID.jsonl}. */
  static FileStore files(Path directory) {
    return new FileStore(directory);
  }

  /** Returns a new store that lasts only as long as it is referenced. */
  static JournalStore memory() {
    return new MemoryStore();
  }

  /** Returns the ids of the jobs, in no set order. A job may be listed before it has a line. */
  List<String> jobIds() throws IOException;

  /** Returns the lines that a job durably has now, none if there is no such job. */
  JobBytes open(String jobId) throws IOException;

  /**
   * Runs an update while no other thread or process can write the job. What it appended is durable
   * once this returns. If this throws, any leading part of those lines may have been kept.
   */
  <T> T withLock(String jobId, Update<T> update) throws IOException;

  /**
   * Removes a job for good, once no one is writing it. If there is none, this does nothing. A
   * reader that has the job open either gets the rest of it or fails.
   */
  void delete(String jobId) throws IOException;

  /**
   * Returns a separate namespace of this store, for lines that need not be receipts. Neither of the
   * two lists or reads the other's jobs. The name follows the rules of a job id.
   */
  JournalStore area(String name);

  /**
   * Streams the lines that a job durably has now.
   *
   * @throws NoSuchFileException if it has none
   */
  default InputStream read(String jobId) throws IOException {
    JobBytes job = open(jobId);
    if (job.size() == 0) {
      job.close();
      throw new NoSuchFileException(jobId, null, "there is no such job");
    }
    return job.stream(0);
  }

  /**
   * Work on a locked job. It may be run on another thread than its caller's. It should not use the
   * store again, since that may wait for a lock or a connection that this update holds.
   */
  @FunctionalInterface
  interface Update<T> {
    /** Does the work. The job is not to be used, or closed, afterwards. */
    T apply(LockedJob job) throws IOException;
  }
}
