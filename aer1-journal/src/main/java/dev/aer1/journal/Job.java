package dev.aer1.journal;

import dev.aer1.journal.draft.OwnEntries;
import dev.aer1.journal.draft.Recorder;
import dev.aer1.journal.write.Leases;
import dev.aer1.journal.write.Settings;
import dev.aer1.model.Receipt;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * One piece of an agent's work: a chain of receipts. Threads, processes and restarts may share it.
 * Thread-safe.
 *
 * <p>Closing writes the line that lets a verifier call the job whole. To leave it open for another
 * process to resume, call {@link #release} instead.
 */
public final class Job implements AutoCloseable {
  /** How a handle was obtained, which decides what follows when it or its journal is closed. */
  enum Hold {
    STARTED,
    NAMED,
    CONVERSATION,
    REQUEST;

    boolean hasRandomId() {
      return this == STARTED || this == REQUEST;
    }

    /** Tells whether a write after the closing line starts a job that continues this one. */
    boolean continues() {
      return this == CONVERSATION || this == REQUEST;
    }
  }

  private final Journal journal;
  private final Recorder recorder;
  private final String firstId;
  private final Hold hold;
  private final JobWriter writer;
  private final LateLabels lateLabels;
  private volatile boolean released;
  private final AtomicBoolean used = new AtomicBoolean();

  Job(
      Journal journal,
      Settings settings,
      String id,
      Hold hold,
      String goal,
      Map<String, String> labels) {
    this.journal = journal;
    this.recorder = settings.recorder();
    this.firstId = id;
    this.hold = hold;
    this.lateLabels =
        new LateLabels(
            labels,
            () -> hold.hasRandomId() ? Optional.empty() : JobSummary.read(settings.store(), id()));
    OwnEntries own = new OwnEntries(recorder, goal, labels);
    this.writer = new JobWriter(settings, own, id, hold, this::beforeUse);
  }

  /** Returns the job's id. A conversation's is that of the job to which it last wrote. */
  public String id() {
    return hold.continues() ? writer.currentJobId() : firstId;
  }

  /**
   * Records someone's report of a call, as {@code LOGGED BY AGENT}.
   *
   * @return the receipt, which is durable
   * @throws RecordingException if it could not be written; it is not tried again
   */
  public Receipt log(LoggedCall report) {
    return writer.log(report.with(lateLabels));
  }

  /**
   * Begins a call that passes to an external executor: see {@link ReceiptingToolWrapper#observe}.
   */
  public ObservedCall observe(Tool tool, String executor, @Nullable Object inputs) {
    return ReceiptingToolWrapper.of(this).observe(tool, executor, inputs);
  }

  /** Closes the job as {@link CloseReason#FINISHED}. */
  @Override
  public void close() {
    close(CloseReason.FINISHED);
  }

  /**
   * Waits for the calls in flight, records those that outlast {@link Journal.Builder#closeTimeout}
   * as unknown, and writes the closing line. A result that comes later still goes to a job that
   * continues this one. Closing a job that is closed, or that has no line, does nothing.
   *
   * @throws RecordingException if the line could not be written; it is tried again in the
   *     background
   */
  public void close(CloseReason reason) {
    boolean wasUsed = used.getAndSet(false);
    if (hold == Hold.REQUEST && !wasUsed && !writer.isBehind()) {
      return; // No one else knows its id, so the store has nothing of it to close.
    }
    try {
      writer.close(reason);
    } finally {
      if (!writer.isBehind()) {
        journal.forget(this);
      }
    }
  }

  /**
   * Ends the calls in flight as closing does, but leaves the job open, also when the journal
   * closes.
   *
   * @throws RecordingException if a result is still not written
   */
  public void release() {
    released = true;
    writer.release();
    journal.forget(this);
  }

  void open() {
    writer.open();
  }

  void shutDown() {
    if (hold.hasRandomId() && !released) {
      close(CloseReason.SHUTDOWN);
    } else {
      release();
    }
  }

  Job labelled(Map<String, String> labels) {
    lateLabels.give(labels);
    return this;
  }

  LateLabels lateLabels() {
    return lateLabels;
  }

  Job under(Leases leases) {
    writer.under(leases);
    return this;
  }

  boolean needsLease() {
    return writer.needsLease();
  }

  /** Returns false if the job is open and not idle. */
  boolean closeIfIdle(String jobId, Instant before) {
    return writer.closeIfIdle(jobId, before);
  }

  boolean isBehind() {
    return writer.isBehind();
  }

  int resultsWaiting() {
    return writer.resultsWaiting();
  }

  Hold hold() {
    return hold;
  }

  String firstId() {
    return firstId;
  }

  Recorder recorder() {
    return recorder;
  }

  Destination destination() {
    return writer;
  }

  private void beforeUse() {
    journal.remember(this);
    used.set(true);
  }
}
