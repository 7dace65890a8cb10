package dev.aer1.journal;

import dev.aer1.journal.RecordingException.Reason;
import java.time.Duration;
import java.util.Optional;

/**
 * Whether a journal can record, and what it has yet to do. It holds no text, so it is safe to show.
 * The causes of failures are logged.
 *
 * @param problem why calls cannot be recorded: {@code STORE_FAILED}, {@code SIGNER_FAILED}, or
 *     {@code JOB_CLOSED} if the journal is closed
 * @param resultsWaiting how many results could not be written and are being tried again. They are
 *     only in this process's memory, and their jobs refuse calls meanwhile
 * @param ledgerLag how long the oldest write has waited for a checkpoint
 * @param witnessLag how long the oldest checkpoint has waited for its witnesses, if it has any
 */
public record Health(
    Optional<Reason> problem,
    long resultsWaiting,
    Duration ledgerLag,
    Optional<Duration> witnessLag) {
  /** Tells whether the store and the signer work. No lag stops a call, so none counts here. */
  public boolean canRecord() {
    return problem.isEmpty();
  }
}
