package dev.aer1.journal.ledger;

import java.time.Duration;
import java.util.List;

/**
 * Has a ledger's checkpoints cosigned in the background. This module uses no network: aer1-client's
 * {@code Witnesses} is the implementation.
 */
public interface Witnessing {
  /**
   * How the witnessing of a ledger is going.
   *
   * @param lag how long the oldest checkpoint has waited for a quorum, or zero if none waits
   * @param problems what went wrong when the witnesses were last asked
   */
  record Status(Duration lag, List<String> problems) {}

  /** Begins the work for one ledger, and returns at once. */
  Running start(Ledger ledger);

  /** The work for one ledger. */
  interface Running {
    /** Returns its health, and touches neither the store nor the network. */
    Status status();

    /** Ends the work, after the ledger's last checkpoint. It waits for a bounded time. */
    void close();
  }
}
