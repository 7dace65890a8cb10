package dev.aer1.journal.store;

import java.io.IOException;
import java.io.InputStream;

/** Takes the jobs of a store one by one. See {@link LineStore#forEachJob}. */
@FunctionalInterface
public interface JobVisitor {
  /** A job's bytes. Any one thread at a time may read them, also after the visit. */
  @FunctionalInterface
  interface Content {
    /**
     * Streams the bytes. The first call may give them as they were when the job was listed.
     *
     * @throws java.nio.file.NoSuchFileException if the job has no line, or is gone
     */
    InputStream open() throws IOException;
  }

  /** Takes one job. */
  void visit(String jobId, Content content) throws IOException;
}
