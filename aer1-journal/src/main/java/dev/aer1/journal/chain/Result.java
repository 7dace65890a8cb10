package dev.aer1.journal.chain;

import dev.aer1.journal.RecordingException;
import dev.aer1.model.Receipt;

/** What came of a {@link Request}. Immutable. */
public sealed interface Result {
  /** The request's receipt is durable. */
  record Written(Receipt receipt) implements Result {}

  /** An earlier report with the same key has this receipt. */
  record Repeated(Receipt receipt) implements Result {}

  /** The request needed no line of its own. */
  record Done() implements Result {}

  /** The job stays open, since it is not idle. */
  record NotIdle() implements Result {}

  /** The job is closed. What is left to do is a request for the job that continues it. */
  record JobClosed(Request left) implements Result {}

  /** The job will not take the request. */
  record Refused(RecordingException reason) implements Result {}

  /**
   * The write failed, and trying again may work.
   *
   * @param inDoubt whether its line may have reached the store even so
   */
  record Failed(RecordingException reason, boolean inDoubt) implements Result {}
}
