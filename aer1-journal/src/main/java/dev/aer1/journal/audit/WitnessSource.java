package dev.aer1.journal.audit;

import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.verify.audit.WitnessAnswer;
import dev.aer1.verify.tlog.Policy;
import java.io.IOException;
import java.util.List;

/** Asks witnesses what they hold of a ledger. aer1-client has one that speaks HTTP. */
@FunctionalInterface
public interface WitnessSource {
  /** Asks no one, so that only the cosignatures in the store count. */
  WitnessSource NONE = (policy, ledger) -> List.of();

  /**
   * Returns an answer for each of a policy's witnesses. A witness that is down, slow or wrong is an
   * answer too.
   *
   * @throws IOException if the store cannot be read
   */
  List<WitnessAnswer> ask(Policy policy, StoredLedger ledger) throws IOException;
}
