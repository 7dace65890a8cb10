package dev.aer1.journal.chain;

import dev.aer1.journal.CloseReason;
import dev.aer1.journal.draft.Draft;
import java.time.Instant;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One thing that a job is asked to do. Immutable. */
public sealed interface Request {
  /** Writes line 1 if the job has none, and shows that it can be extended. */
  record Probe() implements Request {}

  /** Does nothing, so that a caller can wait for the requests before it. */
  record Flush() implements Request {}

  /**
   * A start or a report, which a job that is closed or damaged refuses.
   *
   * @param ifUnacknowledged drafts what must follow it if its write fails and yet reaches the store
   */
  record Offer(Draft draft, @Nullable Supplier<Draft> ifUnacknowledged) implements Request {}

  /** A record of what has happened, which no open job refuses. */
  record Fact(Draft draft) implements Request {}

  /** A fact that is needed only if a receipt whose write failed has reached the store. */
  record FactIfStored(String receiptId, Draft draft) implements Request {}

  /** Writes the closing line, unless the job is closed or has no line. */
  record Close(CloseReason reason) implements Request {}

  /** Closes a job if its last line is older than a time, and this process has no call in it. */
  record CloseIfIdle(String jobId, Instant before, BooleanSupplier inUseHere) implements Request {}

  /** Tells whether this writes line 1 of a job that has none. */
  default boolean opensJob() {
    return this instanceof Probe || this instanceof Offer || this instanceof Fact;
  }

  /** Returns the draft that is to be written, if there is one. */
  default @Nullable Draft draft() {
    return null;
  }
}
