package dev.aer1.journal.chain;

import dev.aer1.journal.store.Catalog;
import dev.aer1.journal.store.JobLines;
import dev.aer1.model.Receipt;
import dev.aer1.verify.chain.ChainEnd;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one writer has written to a job, or may have, to be compared with what it reads there. */
final class OwnLines {
  /** The job after the last line that this writer wrote. */
  private @Nullable View written;

  // The positions at which lines of failed writes may lie.
  private long firstInDoubt = Long.MAX_VALUE;
  private long lastInDoubt;

  private boolean heldFromStart;
  private boolean wroteAfterLoss;

  /** Tells whether it wrote line 1, and has found its last line at each write since. */
  boolean heldFromStart() {
    return heldFromStart;
  }

  boolean wroteAfterLoss() {
    return wroteAfterLoss;
  }

  boolean anyInDoubt() {
    return lastInDoubt > 0;
  }

  /** Returns the job's end, if this writer closed it. */
  @Nullable ChainEnd closedEnd() {
    return written != null && written.end().closed() ? written.end() : null;
  }

  void appendFailed(View before, int lines) {
    firstInDoubt = Math.min(firstInDoubt, before.end().seq() + 1);
    lastInDoubt = Math.max(lastInDoubt, before.end().seq() + lines);
  }

  void appended(View before, Batch batch, View after) {
    if (!batch.lines().isEmpty()) {
      heldFromStart |= before.end().seq() == 0;
      firstInDoubt = Long.MAX_VALUE;
      lastInDoubt = 0;
    }
    // Until it writes more, the writer looks for a lost line, as the job may yet be restored.
    if (batch.goesOn() || (!before.landed().isEmpty() && before.lost() == null)) {
      wroteAfterLoss |= before.lost() != null;
      written = after;
    }
  }

  /** Returns this writer's last line if the job no longer has it. */
  @Nullable ChainEnd lostFrom(JobLines job) throws IOException {
    if (written == null || (!hasShrunk(job, written) && Heads.has(job, written.end()))) {
      return null;
    }
    heldFromStart = false;
    return written.end();
  }

  /** A closed job may have become shorter by an erasure, which takes no line away. */
  private static boolean hasShrunk(JobLines job, View written) throws IOException {
    return job.version().end() < written.version().end()
        && Catalog.closedBy(written.end().jobId(), List.of(job.last())).isEmpty();
  }

  /** Returns the receipts that lie where failed writes would have put theirs, by id. */
  Map<String, Receipt> landedIn(String jobId, JobLines job) throws IOException {
    Map<String, Receipt> landed = new HashMap<>();
    for (long position = firstInDoubt; position <= lastInDoubt; position++) {
      byte[] line = job.at(position);
      if (line.length > 0) {
        Receipt receipt = Heads.receipt(jobId, line);
        landed.put(receipt.id(), receipt);
      }
    }
    return landed;
  }
}
