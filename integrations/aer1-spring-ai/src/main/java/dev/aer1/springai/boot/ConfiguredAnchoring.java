package dev.aer1.springai.boot;

import static dev.aer1.springai.boot.SettingException.applying;

import dev.aer1.client.anchor.Anchorer;
import dev.aer1.journal.Anchoring;
import java.util.Optional;

/** The anchoring that the properties describe. */
final class ConfiguredAnchoring {
  private ConfiguredAnchoring() {}

  static Anchoring of(Aer1Properties.Witnesses settings) {
    if (settings.authorities().isEmpty() && settings.relays().isEmpty()) {
      throw new SettingException(
          "aer1.anchor names no witness.", "Set aer1.anchor.authorities or aer1.anchor.relays.");
    }
    SettingException.requireClient("aer1.anchor");
    return applying("aer1.anchor", () -> Client.anchorer(settings));
  }

  /** Loaded only where aer1-client is. */
  private static final class Client {
    private Client() {}

    static Anchoring anchorer(Aer1Properties.Witnesses settings) {
      Anchorer.Builder anchorer = Anchorer.builder();
      settings.authorities().forEach(anchorer::authority);
      settings.relays().forEach(anchorer::relay);
      Optional.ofNullable(settings.every()).ifPresent(anchorer::every);
      return anchorer.build();
    }
  }
}
