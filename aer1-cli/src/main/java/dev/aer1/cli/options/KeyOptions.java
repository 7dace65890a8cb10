package dev.aer1.cli.options;

import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import dev.aer1.client.VaultSigner;
import dev.aer1.journal.Journal;
import dev.aer1.verify.Identity;
import dev.aer1.verify.IssuerSecret;
import dev.aer1.verify.Signer;
import dev.aer1.verify.SigningKey;
import dev.aer1.verify.VerifyingKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The issuer's key, and its secret. */
public final class KeyOptions {
  private static final String VAULT = "vault:";

  @Option(
      names = "--key",
      paramLabel = "NAME.key",
      description =
          "The issuer's key, or vault:MOUNT/NAME for one at $VAULT_ADDR. Default: $AER1_KEY, else default.key in $AER1_HOME or ~/.aer1.")
  public @Nullable String file;

  @Option(
      names = "--secret",
      paramLabel = "NAME.secret",
      description =
          "The issuer's secret. Default: $AER1_SECRET_FILE, else the file beside the key.")
  public @Nullable String secretFile;

  /** What an issuer signs with. */
  public record Keys(Signer signer, IssuerSecret secret) {}

  public Keys read(Shell shell) throws IOException {
    if (secretFile(shell).isPresent() || inVault(shell)) {
      IssuerSecret secret = secret(shell);
      return new Keys(signer(shell), secret);
    }
    Identity identity = Identity.read(keyFile(shell));
    return new Keys(identity.key(), identity.secret());
  }

  /** Only the default key is ever made: a misspelt name must not become a new signer. */
  public Keys readOrCreateDefault(Shell shell) throws IOException {
    if (key(shell).isPresent() || secretFile(shell).isPresent()) {
      return read(shell);
    }
    Identity identity = Identity.readOrCreate(Journal.defaultKeyFile());
    return new Keys(identity.key(), identity.secret());
  }

  public Signer signer(Shell shell) throws IOException {
    return inVault(shell)
        ? Vault.signer(key(shell).orElseThrow(), shell)
        : SigningKey.read(keyFile(shell));
  }

  public IssuerSecret secret(Shell shell) throws IOException {
    Optional<String> named = secretFile(shell);
    if (named.isPresent()) {
      return IssuerSecret.read(Path.of(named.get()));
    } else if (inVault(shell)) {
      throw new Failure(
          "a key in Vault needs --secret; for a new issuer, make one with 'openssl rand -hex 32'");
    }
    return Identity.read(keyFile(shell)).secret();
  }

  /** Returns the key's public half, if it lies beside the key. */
  public Optional<VerifyingKey> publicKey(Shell shell) throws IOException {
    Path half = publicKeyFile(shell);
    return Files.exists(half) ? Optional.of(VerifyingKey.read(half)) : Optional.empty();
  }

  /** Returns where the public half lies, which for a key in Vault is beside the secret. */
  public Path publicKeyFile(Shell shell) {
    String secret = secretFile(shell).orElse("vault.secret");
    return Identity.publicKeyFile(
        inVault(shell) ? Path.of(secret.replaceFirst("\\.secret$", ".key")) : keyFile(shell));
  }

  /** Returns options that name the same key and secret from any folder. */
  public List<String> asArguments(Shell shell) {
    String key = inVault(shell) ? key(shell).orElseThrow() : absolute(keyFile(shell));
    List<String> words = new ArrayList<>(List.of("--key", key));
    secretFile(shell).ifPresent(name -> words.addAll(List.of("--secret", absolute(Path.of(name)))));
    return words;
  }

  private static String absolute(Path file) {
    return file.toAbsolutePath().toString();
  }

  private Optional<String> key(Shell shell) {
    return shell.setting(file, "AER1_KEY");
  }

  private Optional<String> secretFile(Shell shell) {
    return shell.setting(secretFile, "AER1_SECRET_FILE");
  }

  private boolean inVault(Shell shell) {
    return key(shell).orElse("").startsWith(VAULT);
  }

  private Path keyFile(Shell shell) {
    Optional<String> named = key(shell);
    return named.isPresent() ? Path.of(named.get()) : Journal.defaultKeyFile();
  }

  /** Apart, so that a hook with a key file loads no HTTP client. */
  private static final class Vault {
    private Vault() {}

    static Signer signer(String key, Shell shell) throws IOException {
      VaultSigner.Builder vault =
          VaultSigner.at(required("VAULT_ADDR", shell), key.substring(VAULT.length()))
              .token(required("VAULT_TOKEN", shell));
      shell.variable("VAULT_NAMESPACE").ifPresent(vault::namespace);
      shell.variable("VAULT_CACERT").map(Path::of).ifPresent(vault::caCertificates);
      return vault.connect();
    }

    private static String required(String variable, Shell shell) {
      return shell
          .variable(variable)
          .orElseThrow(() -> new Failure("a key in Vault needs $" + variable));
    }
  }
}
