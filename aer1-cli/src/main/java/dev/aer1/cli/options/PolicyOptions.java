package dev.aer1.cli.options;

import dev.aer1.cli.shell.Shell;
import dev.aer1.client.witness.Witnesses;
import dev.aer1.verify.tlog.Policy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The witnesses to whom a command sends its ledger's checkpoints. */
public final class PolicyOptions {
  @Option(
      names = "--policy",
      paramLabel = "FILE",
      description = "A tlog-policy file, whose witnesses cosign the ledger's checkpoints.")
  @Nullable Path file;

  public Optional<Witnesses> witnesses(Shell shell) throws IOException {
    return file == null
        ? Optional.empty()
        : Optional.of(Witnesses.of(Policy.read(file)).onFailure(shell::note));
  }
}
