package dev.aer1.cli.options;

import dev.aer1.cli.shell.Shell;
import dev.aer1.verify.Trust;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The name that a writer or a server signs under, and the other keys whose lines it extends. */
public final class SignerOptions {
  @Option(
      names = "--issuer",
      paramLabel = "NAME",
      description = "The name to sign under. Default: $AER1_ISSUER, else local.")
  public @Nullable String issuer;

  @Option(
      names = "--trust",
      paramLabel = "FILE",
      description =
          "Earlier or peers' public keys, whose lines it will extend. Default: $AER1_TRUST.")
  public List<String> trust = new ArrayList<>();

  public Optional<String> issuer(Shell shell) {
    return shell.setting(issuer, "AER1_ISSUER");
  }

  public List<String> trustFiles(Shell shell) {
    return trust.isEmpty() ? shell.variable("AER1_TRUST").stream().toList() : trust;
  }

  public List<Trust> trust(Shell shell) throws IOException {
    List<Trust> keys = new ArrayList<>();
    for (String file : trustFiles(shell)) {
      keys.add(Trust.read(Path.of(file)));
    }
    return keys;
  }
}
