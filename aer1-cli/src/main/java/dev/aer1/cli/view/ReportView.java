package dev.aer1.cli.view;

import dev.aer1.cli.shell.Shell;
import dev.aer1.cli.shell.Terminal;
import dev.aer1.cli.shell.Terminal.Style;
import dev.aer1.cli.shell.Text;
import dev.aer1.model.display.Wording;
import dev.aer1.verify.AnchorFinding;
import dev.aer1.verify.CheckOutcome;
import dev.aer1.verify.Finding;
import dev.aer1.verify.Report;
import dev.aer1.verify.Verdict;
import java.io.IOException;
import java.util.Set;
import java.util.SortedMap;
import java.util.StringJoiner;

/** Prints a verdict for people: what was checked, who signed it, and what is wrong or not shown. */
public final class ReportView {
  private static final int LONGEST_NAME = 200;

  /** The checks whose passing the verdict already tells. */
  private static final Set<String> IMPLIED = Set.of("receipt", "signature", "chain", "closed");

  /** The checks that leave the verdict alone, and say what it does not cover. */
  private static final Set<String> CAUTIONS =
      Set.of("anchor_reach", "enclosed_proof", "held_from_start");

  private final Shell shell;
  private final Terminal terminal;

  public ReportView(Shell shell) {
    this.shell = shell;
    terminal = shell.terminal();
  }

  public void print(String input, Report report) throws IOException {
    print(input, InputVerdict.of(report));
  }

  public void print(String input, InputVerdict judged) throws IOException {
    Report report = judged.content();
    shell.println(label(judged.verdict()) + " " + Text.safe(input));
    for (Finding finding : judged.reasons()) {
      boolean gap = finding.verdict() == Verdict.INTACT;
      field(
          gap ? "not shown" : "fault",
          terminal.paint(gap ? Style.DOUBTFUL : Style.BAD, Text.safe(finding + advice(finding))));
    }
    if (report.job().isPresent() && isOneLine(report)) {
      field("job", "one entry of " + Text.fit(report.job().get().id(), LONGEST_NAME));
    } else if (report.job().isPresent()) {
      Report.Job job = report.job().get();
      String entries = Wording.count(job.entries(), "entry", "entries");
      field(
          "job",
          Text.fit(job.id(), LONGEST_NAME)
              + ", "
              + entries
              + (job.closed() ? ", closed" : ", not closed"));
      // A changed job may still claim its old root hash, and a reader who compared it would be
      // fooled.
      if (holds(judged.verdict())) {
        field("root hash", job.rootHash());
      }
    } else if (report.kind() != Report.Kind.UNKNOWN) {
      field("kind", report.kind().word().replace('_', ' '));
    }
    for (Report.Signatory signer : report.signers()) {
      printSigner(signer, judged.verdict());
    }
    for (AnchorFinding anchor : report.anchors()) {
      printAnchor(anchor);
    }
    for (Finding finding : judged.checks()) {
      if (finding.outcome() == CheckOutcome.VERIFIED && !IMPLIED.contains(finding.check())) {
        field("holds", Text.safe(finding.reason()));
      } else if (CAUTIONS.contains(finding.check())) {
        field("beware", terminal.paint(Style.DOUBTFUL, finding.reason()));
      }
    }
  }

  /** One line does not tell whether its job is closed, nor the job's root hash. */
  static boolean isOneLine(Report report) {
    return report.checks().stream().anyMatch(finding -> finding.check().equals("one_line"));
  }

  /** Prints how many inputs got each verdict. */
  public void printTotal(SortedMap<Verdict, Long> counts) throws IOException {
    StringJoiner parts = new StringJoiner(", ");
    counts.forEach(
        (verdict, count) -> parts.add(Wording.count(count, verdict.word(), verdict.word())));
    long total = counts.values().stream().mapToLong(count -> count).sum();
    shell.println(terminal.paint(Style.BOLD, Wording.count(total, "input") + ": " + parts));
  }

  String label(Verdict verdict) {
    Style style =
        switch (verdict) {
          case VERIFIED -> Style.GREEN_LABEL;
          case INTACT -> Style.YELLOW_LABEL;
          case UNREADABLE, FAILED -> Style.RED_LABEL;
        };
    return terminal.label(style, verdict.word());
  }

  /** Says "signed by" only where a trusted signature was found to hold. */
  private void printSigner(Report.Signatory signer, Verdict verdict) throws IOException {
    boolean shown = signer.trusted() && holds(verdict);
    String key = "key " + Text.fit(signer.keyId(), LONGEST_NAME);
    String issuer = signer.issuer();
    if (issuer != null) {
      key +=
          " as "
              + Text.fit(issuer, LONGEST_NAME)
              + (signer.selfDeclared() ? " (self-declared name)" : "");
    }
    field(shown ? "signed by" : "claims", key);
  }

  private static boolean holds(Verdict verdict) {
    return verdict == Verdict.VERIFIED || verdict == Verdict.INTACT;
  }

  private void printAnchor(AnchorFinding anchor) throws IOException {
    Style style =
        switch (anchor.outcome()) {
          case VERIFIED -> Style.GOOD;
          case FAILED -> Style.BAD;
          case ABSENT, NOT_CHECKED, UNRESOLVABLE -> Style.DOUBTFUL;
        };
    field("anchor", terminal.paint(style, Text.safe(anchor.toString())));
  }

  private static String advice(Finding finding) {
    if (finding.check().equals("signature") && finding.outcome() == CheckOutcome.NOT_CHECKED) {
      return ". Add --trust NAME.pub";
    }
    return finding.check().equals("one_line") ? ". 'aer1 verify --receipt' judges it alone" : "";
  }

  void field(String name, String value) throws IOException {
    shell.println("  " + terminal.paint(Style.DIM, Text.padRight(name, 10)) + " " + value);
  }
}
