package dev.aer1.journal.ledger;

import java.io.IOException;

/** A ledger cannot be read or extended, for a cause that trying again does not remove. */
public final class LedgerException extends IOException {
  private static final long serialVersionUID = 1;

  /** What is wrong. */
  public enum Reason {
    /** Its lines are not as a writer of its issuer left them. */
    DAMAGED,
    /** Its last checkpoint is signed by no trusted key. */
    UNTRUSTED,
    /** It does not extend a checkpoint of its own. */
    ROLLED_BACK,
    /** It goes on in the store to which it was copied. */
    MOVED,
    /** The ledger is sound, and what was asked does not fit it. */
    REFUSED
  }

  private final Reason reason;

  /** Takes a message that names the cause. */
  public LedgerException(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  /** Returns what is wrong. Messages may change; reasons do not. */
  public Reason reason() {
    return reason;
  }
}
