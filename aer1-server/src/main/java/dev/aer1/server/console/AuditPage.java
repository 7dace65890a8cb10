package dev.aer1.server.console;

import static dev.aer1.model.display.Wording.count;
import static dev.aer1.model.display.Wording.digits;
import static dev.aer1.server.console.PageText.fullTime;
import static java.util.stream.Collectors.joining;

import dev.aer1.server.console.BackgroundAudit.Failed;
import dev.aer1.server.console.BackgroundAudit.Finished;
import dev.aer1.server.console.BackgroundAudit.Result;
import dev.aer1.server.console.BackgroundAudit.Running;
import dev.aer1.server.html.RecordedHtml;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.audit.AuditFinding;
import dev.aer1.verify.audit.AuditReport;
import dev.aer1.verify.audit.LedgerSummary;
import dev.aer1.verify.audit.Removal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts an audit into words for a reader who has not met a ledger before. */
final class AuditPage {
  private static final int MOST_REMOVALS = 200;

  private final Visit visit;
  private final BackgroundAudit.State state;

  AuditPage(Visit visit) {
    this.visit = visit;
    this.state = visit.records().audit.state();
  }

  boolean hasNothingToTell() {
    return state instanceof Finished finished && finished.sawNothing();
  }

  /** Returns the verdict alone, which leads to the rest. */
  Model card() {
    String url = visit.links().audit();
    return verdict()
        .with("details", url)
        .with("polled", state instanceof Running ? url + "/verdict" : "");
  }

  Model page() throws IOException {
    List<Model> reports = new ArrayList<>();
    if (state instanceof Finished finished && !finished.sawNothing()) {
      for (Result result : finished.results()) {
        String title = finished.results().size() > 1 ? result.scope().title() : "";
        reports.add(report(result).with("scope", title));
      }
    }
    return verdict()
        .with("again", state instanceof Running ? "" : visit.links().audit())
        .with("reports", reports);
  }

  private Model verdict() {
    if (state instanceof Running running) {
      String total = count(running.total(), "job");
      return verdict("running", "checking…", "There is no verdict yet. You can read on meanwhile.")
          .with("running", true)
          .with("done", running.done())
          .with("total", Math.max(1, running.total()))
          .with(
              "progress",
              running.total() == 0
                  ? "Reading the ledger"
                  : digits(running.done()) + " of " + total);
    } else if (state instanceof Finished finished) {
      if (finished.sawNothing()) {
        return verdict("unchecked", "nothing to check", "There is no job and no ledger here.")
            .with("ran", fullTime(finished.began()));
      }
      List<AuditReport> reports = finished.results().stream().map(Result::report).toList();
      Verdict worst =
          reports.stream().map(AuditReport::verdict).reduce(Verdict::worst).orElse(Verdict.INTACT);
      String sentence =
          finished.results().stream()
              .map(
                  result ->
                      (reports.size() > 1 ? "<b>" + result.scope().title() + ".</b> " : "")
                          + meaning(result.report()))
              .collect(joining("<br>"));
      String tone = worst == Verdict.UNREADABLE ? "unchecked" : worst.word();
      return verdict(tone, headline(worst), sentence).with("ran", fullTime(finished.began()));
    }
    return verdict(
        "unchecked",
        "not finished",
        "This says nothing about the records. The cause: "
            + RecordedHtml.of(((Failed) state).cause()));
  }

  private static Model verdict(String tone, String headline, String sentence) {
    return new Model().with("verdict", tone).with("headline", headline).with("sentence", sentence);
  }

  private static String headline(Verdict verdict) {
    return verdict == Verdict.INTACT ? "intact, but not verified" : verdict.word();
  }

