package dev.aer1.journal.store;

import dev.aer1.canonical.JsonReader;
import dev.aer1.model.FormatException;
import dev.aer1.model.Members;
import dev.aer1.model.Receipt;

/** Reads the lines that a store gives back. */
public final class StoredLines {
  private StoredLines() {}

  /**
   * Parses a line of a job, and verifies nothing.
   *
   * @throws FormatException if it is not a receipt of that job
   */
  public static Receipt receipt(String jobId, byte[] line) {
    Receipt receipt = Receipt.of(JsonReader.record(line, 0, line.length));
    if (receipt.link().filter(link -> link.jobId().equals(jobId)).isEmpty()) {
      throw new FormatException(Members.JOB_ID, "a line is not of this job");
    }
    return receipt;
  }
}
