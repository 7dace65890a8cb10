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
    modelTransformer = StopAtCommand.class,
    footer =
        """

        The command runs without a shell. The receipt has command, exit_code, stdout
        and stderr, redacted; --keep defaults to all. Standard input is not recorded.
        If both outputs go to one place, stdout holds both, in order. Binary output
        becomes a commitment, and output over 256 KiB its size and a commitment to its
        SHA-256. output_incomplete means that the reader went away, or that a
        background process still held the pipe a second after the end.

        Outcomes:
          - Exit code 0 is succeeded. Any other code, or death by a signal, is failed.
          - After SIGINT, SIGTERM or SIGHUP, exit code 0 is unknown, as the command
            may have given up. Any other end is cancelled.
          - If the result cannot be recorded, it is unknown. The exit code is still
            the command's, or 125 with --read-only.

        SIGINT, SIGTERM, SIGHUP and SIGUSR1 reach the command once. Two idle sh
        processes watch for them and for aer1's death. To pass on extra descriptors,
        aer1 unpacks a native library under ~/.cache or the temporary folder.

        Differences from running the command directly:
          - Its outputs are pipes, not a terminal.
          - Death by signal N, other than SIGINT, becomes exit code 128 + N.
          - Other signals are not passed on. SIGQUIT makes the JVM print its threads
            on standard output, and may be blocked in the command.
          - Under java -jar, the soft limit on open files is raised, unless you give
            Java -XX:-MaxFDLimit.
          - Under ./aer1, a variable with a name such as a.b loses bytes that are
            invalid in the locale's encoding.
          - Outside Linux, descriptors past 2 are closed, background processes lose
            their outputs at the end, and ./aer1 passes on the environment as /bin/sh
            leaves it.
          - Without /bin/sh, as on Windows, SIGINT is taken to come from the terminal,
            other signals just end the command, and it outlives an aer1 that is
            killed.""")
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
