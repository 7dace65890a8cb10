package dev.aer1.verify.audit;

import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Policy;
import java.util.Optional;

/**
 * What a witness said of a ledger when it was asked. The audit believes none of it unchecked.
 *
 * @param checkpoint the latest that it has cosigned, with that cosignature
 * @param problem why there is none, such as that the witness is down
 */
public record WitnessAnswer(
    Policy.Witness witness, Optional<Checkpoint> checkpoint, String problem) {
  /** Returns the answer of a witness that holds a checkpoint. */
  public static WitnessAnswer of(Policy.Witness witness, Checkpoint cosigned) {
    return new WitnessAnswer(witness, Optional.of(cosigned), "");
  }

  /** Returns the answer of a witness that showed no checkpoint. */
  public static WitnessAnswer none(Policy.Witness witness, String problem) {
    return new WitnessAnswer(witness, Optional.empty(), problem);
  }
}
