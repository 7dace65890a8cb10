package dev.aer1.springai.boot;

import static dev.aer1.springai.boot.SettingException.applying;

import dev.aer1.client.VaultSigner;
import dev.aer1.verify.Signer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The Vault signer that the properties describe, if any. It is closed after the journal. */
record ConfiguredVault(Optional<Signer> signer, Runnable closing) implements AutoCloseable {
  static ConfiguredVault connect(Aer1Properties.@Nullable Vault settings) {
    if (settings == null) {
      return new ConfiguredVault(Optional.empty(), () -> {});
    }
    String url = settings.url();
    String key = settings.key();
    if (url == null
        || key == null
        || (settings.token() == null) == (settings.tokenFile() == null)) {
      throw new SettingException(
          "aer1.vault needs a server, a key and one token.",
          "Set aer1.vault.url, aer1.vault.key, and either aer1.vault.token or aer1.vault.token-file.");
    }
    SettingException.requireClient("aer1.vault");
    return applying("aer1.vault", () -> Client.connect(url, key, settings));
  }

  @Override
  public void close() {
    closing.run();
  }

  /** Loaded only where aer1-client is. */
  private static final class Client {
    private Client() {}

    static ConfiguredVault connect(String url, String key, Aer1Properties.Vault settings)
        throws IOException {
      VaultSigner.Builder vault = VaultSigner.at(url, key).timeout(settings.timeout());
      Optional.ofNullable(settings.token()).ifPresent(vault::token);
      Optional.ofNullable(settings.tokenFile()).map(Path::of).ifPresent(vault::tokenFile);
      Optional.ofNullable(settings.namespace()).ifPresent(vault::namespace);
      Optional.ofNullable(settings.caFile()).map(Path::of).ifPresent(vault::caCertificates);
      Optional.ofNullable(settings.version()).ifPresent(vault::version);
      VaultSigner signer = vault.connect();
      return new ConfiguredVault(Optional.of(signer), signer::close);
    }
  }
}
