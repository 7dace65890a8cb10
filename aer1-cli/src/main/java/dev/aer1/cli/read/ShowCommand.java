package dev.aer1.cli.read;

import dev.aer1.cli.options.AnchorOptions;
import dev.aer1.cli.options.JournalInput;
import dev.aer1.cli.shell.Action;
import dev.aer1.cli.shell.Shell;
import dev.aer1.cli.view.ReportView;
import dev.aer1.cli.view.TimelineView;
import dev.aer1.journal.ledger.ErasedLines;
import dev.aer1.model.Anchor;
import dev.aer1.model.FormatException;
import dev.aer1.verify.Report;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.read.Call;
import dev.aer1.verify.read.CheckedJournal;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "show",
    header = "Print a job's timeline and its verdict.",
    description = "Exits as 'verify' does: 0 verified, 3 intact, 2 unreadable, 1 failed.")
public final class ShowCommand implements Action {
  private static final Set<Report.Kind> SHOWN =
      Set.of(Report.Kind.JOURNAL, Report.Kind.RECEIPT, Report.Kind.RECEIPTS);

  @Mixin JournalInput input = new JournalInput();
  @Mixin AnchorOptions anchors = new AnchorOptions();

  @Option(names = "--integrity-only", description = "Exit with 0 for intact too.")
  boolean integrityOnly;

  @Option(
      names = "--full",
      description = "Print whole values and receipt ids, not one line of each value.")
  boolean full;

  @Override
  public int run(Shell shell) throws IOException {
    List<Anchor> kept = input.keptAnchors(shell);
    UnaryOperator<Verifier> named = anchors.read();
    CheckedJournal journal =
        input.verify(shell, verifier -> named.apply(verifier.withAnchors(kept)));
    Report report = journal.report();
    if (SHOWN.contains(report.kind())) {
      List<ErasedLines> erasures =
          report.job().map(job -> input.erasures(shell, job.id())).orElse(List.of());
      try (Stream<Call> calls = journal.calls()) {
        new TimelineView(shell, report, erasures, full).print(calls.iterator());
      } catch (FormatException e) {
        shell.note(input.name(shell) + " cannot be shown as a timeline: " + e.getMessage());
      }
    } else if (report.kind() != Report.Kind.UNKNOWN) {
      shell.note("only journals and receipts are shown call by call; this is the verdict alone");
    }
    new ReportView(shell).print(input.name(shell), report);
    return VerifyCommand.exitCode(report.verdict(), integrityOnly);
  }
}
