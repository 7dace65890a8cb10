package dev.aer1.springai.boot;

import static dev.aer1.springai.boot.SettingException.applying;

import dev.aer1.client.witness.Witnesses;
import dev.aer1.journal.ledger.Witnessing;
import dev.aer1.verify.tlog.Policy;
import java.nio.file.Path;

/** The ledger's witnesses that the properties name. */
final class ConfiguredWitnesses {
  private ConfiguredWitnesses() {}

  static Witnessing of(String policyFile) {
    SettingException.requireClient("aer1.witness-policy");
    return applying(
        "aer1.witness-policy", () -> Client.witnesses(Policy.read(Path.of(policyFile))));
  }

  /** Loaded only where aer1-client is. */
  private static final class Client {
    private Client() {}

    static Witnessing witnesses(Policy policy) {
      return Witnesses.of(policy);
    }
  }
}
