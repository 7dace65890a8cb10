package dev.aer1.journal;

import dev.aer1.model.Receipt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a job is asked to do, and what came of it. It passes from its caller to the thread
 * that writes the batch, and back, under {@link GroupCommit}'s lock.
 */
final class Write {
  enum Kind {
    /** No line of its own: opens the job if need be, and shows that it can be written. */
    PROBE,
    /** No line of its own, and opens nothing: pushes out what is waiting. */
    FLUSH,
    /** A start or a report, which a closed job refuses. */
    OFFER,
    /** A record of what has happened. If its job is closed, it goes to the one that follows. */
    FACT,
    CLOSE
  }

  final Kind kind;
  final @Nullable Draft draft;
  final CloseReason reason;
  final Consumer<Receipt> onReceipt;

  /** Whether it is kept and tried again when it fails. */
  final boolean persistent;

  /** The line of the latest attempt. A write that failed may have reached the store even so. */
  @Nullable Line attempt;

  /** On a fact that is needed only if this line of a failed write reached the store. */
  @Nullable Line ifStored;

  /** On a closing that is to happen only if the job is idle. */
  @Nullable Idleness idleness;

  /** Whether the job was not idle. */
  boolean spared;

  boolean done;
  @Nullable Receipt receipt;
  @Nullable RecordingException refusal;

  /** Whether {@link #receipt} is one that an earlier report with the same key was given. */
  boolean repeated;

  private Write(
      Kind kind,
      @Nullable Draft draft,
      CloseReason reason,
      Consumer<Receipt> onReceipt,
      boolean persistent) {
    this.kind = kind;
    this.draft = draft;
    this.reason = reason;
    this.onReceipt = onReceipt;
    this.persistent = persistent;
  }

  static Write probe() {
    return new Write(Kind.PROBE, null, CloseReason.FINISHED, CallContext.NOBODY, false);
  }

  static Write flush() {
    return new Write(Kind.FLUSH, null, CloseReason.FINISHED, CallContext.NOBODY, false);
  }

  static Write offer(Draft draft, Consumer<Receipt> onReceipt) {
    return new Write(Kind.OFFER, draft, CloseReason.FINISHED, onReceipt, false);
  }

  static Write fact(Draft draft, Consumer<Receipt> onReceipt, boolean persistent) {
    return new Write(Kind.FACT, draft, CloseReason.FINISHED, onReceipt, persistent);
  }

  static Write ifStored(Line line, Draft draft) {
    Write write = fact(draft, CallContext.NOBODY, true);
    write.ifStored = line;
    return write;
  }

  static Write closeIfIdle(Idleness idleness) {
    Write write = new Write(Kind.CLOSE, null, CloseReason.IDLE, CallContext.NOBODY, false);
    write.idleness = idleness;
    return write;
  }

  /** Tells whether it writes line 1 of a job that has none. */
  boolean opens() {
    return kind != Kind.FLUSH && kind != Kind.CLOSE;
  }

  static Write close(CloseReason reason) {
    return new Write(Kind.CLOSE, null, reason, CallContext.NOBODY, true);
  }
}
