package dev.aer1.cli.options;

import dev.aer1.cli.shell.Shell;
import dev.aer1.journal.Journal;
import dev.aer1.verify.Identity;
import dev.aer1.verify.VerifyingKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The issuer's key, and with it the secret that lies beside it. */
public final class KeyOptions {
  @Option(
      names = "--key",
      paramLabel = "NAME.key",
      description =
          "The issuer's key. Default: $AER1_KEY, else default.key in $AER1_HOME or ~/.aer1.")
  public @Nullable String file;

  public Identity read(Shell shell) throws IOException {
    return Identity.read(named(shell).orElseGet(Journal::defaultKeyFile));
  }

  /** Only the default key is ever made: a misspelt name must not become a new signer. */
  public Identity readOrCreateDefault(Shell shell) throws IOException {
    return named(shell).isPresent() ? read(shell) : Identity.readOrCreate(Journal.defaultKeyFile());
  }

  /** Returns the key's public half, if it lies beside the key. */
  public Optional<VerifyingKey> publicKey(Shell shell) throws IOException {
    Path half = publicKeyFile(shell);
    return Files.exists(half) ? Optional.of(VerifyingKey.read(half)) : Optional.empty();
  }

  public Path publicKeyFile(Shell shell) {
    return Identity.publicKeyFile(named(shell).orElseGet(Journal::defaultKeyFile));
  }

  private Optional<Path> named(Shell shell) {
    return shell.setting(file, "AER1_KEY").map(Path::of);
  }
}