  private static String meaning(AuditReport report) {
    AuditReport.Counts counts = report.counts();
    String jobs = count(counts.jobs(), "job");
    String gist =
        switch (report.verdict()) {
          case VERIFIED ->
              "%s checked. Outside evidence confirms that none is missing or changed%s."
                  .formatted(
                      count(counts.jobs(), "job was", "jobs were"),
                      report.reaches().map(time -> " up to " + fullTime(time)).orElse(""));
          case INTACT ->
              "Nothing is broken in "
                  + jobs
                  + ", but something is not confirmed. "
                  + first(report.findings().stream());
          case FAILED, UNREADABLE ->
              "Do not rely on these records until this is explained. " + faults(report);
        };
    return gist + unchecked(counts) + removals(report);
  }

  /** The lists below a verdict have these jobs too, so it must not seem to cover them. */
  private static String unchecked(AuditReport.Counts counts) {
    return counts.published() == 0
        ? ""
        : " <b>Not checked: %s that others published to this server.</b>"
            .formatted(count(counts.published(), "job"));
  }

  private static String removals(AuditReport report) {
    AuditReport.Counts counts = report.counts();
    List<String> removed = new ArrayList<>();
    if (counts.erased() > 0) {
      removed.add("content was erased from " + count(counts.erased(), "job"));
    }
    if (counts.retired() > 0) {
      removed.add(count(counts.retired(), "job was", "jobs were") + " retired");
    }
    if (removed.isEmpty()) {
      return "";
    }
    String since =
        counts.removedSince() == 0 || report.reaches().isEmpty()
            ? ""
            : " For %s, that came after the outside evidence."
                .formatted(count(counts.removedSince(), "job"));
    return " " + PageText.capitalized(String.join(", and ", removed)) + "." + since;
  }

  /** Counts the jobs at fault, so that the first finding does not pass for the only one. */
  private static String faults(AuditReport report) {
    AuditReport.Counts counts = report.counts();
    List<String> jobs = new ArrayList<>();
    if (counts.faulty() > 0) {
      jobs.add(count(counts.faulty(), "job fails its checks", "jobs fail their checks"));
    }
    if (counts.missing() > 0) {
      jobs.add(count(counts.missing(), "job is", "jobs are") + " missing");
    }
    Stream<AuditFinding> findings = report.findings().stream();
    if (jobs.isEmpty()) {
      return first(findings);
    }
    String ofStore =
        first(findings.filter(each -> each.jobId().isEmpty() && each.verdict() == Verdict.FAILED));
    return (String.join(", and ", jobs) + ". " + ofStore).strip();
  }

  private static String first(Stream<AuditFinding> findings) {
    return findings
        .findFirst()
        .map(first -> first.jobId().map(id -> "job " + id + ": ").orElse("") + first.reason())
        .map(AuditPage::sentence)
        .orElse("");
  }

  private static String sentence(String reason) {
    return RecordedHtml.of(PageText.capitalized(reason) + (reason.endsWith(".") ? "" : "."));
  }

  private Model report(Result result) throws IOException {
    AuditReport report = result.report();
    List<Model> findings = new ArrayList<>();
    for (AuditFinding finding : report.findings()) {
      findings.add(finding(finding));
    }
    List<Removal> all = result.removals();
    List<Model> removals = new ArrayList<>();
    for (int i = all.size() - 1; i >= 0 && removals.size() < MOST_REMOVALS; i--) {
      removals.add(removal(all.get(i), report.reaches().isPresent()));
    }
    int earlier = all.size() - removals.size();
    return new Model()
        .with("word", headline(report.verdict()))
        .with("findings", findings)
        .with("unlisted", report.unlisted())
        .with("ledgers", report.ledgers().stream().map(AuditPage::ledger).toList())
        .with("removals", removals)
        .with("earlier", earlier == 0 ? "" : count(earlier, "earlier removal"))
        .with("facts", facts(report));
  }

  private Model finding(AuditFinding finding) throws IOException {
    String weight =
        switch (finding.verdict()) {
          case FAILED -> "Fault";
          case UNREADABLE -> "Cannot be read";
          case INTACT -> "Not confirmed";
          case VERIFIED -> "Remark";
        };
    return new Model()
        .with("weight", weight)
        .with("tone", finding.verdict() == Verdict.VERIFIED ? "" : finding.verdict().word())
        .with("job", job(finding.jobId()))
        .with(
            "reason",
            finding.jobId().isPresent()
                ? RecordedHtml.of(finding.reason())
                : sentence(finding.reason()));
  }

