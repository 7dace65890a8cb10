package dev.aer1.postgres;

import dev.aer1.journal.JobSummary;
import dev.aer1.journal.store.Catalog;
import dev.aer1.journal.store.format.StoredLines;
import dev.aer1.verify.chain.ChainEnd;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a job's row keeps of its closing line.
 *
 * @param closedAt in milliseconds
 * @param text {@code SEQ DIGEST SEAL TIME}
 */
record ClosingLineColumns(@Nullable Long closedAt, @Nullable String text) {
  static final ClosingLineColumns NONE = new ClosingLineColumns(null, null);

  /** Returns {@link #NONE} unless the last of these lines closes the job. */
  static ClosingLineColumns of(String jobId, List<byte[]> lines) {
    return Catalog.closedBy(jobId, lines)
        .map(end -> of(end, lines.get(lines.size() - 1)))
        .orElse(NONE);
  }

  private static ClosingLineColumns of(ChainEnd end, byte[] line) {
    String time = StoredLines.receipt(end.jobId(), line).createdAt();
    String text = end.seq() + " " + end.digest() + " " + end.seal();
    try {
      return new ClosingLineColumns(Instant.parse(time).toEpochMilli(), text + " " + time);
    } catch (DateTimeException | ArithmeticException noTime) {
      return new ClosingLineColumns(Long.MAX_VALUE, text);
    }
  }

  /** Brings the summary of a job's first line up to date with the text of its closing. */
  static JobSummary summary(JobSummary opening, String text) {
    String[] parts = text.split(" ", -1);
    return new JobSummary(
        opening.id(),
        opening.goal(),
        opening.labels(),
        opening.issuer(),
        opening.startedAt(),
        Instant.parse(parts[3]),
        Long.parseLong(parts[0]),
        true,
        parts[1],
        opening.continues());
  }
}
