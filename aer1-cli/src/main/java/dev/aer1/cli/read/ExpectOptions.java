package dev.aer1.cli.read;

import dev.aer1.model.Outcome;
import dev.aer1.verify.Expected;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the caller of {@code verify} says that the input must hold. */
final class ExpectOptions {
  @Option(names = "--expect-job", paramLabel = "ID", description = "Fail unless it is this job.")
  @Nullable String job;

  @Option(
      names = "--expect-receipt",
      paramLabel = "ID",
      description = "Fail unless it has this receipt.")
  @Nullable String receipt;

  @Option(
      names = "--expect-tool",
      paramLabel = "NAME",
      description = "Fail unless it has a call of this tool.")
  @Nullable String tool;

  @Option(
      names = "--expect-outcome",
      paramLabel = "WORD",
      description =
          "Fail unless that call ended so: succeeded, failed, cancelled, refused or unknown.")
  @Nullable Outcome outcome;

  Expected expected() {
    Expected expected = Expected.ANYTHING;
    expected = job == null ? expected : expected.andJob(job);
    expected = receipt == null ? expected : expected.andReceipt(receipt);
    expected = tool == null ? expected : expected.andTool(tool);
    return outcome == null ? expected : expected.andOutcome(outcome);
  }
}
