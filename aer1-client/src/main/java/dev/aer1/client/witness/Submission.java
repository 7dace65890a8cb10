package dev.aer1.client.witness;

import dev.aer1.journal.ledger.Ledger;
import dev.aer1.journal.ledger.LedgerException;
import dev.aer1.journal.ledger.LedgerExport;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.verify.tlog.Checkpoint;
import java.io.IOException;
import java.util.Optional;

/** Brings one witness up to a ledger's checkpoint, from whatever size it has. */
final class Submission {
  /** Other processes of the same ledger may move the witness on between two tries. */
  private static final int MOST_TRIES = 5;

  private Submission() {}

  /**
   * Returns the checkpoint with the witness's cosignature, or a later one if another process has
   * got ahead.
   *
   * @param guess the size that the witness is thought to have
   * @throws WitnessClient.Disagreement if it will not accept the ledger as it is
   */
  static Checkpoint send(WitnessClient witness, StoredLedger stored, long guess)
      throws IOException {
    StoredLedger ledger = stored;
    long old = guess;
    for (int tries = 1; ; tries++) {
      Checkpoint checkpoint = ledger.checkpoint().orElseThrow();
      try {
        return witness.add(old, LedgerExport.consistency(ledger, old), checkpoint);
      } catch (WitnessClient.OtherSize other) {
        if (other.size > checkpoint.size()) {
          ledger = StoredLedger.read(ledger.store(), ledger.name()).orElse(ledger);
        }
        long size = ledger.checkpoint().map(Checkpoint::size).orElse(0L);
        if (other.size > size) {
          throw new WitnessClient.Disagreement(
              "it says that it has cosigned "
                  + other.size
                  + " entries, and the ledger has "
                  + size);
        } else if (other.size == old || tries == MOST_TRIES) {
          throw new WitnessClient.Disagreement(
              "it refuses proofs from the sizes that it names itself (HTTP 409)");
        }
        old = other.size;
      }
    }
  }

  /**
   * As the other {@code send}, for the ledger's writer. A witness that disagrees is asked for its
   * checkpoint, since only our own signature on that proves a rollback.
   *
   * @throws LedgerException with {@code ROLLED_BACK} if it does
   */
  static Checkpoint send(WitnessClient witness, Ledger writer, StoredLedger stored, long guess)
      throws IOException {
    try {
      return send(witness, stored, guess);
    } catch (WitnessClient.Disagreement claim) {
      try {
        Optional<Checkpoint> held = witness.latest(stored.origin());
        if (held.isPresent()) {
          writer.requireExtends(held.get());
          if (held.get().size() >= stored.checkpoint().orElseThrow().size()) {
            return held.get(); // Other writers kept getting there first.
          }
        }
      } catch (IOException e) {
        if (e instanceof LedgerException proof
            && proof.reason() == LedgerException.Reason.ROLLED_BACK) {
          throw e;
        }
        claim.addSuppressed(e);
      }
      throw new IOException(
          claim.getMessage() + ", but shows no checkpoint of ours that proves a rollback", claim);
    }
  }
}
