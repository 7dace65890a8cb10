package dev.aer1.cli.options;

import dev.aer1.cli.shell.Input;
import dev.aer1.cli.shell.Shell;
import dev.aer1.model.Commitment;
import dev.aer1.verify.Trust;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.VerifyingKey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * What a command that verifies takes as given. No variable stands in for these: trust is stated.
 */
public final class TrustOptions {
  @Option(
      names = "--trust",
      paramLabel = "FILE",
      description =
          "Public keys to trust, as PEM or a JWK Set. Without any, the best verdict is intact.")
  public List<Path> trust = new ArrayList<>();

  @Option(
      names = "--commitment",
      paramLabel = "FILE",
      description = "A commitment that the job must match exactly.")
  @Nullable Input commitment;

  // Kept, because a pipe can be read only once.
  private final List<Trust> read = new ArrayList<>();
  private @Nullable Commitment committed;

  Verifier verifier(Shell shell) throws IOException {
    return verifier(shell, List.of());
  }

  /** Trusts further keys too, within whatever the trust files say of them. */
  public Verifier verifier(Shell shell, List<VerifyingKey> further) throws IOException {
    Verifier verifier =
        Stream.concat(files().stream(), further.stream().map(Trust::of))
            .reduce(Trust::plus)
            .map(Verifier::trusting)
            .orElseGet(Verifier::keyless);
    if (commitment != null && committed == null) {
      committed = commitment.readObject(shell, Commitment::of);
    }
    return committed == null ? verifier : verifier.withCommitment(committed);
  }

  public List<VerifyingKey> keys() throws IOException {
    return files().stream().reduce(Trust::plus).map(Trust::keys).orElse(List.of());
  }

  public List<Trust> files() throws IOException {
    for (Path file : trust.subList(read.size(), trust.size())) {
      read.add(Trust.read(file));
    }
    return read;
  }
}
