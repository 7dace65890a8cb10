package dev.aer1.cli.options;

import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import dev.aer1.client.anchor.Anchorer;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How a command that keeps running anchors its jobs, in the background. */
public final class AnchoringOptions {
  @Mixin WitnessOptions witnesses = new WitnessOptions();

  @Option(
      names = "--anchor-every",
      paramLabel = "MINUTES",
      description = "Anchor open jobs too, this often. Default: only when a job closes.")
  @Nullable Integer minutes;

  public Optional<Anchorer> anchorer(Shell shell) {
    Optional<Anchorer.Builder> builder = witnesses.anchorer(shell);
    if (minutes != null) {
      builder
          .orElseThrow(() -> new Failure("--anchor-every needs --relay URL or --tsa URL"))
          .every(Duration.ofMinutes(minutes));
    }
    return builder.map(
        named ->
            named
                .onFailure(
                    (job, problem) -> shell.note("job " + job + " is not anchored: " + problem))
                .build());
  }
}
