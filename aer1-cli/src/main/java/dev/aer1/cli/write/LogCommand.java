package dev.aer1.cli.write;

import dev.aer1.canonical.JsonReader;
import dev.aer1.cli.options.CallOptions;
import dev.aer1.cli.shell.Action;
import dev.aer1.cli.shell.Input;
import dev.aer1.cli.shell.Shell;
import dev.aer1.journal.Job;
import dev.aer1.journal.LoggedCall;
import dev.aer1.journal.Tool;
import dev.aer1.model.Receipt;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "log",
    header = "Record a report of a call, as LOGGED BY AGENT.",
    description = {
      "Reads {\"inputs\": ..., \"outputs\": ...} on standard input, and prints the receipt's id. The report may add outcome, error, executor, attributes, started_at, duration_ms and idempotency_key.",
      "Only commitments to the content are stored, unless --keep says more."
    },
    footer =
        """

        The report may have these members and no others:
          - inputs, outputs: any JSON. At least one must be there.
          - outcome: succeeded, failed, cancelled, refused or unknown. The default is
            failed if there is an error or the outputs have isError: true; unknown if
            they hint at a failure (an error, success: false, an exit code other than
            0); else succeeded.
          - error: what went wrong.
          - executor: the host or program that ran the call.
          - attributes: an object, stored redacted.
          - started_at, duration_ms: kept as the reporter's claims.
          - idempotency_key: a report whose key is already in the job writes nothing,
            and prints the first one's id.""")
public final class LogCommand implements Action {
  @Option(names = "--tool", paramLabel = "NAME", required = true, description = "The tool's name.")
  String tool = "";

  @Mixin CallOptions call = new CallOptions();

  @Override
  public int run(Shell shell) throws IOException {
    Tool declared = call.tool(tool);
    LoggedCall report =
        Input.STANDARD.read(shell, bytes -> CallReport.read(declared, JsonReader.read(bytes)));
    Job job = call.begin(shell);
    Receipt receipt = job.log(report);
    call.end(shell, job);
    shell.println(receipt.id());
    return 0;
  }
}
