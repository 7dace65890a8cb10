package dev.aer1.journal.ledger.write;

import dev.aer1.model.Receipt;
import dev.aer1.verify.chain.ChainEnd;
import dev.aer1.verify.ledger.JobHead;
import dev.aer1.verify.line.Hashes;
import org.jspecify.annotations.Nullable;

/** A job's end after a write of this journal's. Each is equal only to itself. */
public final class WrittenEnd {
  final ChainEnd end;
  final @Nullable Receipt first;
  private final String time;

  /** Takes the last line's time, and line 1 if this writer wrote that too. */
  public WrittenEnd(ChainEnd end, String time, @Nullable Receipt first) {
    this.end = end;
    this.time = time;
    this.first = first;
  }

  JobHead head(Receipt opening) {
    return JobHead.of(Hashes.seal(opening), opening.createdAt(), end, time);
  }
}
