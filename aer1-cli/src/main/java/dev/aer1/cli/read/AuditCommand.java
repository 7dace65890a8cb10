package dev.aer1.cli.read;

import dev.aer1.cli.options.AuditOptions;
import dev.aer1.cli.options.StoreOptions;
import dev.aer1.cli.options.TimeOption;
import dev.aer1.cli.shell.Action;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Progress;
import dev.aer1.cli.shell.Shell;
import dev.aer1.cli.view.AuditView;
import dev.aer1.journal.audit.Audit;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.verify.audit.AuditReport;
import dev.aer1.verify.audit.Period;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "audit",
    header = "Check that a whole store has every job that its ledger records.",
    description = {
      "It only reads. The verdict is verified only with --trust, and with --checkpoint or --policy.",
      "Exits with 0 verified, 3 intact, 2 unreadable, 1 failed."
    })
public final class AuditCommand implements Action {
  @Mixin StoreOptions store = new StoreOptions();
  @Mixin AuditOptions given = new AuditOptions();

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description =
          "Only jobs at work from then on: a UTC date, or a time such as 2027-01-04T09:30:00Z.")
  @Nullable String since;

  @Option(names = "--until", paramLabel = "TIME", description = "Only jobs at work before then.")
  @Nullable String until;

  @Option(
      names = "--archive",
      paramLabel = "DIR",
      description = "Also check the jobs that 'aer1 retire' copied to this folder.")
  @Nullable Path archive;

  @Option(names = "--json", description = "Print the whole report as one JSON object.")
  boolean json;

  @Override
  public int run(Shell shell) throws IOException {
    Period period =
        new Period(
            since == null ? Instant.MIN : TimeOption.parse("--since", since),
            until == null ? Instant.MAX : TimeOption.parse("--until", until));
    Audit audit = given.audit(shell).during(period);
    if (archive != null && !Files.isDirectory(archive)) {
      throw new Failure("the archive " + archive + " is no folder");
    } else if (archive != null) {
      audit = audit.withArchive(JournalStore.files(archive));
    }
    AuditReport report;
    try (Progress bar = new Progress(shell, 0)) {
      report = audit.withProgress(bar::show).run(store.open(shell));
    }
    if (json) {
      shell.println(report.toJson());
    } else {
      new AuditView(shell).print(store.place(shell), report);
    }
    return report.verdict().exitCode();
  }
}
