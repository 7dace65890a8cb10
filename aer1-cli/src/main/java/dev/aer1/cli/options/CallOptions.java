package dev.aer1.cli.options;

import static java.util.Objects.requireNonNull;

import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.Keep;
import dev.aer1.journal.Tool;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What a command that records one call is told of the tool, and of the job if that is new. */
public final class CallOptions {
  @Mixin WriterOptions writer = new WriterOptions();
  @Mixin GoalOptions goal = new GoalOptions();

  @Option(names = "--tool-version", paramLabel = "TEXT", description = "The tool's version.")
  @Nullable String version;

  @Option(names = "--read-only", description = "Declare that the tool changes nothing.")
  boolean readOnly;

  @Option(
      names = "--keep",
      paramLabel = "WHAT",
      description =
          "The content to store: all, nothing, or JSON Pointers such as /inputs/a,/outputs/b. The rest becomes commitments.")
  @Nullable String keep;

  private @Nullable Journal journal;

  public Tool tool(String name) {
    if (name.isEmpty() || "".equals(version)) {
      throw new Failure("the tool's name or version is empty; see --tool and --tool-version");
    }
    Tool tool = version == null ? Tool.of(name) : Tool.of(name, version);
    tool = readOnly ? tool.readOnly() : tool;
    return keep == null ? tool : tool.keep(keep(keep));
  }

  public static Keep keep(String what) {
    return switch (what) {
      case "all" -> Keep.ALL;
      case "nothing" -> Keep.NOTHING;
      default -> Keep.fields(what.split(",", -1));
    };
  }

  /** Returns the job that was named, or else a new one for this call alone. */
  public Job begin(Shell shell) throws IOException {
    journal = writer.journal(shell).build();
    Optional<String> id = writer.jobId(shell);
    return id.isPresent()
        ? journal.job(id.get(), goal.text, goal.labels)
        : journal.start(goal.text, goal.labels);
  }

  /** Writes what is still owed, closes a job that was for this call alone, and signs the ledger. */
  public void end(Shell shell, Job job) {
    if (writer.jobId(shell).isPresent()) {
      job.release();
    } else {
      job.close();
      shell.note("recorded as job " + job.id() + " in " + writer.store.place(shell));
    }
    requireNonNull(journal).close();
  }
}
