package dev.aer1.cli.view;

import dev.aer1.cli.shell.Shell;
import dev.aer1.cli.shell.Terminal;
import dev.aer1.cli.shell.Text;
import dev.aer1.model.display.Wording;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.audit.AuditFinding;
import dev.aer1.verify.audit.AuditReport;
import dev.aer1.verify.audit.LedgerSummary;
import dev.aer1.verify.audit.Period;
import dev.aer1.verify.audit.Removal;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Prints an audit for a reader who need not know what a hash is. */
public final class AuditView {
  private static final int MOST_FINDINGS = 20;
  private static final int MOST_SINGLE_REMOVALS = 20;
  private static final int LONGEST_TEXT = 400;

  private final Shell shell;
  private final ReportView view;

  public AuditView(Shell shell) {
    this.shell = shell;
    view = new ReportView(shell);
  }

  public void print(String store, AuditReport report) throws IOException {
    shell.println(view.label(report.verdict()) + " " + report.summary());
    view.field("meaning", meaning(report));
    printFindings(report);
    view.field("store", Text.safe(store));
    Period period = report.period();
    if (period.hasStart() || period.hasEnd()) {
      String from = period.hasStart() ? "from " + Wording.utc(period.since()) + " " : "";
      view.field(
          "period",
          (from + (period.hasEnd() ? "until " + Wording.utc(period.until()) : "")).strip());
    }
    view.field("jobs", jobs(report.counts()));
    for (LedgerSummary ledger : report.ledgers()) {
      view.field("ledger", describe(ledger));
    }
    printRemovals(report.removals());
    if (report.longestDelay().toMillis() > 0) {
      view.field(
          "delay",
          "a job took at most " + Text.duration(report.longestDelay()) + " to get into the ledger");
    }
  }

  private static String meaning(AuditReport report) {
    return switch (report.verdict()) {
      case VERIFIED ->
          "Up to that time no job is missing or changed"
              + (report.removals().isEmpty() ? "." : ", apart from the removals below.");
      case INTACT -> "Nothing is broken, but this does not prove that the records are complete.";
      case UNREADABLE -> "The audit could not read all that it needs.";
      case FAILED -> "The records cannot be relied on as they are.";
    };
  }

  /** Prints what sets the verdict, and the remarks. Lesser findings would only bury a fault. */
  private void printFindings(AuditReport report) throws IOException {
    List<AuditFinding> shown =
        Stream.concat(
                report.findings().stream()
                    .filter(
                        finding -> !report.isVerified() && finding.verdict() == report.verdict())
                    .limit(MOST_FINDINGS),
                report.findings().stream().filter(finding -> finding.verdict() == Verdict.VERIFIED))
            .toList();
    for (AuditFinding finding : shown) {
      boolean isFault = finding.verdict().compareTo(Verdict.INTACT) > 0;
      view.field(
          isFault ? "fault" : finding.verdict() == Verdict.INTACT ? "not shown" : "beware",
          shell
              .terminal()
              .paint(
                  isFault ? Terminal.Style.BAD : Terminal.Style.DOUBTFUL,
                  Text.safe(finding.toString())));
    }
    long more = report.findings().size() + report.unlisted() - shown.size();
    if (more > 0) {
      view.field("more", Wording.count(more, "further finding") + ": see --json");
    }
    for (String step :
        shown.stream().flatMap(finding -> advice(finding, report).stream()).distinct().toList()) {
      view.field("to do", step);
    }
  }

  /** Names the step that clears a finding, where an honest store often has it. */
  private static Optional<String> advice(AuditFinding finding, AuditReport report) {
    return Optional.ofNullable(
        switch (finding.check()) {
          case "no_key" -> "Add --trust NAME.pub.";
          case "no_evidence" -> "Add --checkpoint FILE or --policy FILE.";
          case "unknown_key", "ledger_signature" ->
              "If the store has several issuers, or one has changed its key, add --trust for each.";
          case "no_ledger", "not_entered" ->
              "Have each issuer run 'aer1 checkpoint'; a server needs --token for logged jobs.";
          case "ledger_missing" ->
              report.ledgers().isEmpty()
                  ? "Check that this is the store, with its hidden folders. For an archive, use --archive."
                  : null;
          default -> null;
        });
  }

  private static String jobs(AuditReport.Counts counts) {
    return number(counts.jobs(), " checked")
        + (counts.open() == 0 ? "" : ", " + number(counts.open(), " of them still open"))
        + (counts.archived() == 0 ? "" : "; " + number(counts.archived(), " more in the archive"))
        + (counts.published() == 0
            ? ""
            : "; " + number(counts.published(), " published here by others, and not checked"));
  }

  private static String describe(LedgerSummary ledger) {
    return Text.safe(ledger.origin().isEmpty() ? "(unreadable)" : ledger.origin())
        + (ledger.issuer().isEmpty()
            ? ""
            : " of \"" + Text.fit(ledger.issuer(), LONGEST_TEXT) + '"')
        + (ledger.area().isEmpty() ? "" : " in " + Text.safe(ledger.area()))
        + ", "
        + (ledger.sound() ? Wording.count(ledger.size(), "entry", "entries") : "not usable")
        + ledger
            .evidence()
            .map(evidence -> "; " + number(evidence.size(), " confirmed by ") + source(evidence))
            .orElse("")
        + ledger.timestamp().map(seen -> "; timestamped " + Wording.utc(seen)).orElse("");
  }

  private static String source(LedgerSummary.Evidence evidence) {
    String names = Text.safe(String.join(", ", evidence.witnesses()));
    return switch (evidence.source()) {
      case CHECKPOINT -> "your checkpoint";
      case WITNESSES -> "witnesses (" + names + ")";
      case COSIGNATURES -> "stored cosignatures (" + names + ")";
    };
  }

  /** If they are many, those that follow one another with the same reason share a line. */
  private void printRemovals(List<Removal> removals) throws IOException {
    long jobs = 0;
    for (int i = 0; i < removals.size(); i++) {
      Removal removal = removals.get(i);
      jobs += removal.jobs();
      if (removals.size() <= MOST_SINGLE_REMOVALS
          || i + 1 == removals.size()
          || !isAlike(removal, removals.get(i + 1))) {
        String why =
            removal
                .reason()
                .map(text -> '"' + Text.fit(text, LONGEST_TEXT) + '"')
                .orElse("the reason is lost");
        view.field(
            removal.kind().word(),
            Wording.utc(removal.time()) + ", " + what(removal, jobs) + ": " + why);
        jobs = 0;
      }
    }
  }

  private static boolean isAlike(Removal one, Removal next) {
    return one.kind() == next.kind()
        && one.reason().equals(next.reason())
        && Duration.between(one.time(), next.time()).toMinutes() == 0;
  }

  private static String what(Removal removal, long jobs) {
    String whose =
        jobs > 1
            ? number(jobs, " jobs")
            : removal
                .jobId()
                .map(id -> "job " + Text.fit(id, LONGEST_TEXT))
                .orElse("a job from " + Wording.utc(removal.jobStarted()));
    return removal.kind() == Removal.Kind.RETIRED
        ? whose
        : (jobs > 1 ? "content" : Wording.count(removal.lines(), "line")) + " of " + whose;
  }

  private static String number(long count, String rest) {
    return Wording.digits(count) + rest;
  }
}
