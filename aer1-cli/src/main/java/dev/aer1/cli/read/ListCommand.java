package dev.aer1.cli.read;

import dev.aer1.cli.options.StoreOptions;
import dev.aer1.cli.options.TimeOption;
import dev.aer1.cli.shell.Action;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import dev.aer1.cli.shell.Terminal;
import dev.aer1.cli.shell.Terminal.Style;
import dev.aer1.cli.shell.Text;
import dev.aer1.journal.JobSummary;
import dev.aer1.journal.store.JobQuery;
import dev.aer1.model.display.Wording;
import java.io.IOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "list",
    header = "List jobs, oldest first.",
    description = "Reads the store's catalog, and verifies nothing.")
public final class ListCommand implements Action {
  @Mixin StoreOptions store = new StoreOptions();

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description =
          "Only jobs at work from then on: a UTC date, or a time such as 2027-01-04T09:30:00Z.")
  @Nullable String since;

  @Option(names = "--until", paramLabel = "TIME", description = "Only jobs at work before then.")
  @Nullable String until;

  @Option(names = "--label", paramLabel = "NAME=VALUE", description = "Only jobs with this label.")
  Map<String, String> labels = new LinkedHashMap<>();

  @Option(names = "--open", description = "Only jobs that are not closed.")
  boolean open;

  @Option(names = "--newest", paramLabel = "N", description = "Only so many jobs, newest first.")
  @Nullable Integer newest;

  @Option(names = "--json", description = "Print one JSON object for each job.")
  boolean json;

  /** The width of the first column, which is 0 until the heading is printed. */
  private int width;

  @Override
  public int run(Shell shell) throws IOException {
    Instant from = since == null ? Instant.MIN : TimeOption.parse("--since", since);
    Instant to = until == null ? Instant.MAX : TimeOption.parse("--until", until);
    if (newest != null && newest < 1) {
      throw new Failure("--newest takes a count of at least 1");
    }
    JobQuery query =
        (newest == null ? JobQuery.ALL : JobQuery.newest(newest)).active(from, to).labelled(labels);
    Map<String, String> unreadable =
        store.forEachPage(shell, open ? query.open() : query, jobs -> print(shell, jobs));
    if (!json && width == 0) {
      shell.note("no jobs to list in " + store.place(shell));
    }
    unreadable.forEach((id, fault) -> shell.note(fault.contains(id) ? fault : id + ": " + fault));
    return unreadable.isEmpty() ? 0 : Failure.EXIT_CODE;
  }

  private void print(Shell shell, List<JobSummary> jobs) throws IOException {
    if (json) {
      for (JobSummary job : jobs) {
        shell.println(job.toJson());
      }
    } else {
      printRows(shell, jobs);
    }
    shell.out().flush();
  }

  private void printRows(Shell shell, List<JobSummary> jobs) throws IOException {
    Terminal terminal = shell.terminal();
    int before = width;
    width =
        jobs.stream()
            .mapToInt(job -> Text.width(Text.safe(job.id())))
            .reduce(Math.max(3, before), Math::max);
    String heading = Text.padRight("JOB", width) + "  STARTED (UTC)        STATE   ENTRIES  GOAL";
    if (before == 0) {
      shell.println(terminal.paint(Style.DIM, heading));
    }
    for (JobSummary job : jobs) {
      String row =
          String.join(
              "  ",
              Text.padRight(Text.safe(job.id()), width),
              Wording.dateAndTime(job.startedAt()),
              job.closed() ? "closed" : terminal.paint(Style.DOUBTFUL, "open  "),
              Text.padLeft(Long.toString(job.entries()), 7),
              Text.fit(job.goal(), Math.max(20, terminal.columns() - heading.indexOf("GOAL"))));
      shell.println(row.stripTrailing());
    }
  }
}
