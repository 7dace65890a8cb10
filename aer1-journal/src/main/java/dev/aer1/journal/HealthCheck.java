package dev.aer1.journal;

import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.journal.draft.OwnEntries;
import dev.aer1.journal.draft.Recorder;
import dev.aer1.journal.write.Probe;
import dev.aer1.journal.write.Settings;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Tries a journal's store and its signer, side by side. Thread-safe. */
final class HealthCheck {
  private final Probe store;
  private final Probe signer;

  HealthCheck(Settings settings) {
    store = new Probe("store", () -> settings.store().probe());
    signer = new Probe("signer", () -> signAndDiscard(settings.recorder().forJob()));
  }

  Optional<Reason> problem() {
    CompletableFuture<Boolean> signs = signer.works();
    if (!store.works().join()) {
      return Optional.of(Reason.STORE_FAILED);
    }
    return signs.join() ? Optional.empty() : Optional.of(Reason.SIGNER_FAILED);
  }

  private static void signAndDiscard(Recorder recorder) {
    recorder.sign(new OwnEntries(recorder, "", Map.of()).opening(null), null);
  }
}
