package dev.aer1.cli.options;

import dev.aer1.cli.shell.Shell;
import dev.aer1.client.anchor.Anchorer;
import dev.aer1.verify.IssuerSecret;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** With whom a command leaves a job's digest. */
public final class WitnessOptions {
  @Option(
      names = "--relay",
      paramLabel = "URL",
      description = "A Nostr relay to publish the digest on, for all to see. Default: $AER1_RELAY.")
  List<String> relays = new ArrayList<>();

  @Option(
      names = "--tsa",
      paramLabel = "URL",
      description = "An RFC 3161 authority to get a timestamp from. Default: $AER1_TSA.")
  List<String> authorities = new ArrayList<>();

  /** Returns a builder with the witnesses, if any is named. */
  public Optional<Anchorer.Builder> anchorer(Shell shell) {
    List<String> named = urls(shell, authorities, "AER1_TSA");
    if (named.isEmpty() && relays(shell).isEmpty()) {
      return Optional.empty();
    }
    Anchorer.Builder builder = Anchorer.builder();
    named.forEach(builder::authority);
    relays(shell).forEach(builder::relay);
    return Optional.of(builder);
  }

  /** Returns the secret that the Nostr key comes from. A timestamp needs none. */
  public @Nullable IssuerSecret secret(Shell shell, KeyOptions key) throws IOException {
    return relays(shell).isEmpty() ? null : key.readOrCreateDefault(shell).secret();
  }

  private List<String> relays(Shell shell) {
    return urls(shell, relays, "AER1_RELAY");
  }

  /** Whoever names a witness in the command does not also mean those in the variables. */
  private List<String> urls(Shell shell, List<String> options, String variable) {
    return relays.isEmpty() && authorities.isEmpty()
        ? shell
            .variable(variable)
            .map(value -> List.of(value.strip().split("\\s+")))
            .orElse(List.of())
        : options;
  }
}
