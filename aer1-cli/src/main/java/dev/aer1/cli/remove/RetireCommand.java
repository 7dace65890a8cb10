package dev.aer1.cli.remove;

import static java.util.Objects.requireNonNull;

import dev.aer1.cli.options.TimeOption;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import dev.aer1.cli.shell.Text;
import dev.aer1.journal.Journal;
import dev.aer1.journal.RemovedJob;
import dev.aer1.journal.Retirement;
import dev.aer1.journal.store.JobQuery;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.display.Wording;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "retire",
    header = "Delete closed jobs, and say so in the ledger.",
    description = {
      "Their ids are never used again. A job that fails its checks is left as it is. After a crash,"
          + " run it again. With a server, it also deletes there."
    })
public final class RetireCommand extends RemovalCommand {
  private static final int MOST_OPEN_NAMED = 10;

  @Option(
      names = "--before",
      paramLabel = "TIME",
      description =
          "In place of --job: all jobs closed before a UTC date, or a time such as 2027-01-04T09:30:00Z.")
  @Nullable String before;

  @Option(
      names = "--archive",
      paramLabel = "DIR",
      description = "Copy each job there first. 'aer1 audit --archive' holds it to the ledger.")
  @Nullable String archive;

  private @Nullable Retirement retirement;
  private @Nullable Instant cutOff;

  @Override
  void prepare(Shell shell) {
    retirement = Retirement.because(reason).onJob(removed -> tell(shell, removed));
    if (job != null && before == null) {
      retirement.job(job);
    } else if (before != null && job == null) {
      cutOff = TimeOption.parse("--before", before);
      retirement.before(cutOff);
    } else {
      throw new Failure("give either --job ID or --before TIME");
    }
    if (archive != null) {
      if (archive.isEmpty() || archive.contains("://")) {
        throw new Failure("--archive takes a folder");
      }
      retirement.archiveTo(Path.of(archive));
    }
  }

  @Override
  void remove(Journal journal) throws IOException {
    if (yes) {
      requireNonNull(retirement).run(journal);
    } else {
      requireNonNull(retirement).preview(journal);
    }
  }

  @Override
  String verb() {
    return "retire";
  }

  @Override
  String describe(RemovedJob removed) {
    return "job " + removed.id() + ", of " + Wording.count(removed.count(), "entry", "entries");
  }

  @Override
  String total() {
    return Wording.count(jobs, "job")
        + (archive == null ? ", with no archive" : ", to " + Text.safe(archive));
  }

  @Override
  void noteWhatStays(Shell shell, JournalStore store) throws IOException {
    if (cutOff != null) {
      JobQuery open = JobQuery.ALL.open().active(Instant.MIN, cutOff).limit(MOST_OPEN_NAMED);
      store
          .catalog()
          .jobs(open)
          .jobs()
          .forEach(
              old ->
                  shell.note(
                      "job "
                          + old.id()
                          + " stays, as it is open. 'aer1 list --open' shows all such jobs."));
    }
  }
}
