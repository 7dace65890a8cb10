package dev.aer1.journal;

import dev.aer1.journal.draft.Draft;

/** Where the receipts of wrapped calls go. */
interface Destination {
  /**
   * Does what must be done before a tool runs.
   *
   * @throws RecordingException if the tool must not run
   */
  void begin(ToolCall call);

  /**
   * Writes a call's result, and returns the step that tells the listeners, or throws what a
   * read-only call's caller must hear. That step is run once the call's lock is free.
   */
  Runnable end(ToolCall call, Draft result);
}
