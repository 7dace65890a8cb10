package dev.aer1.journal.store;

import dev.aer1.journal.store.JobLines.Version;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;

/**
 * Lines by job and position, byte for byte. A writer reads a job, signs what comes next, and
 * appends it if the job has not changed since. So no lock is held while it signs, and no job forks.
 */
public interface LineStore {
  /** Returns the ids of the jobs, in no set order. A job may be listed before it has a line. */
  List<String> jobIds() throws IOException;

  /** Returns the lines that a job durably has now, none if there is no such job. */
  JobLines open(String jobId) throws IOException;

  /**
   * Adds lines, each of which ends with LF, if the job is as expected. They are durable once this
   * returns. If it throws, any leading part of them may be kept, even a moment later. With no lines
   * it only checks the version, and that the store can be written.
   *
   * @return the job's new version, or nothing if it has another than the expected one
   */
  Optional<Version> append(String jobId, Version expected, List<byte[]> lines) throws IOException;

  /**
   * Removes a job's lines for good, if it has any. A reader that has the job open either gets the
   * rest of it or fails.
   */
  void delete(String jobId) throws IOException;

  /**
   * Goes through all jobs, in no set order, with all the bytes that lie in them, durable or not. It
   * writes nothing and asks no catalog, and the built-in stores hold only a few jobs in memory. A
   * job that is added, rewritten or removed meanwhile may be left out.
   */
  default void forEachJob(JobVisitor visitor) throws IOException {
    for (String jobId : jobIds()) {
      visitor.visit(jobId, () -> read(jobId));
    }
  }

  /**
   * Streams the lines that a job durably has now.
   *
   * @throws NoSuchFileException if it has none
   */
  default InputStream read(String jobId) throws IOException {
    JobLines job = open(jobId);
    if (job.isEmpty()) {
      job.close();
      throw new NoSuchFileException(jobId, null, "there is no such job");
    }
    return new FilterInputStream(job.from(1)) {
      @Override
      public void close() throws IOException {
        job.close();
      }
    };
  }
}
