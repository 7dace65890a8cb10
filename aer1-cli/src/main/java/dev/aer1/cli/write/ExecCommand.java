package dev.aer1.cli.write;

import dev.aer1.cli.options.CallOptions;
import dev.aer1.cli.options.StopAtCommand;
import dev.aer1.cli.process.Spawner;
import dev.aer1.cli.shell.Action;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import dev.aer1.journal.Job;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.RecordingException;
import dev.aer1.journal.Tool;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "exec",
    header = "Run a command and record it, as EXECUTED BY the issuer.",
    description =
        "Passes on standard input, output and the exit code. Exits with 125 if the start cannot be recorded, 126 if the command cannot be run, and 127 if it is not found.",
    exitCodeOnInvalidInput = ExecCommand.OWN_FAILURE,
    showEndOfOptionsDelimiterInUsageHelp = true,
    modelTransformer = StopAtCommand.class)
public final class ExecCommand implements Action {
  public static final int OWN_FAILURE = 125;

  @Option(
      names = "--tool",
      paramLabel = "NAME",
      description = "The tool's name. Default: the program's.")
  @Nullable String tool;

  @Mixin CallOptions call = new CallOptions();

  @Parameters(
      paramLabel = "COMMAND",
      arity = "1..*",
      description = "The program and its arguments.")
  List<String> command = new ArrayList<>();

  @Override
  public int run(Shell shell) throws IOException, InterruptedException {
    Spawner spawner = new Spawner(shell.isSystem(), shell::note);
    Tool declared = call.tool(tool == null ? new File(command.get(0)).getName() : tool);
    Job job = call.begin(shell);
    try (ChildProcess child = new ChildProcess(shell, spawner, command)) {
      int exitCode =
          ReceiptingToolWrapper.of(job)
              .record(declared, Map.of("command", command), child::run)
              .value();
      try {
        call.end(shell, job);
      } catch (RecordingException e) {
        // Another exit code would invite the caller to run the command again.
        shell.note("the command ran, but its record is unfinished: " + Failure.describe(e));
      }
      return exitCode;
    }
  }
}
