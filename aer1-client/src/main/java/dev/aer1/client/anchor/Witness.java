package dev.aer1.client.anchor;

import dev.aer1.journal.AnchorLog;
import dev.aer1.model.Anchor;
import java.io.IOException;
import java.util.List;

/** Someone with whom a digest is left. */
interface Witness {
  String name();

  /** Tells whether these anchors show that it has a subject's digest. */
  boolean has(Anchor.Subject subject, List<Anchor> kept);

  /**
   * Leaves a subject's digest here and keeps the proof, unless the log has it already. No lock is
   * held during an exchange.
   *
   * @throws IOException if the log cannot be used; the witness's own faults are in the result
   */
  Anchorer.Attempt anchor(Anchor.Subject subject, AnchorLog log) throws IOException;
}
