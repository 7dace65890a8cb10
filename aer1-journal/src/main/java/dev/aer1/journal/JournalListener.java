package dev.aer1.journal;

import dev.aer1.model.Receipt;
import dev.aer1.verify.read.Call;
import java.io.IOException;
import java.time.Duration;

/**
 * Hears what a journal writes. It is called on the recording threads, several at once, so it should
 * be quick. What it throws is logged and disturbs no call.
 */
public interface JournalListener {
  /** A receipt is durable. Those of concurrent calls may be told out of order. */
  default void onReceipt(Receipt receipt) {}

  /**
   * The receipt just told is a call's result. A call that was given up as unknown is told again if
   * its real result comes, which {@link Call#isLate} marks.
   */
  default void onResult(Call call) {}

  /** A caller waited so long for a receipt to be signed and durable. */
  default void onWriteTime(Duration time) {}

  /** A tool was kept from running, because its call could not be recorded. */
  default void onRefusal(RecordingException refusal) {}

  /** A witness has a job's digest, and its anchor is durable. It is told on a background thread. */
  default void onAnchored(String jobId) {}

  /** A write failed. If it was the result of a call that ran, it will be tried again. */
  default void onWriteFailure(String jobId, RecordingException failure) {}

  /**
   * The ledger could not be extended, which disturbs no call. Each cause is told once, mostly on a
   * background thread, and {@code Ledger.status()} has it for as long as it lasts.
   */
  default void onLedgerFailure(IOException failure) {}
}
