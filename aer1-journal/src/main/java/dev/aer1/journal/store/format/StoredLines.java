package dev.aer1.journal.store.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.FormatException;
import dev.aer1.model.Link;
import dev.aer1.model.Members;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonObject;
import java.io.IOException;
import java.util.BitSet;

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

  /**
   * Returns a line's withheld form, with an LF.
   *
   * @throws FormatException if it is no JSON object
   */
  public static byte[] withheld(byte[] line) {
    JsonObject record = JsonReader.record(line, 0, line.length).without(Members.CANONICAL_BYTES);
    return (JsonForm.RFC_8785.text(record) + "\n").getBytes(UTF_8);
  }

  /** Refuses what {@link JournalStore#withhold} must refuse. */
  public static void requireWithholdable(String jobId, JobLines job, BitSet positions)
      throws IOException {
    long most;
    try {
      Link last = receipt(jobId, job.last()).link().orElseThrow();
      most = last.close() ? last.seq() - 1 : last.seq();
    } catch (FormatException e) {
      throw new IOException("job " + jobId + " is missing or damaged", e);
    }
    if (positions.get(0) || positions.length() - 1 > most) {
      throw new IOException("only lines 1 to " + most + " of job " + jobId + " can be withheld");
    }
  }
}
