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
    })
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
