package dev.aer1.journal;

import dev.aer1.journal.draft.Draft;
import dev.aer1.journal.write.Settings;
import dev.aer1.model.Receipt;

/** Signs receipts that belong to no job. */
record JoblessDestination(Settings settings) implements Destination {
  @Override
  public void begin(ToolCall call) {}

  @Override
  public Runnable end(ToolCall call, Draft result) {
    try {
      Receipt receipt = settings.recorder().sign(result, null).receipt();
      return () -> settings.listeners().written(receipt, call::written);
    } catch (RecordingException failure) {
      return () -> settings.listeners().resultFailed("", failure, call.isReadOnly());
    }
  }
}