  private static Model ledger(LedgerSummary ledger) {
    Model model =
        new Model()
            .with("origin", RecordedHtml.of(ledger.origin()))
            .with("timestamp", ledger.timestamp().map(PageText::fullTime).orElse(""))
            .with(
                "extent",
                count(ledger.size(), "entry", "entries")
                    + ledger.time().map(last -> ", the last on " + fullTime(last)).orElse(""));
    if (ledger.evidence().isEmpty()) {
      return model
          .with("kind", "None")
          .with(
              "evidence",
              "Only a checkpoint that was kept elsewhere, or witnesses, can vouch for this ledger.");
    }
    LedgerSummary.Evidence evidence = ledger.evidence().get();
    String kind =
        switch (evidence.source()) {
          case CHECKPOINT -> "A checkpoint, kept elsewhere";
          case WITNESSES -> "Witnesses, asked in this audit";
          case COSIGNATURES -> "Witnesses' stored signatures";
        };
    String witnesses =
        evidence.witnesses().isEmpty()
            ? ""
            : " The witnesses: " + RecordedHtml.of(String.join(", ", evidence.witnesses())) + ".";
    return model
        .with("kind", kind)
        .with(
            "evidence",
            "It reaches %s, and covers %s.%s"
                .formatted(
                    fullTime(evidence.reaches()),
                    count(evidence.size(), "entry", "entries"),
                    witnesses));
  }

  private Model removal(Removal removal, boolean hasEvidence) throws IOException {
    String jobs = count(removal.jobs(), "whole job");
    String entries = count(removal.lines(), "entry", "entries");
    String what =
        removal.kind() == Removal.Kind.RETIRED
            ? "Retired: " + jobs + " of " + entries
            : "Erased: the content of "
                + entries
                + (removal.jobs() > 1 ? " in " + count(removal.jobs(), "job") : "");
    String which = removal.jobs() > 1 ? "The first" : removal.jobId().isPresent() ? "which" : "It";
    return new Model()
        .with("time", PageText.time(removal.time()))
        .with("what", what)
        .with("job", job(removal.jobs() > 1 ? Optional.empty() : removal.jobId()))
        .with("began", which + " began on " + fullTime(removal.jobStarted()))
        .with("afterEvidence", hasEvidence && removal.afterEvidence())
        .with("reason", removal.reason().map(RecordedHtml::of).orElse("The store has lost it."));
  }

  /** A job that is missing or retired has no page to lead to. */
  private Object job(Optional<String> id) throws IOException {
    if (id.isEmpty()) {
      return false;
    }
    List<Source> holders = visit.records().holdersOf(id.get());
    return new Model()
        .with("id", RecordedHtml.of(id.get()))
        .with("url", holders.size() == 1 ? visit.links().job(holders.get(0), id.get()) : "");
  }

  private static List<Model> facts(AuditReport report) {
    AuditReport.Counts counts = report.counts();
    List<Model> facts = new ArrayList<>(List.of(fact("Jobs checked", digits(counts.jobs()))));
    addCount(facts, "Still open", counts.open(), "");
    addCount(facts, "Faulty", counts.faulty(), "");
    addCount(facts, "Missing", counts.missing(), "");
    addCount(facts, "Adopted", counts.adopted(), ", which the ledger did not see being written");
    addCount(facts, "Not checked", counts.published(), " that others published to this server");
    if (!report.ledgers().isEmpty()) {
      String delay = PageText.roughly(report.longestDelay());
      facts.add(
          fact(
              "Longest delay",
              "Up to " + delay + " from a job's own time to its entry in the ledger"));
    }
    return facts;
  }

  private static void addCount(List<Model> facts, String name, long count, String remark) {
    if (count > 0) {
      facts.add(fact(name, count(count, "job") + remark));
    }
  }

  private static Model fact(String name, String value) {
    return new Model().with("name", name).with("value", value);
  }
}
