package dev.aer1.cli.view;

import dev.aer1.canonical.JsonForm;
import dev.aer1.cli.shell.Shell;
import dev.aer1.cli.shell.Terminal;
import dev.aer1.cli.shell.Terminal.Style;
import dev.aer1.cli.shell.Text;
import dev.aer1.journal.ledger.ErasedLines;
import dev.aer1.model.Members;
import dev.aer1.model.Outcome;
import dev.aer1.model.display.CallSummary;
import dev.aer1.model.display.Wording;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.Finding;
import dev.aer1.verify.Report;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.read.Call;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Prints a job's calls down a rail. The mark and the badge stand left of all recorded text, and no
 * such text begins a line, so none can pass for them.
 */
public final class TimelineView {
  private static final int TIME_COLUMNS = "hh:mm:ss".length();
  private static final int BADGE_COLUMNS = "OBSERVED VIA GATEWAY".length();
  private static final int LABEL_COLUMNS = "error ".length();
  private static final int SUMMARY_LINES = 3;
  private static final int REMEMBERED_CALLS = 10_000;

  private final Shell shell;
  private final Terminal terminal;
  private final Report report;
  private final List<ErasedLines> erasures;
  private final boolean full;
  private final int seqColumns;
  private final int bodyColumns;
  private final TimelineSummary summary = new TimelineSummary();
  private final Map<String, Long> recentCalls = new LinkedHashMap<>();
  private @Nullable Finding fault;
  private String day = "";
  private boolean contentLeftOut;

  public TimelineView(Shell shell, Report report, List<ErasedLines> erasures, boolean full) {
    this.shell = shell;
    this.report = report;
    this.erasures = erasures;
    this.full = full;
    terminal = shell.terminal();
    seqColumns =
        Math.max(3, Long.toString(report.job().map(Report.Job::entries).orElse(0L)).length());
    bodyColumns = Math.max(40, terminal.columns() - seqColumns - TIME_COLUMNS - 7);
    fault =
        report.reasons().stream()
            .filter(finding -> finding.verdict() != Verdict.INTACT && finding.seq() > 0)
            .min(Comparator.comparingLong(Finding::seq))
            .orElse(null);
  }

  public void print(Iterator<Call> calls) throws IOException {
    while (calls.hasNext()) {
      Call call = calls.next();
      String time = Wording.dateAndTime(call.startedAt());
      int split = time.length() - TIME_COLUMNS;
      printDay(time.substring(0, split));
      if (fault != null && reaches(call, fault.seq())) {
        printFault(fault);
      }
      String seq = call.seq().isPresent() ? Long.toString(call.seq().getAsLong()) : "";
      String margin =
          terminal.paint(Style.DIM, Text.padLeft(seq, seqColumns) + "  " + time.substring(split));
      if (call.isJournalEntry()) {
        printEvent(margin, call);
      } else {
        printCall(margin, call);
      }
      ErasedLines erasure = erasureOf(call);
      if (erasure != null) {
        detail("note", "erased " + Wording.utc(erasure.time()));
        detail("why", erasure.reason().orElse("the reason is no longer in the store"));
      }
    }
    if (fault != null) {
      printFault(fault);
    } else if (report.job().filter(job -> !job.closed()).isPresent()
        && !ReportView.isOneLine(report)) {
      row(
          blankMargin(),
          terminal.paint(Style.DOUBTFUL, "┊"),
          terminal.paint(Style.DOUBTFUL, "no closing line"));
    }
    summary.print(shell);
    if (contentLeftOut) {
      shell.println(
          terminal.paint(
              Style.DIM,
              "Some calls have commitments in place of their content. To keep it from now on,"));
      shell.println(
          terminal.paint(
              Style.DIM,
              "add --keep all to 'aer1 hook', 'log' or 'gateway', or use Tool.keep in Java."));
      shell.println("");
    }
  }

  private @Nullable ErasedLines erasureOf(Call call) {
    long seq = call.isWithheld() ? call.seq().orElse(0) : 0;
    return erasures.stream().filter(erasure -> erasure.covers(seq)).findFirst().orElse(null);
  }

  private void printDay(String date) throws IOException {
    if (!date.equals(day)) {
      day = date;
      shell.println(terminal.paint(Style.DIM, date + "UTC"));
    }
  }

  private static boolean reaches(Call call, long seq) {
    return call.seq().orElse(0) >= seq
        || call.receipt().link().filter(link -> link.seq() == seq).isPresent();
  }

  private void printFault(Finding finding) throws IOException {
    fault = null;
    String label = terminal.label(Style.RED_LABEL, "BROKEN AT ENTRY " + finding.seq());
    row(
        blankMargin(),
        terminal.paint(Style.BAD, "▼"),
        label + " " + terminal.paint(Style.BAD, Text.safe(finding.reason())));
  }

  private void printEvent(String margin, Call event) throws IOException {
    String text = Text.fit(CallDescriptions.event(event), full ? Integer.MAX_VALUE : bodyColumns);
    switch (event.tool().name()) {
      case Members.JOURNAL_OPEN -> row(margin, "┌", terminal.paint(Style.BOLD, text));
      case Members.JOURNAL_CLOSE -> row(margin, "└", text);
      case Members.JOURNAL_LOSS ->
          row(
              margin,
              terminal.paint(Style.BAD, "!"),
              terminal.paint(Style.BAD, Text.safe(CallDescriptions.event(event))));
      default ->
          row(margin, terminal.paint(Style.DOUBTFUL, "!"), terminal.paint(Style.DOUBTFUL, text));
    }
    for (String line : CallDescriptions.caveat(event)) {
      row(blankMargin(), " ", terminal.paint(Style.DIM, line));
    }
    JsonObject labels = event.payload().object(Members.INPUTS).object(Members.LABELS);
    if (labels.size() > 0) {
      value("label", labels);
    }
    Optional<String> continued = event.payload().object(Members.CONTINUES).string(Members.JOB_ID);
    if (continued.isPresent()) {
      detail("after", "job " + continued.get());
    }
  }

  private void printCall(String margin, Call call) throws IOException {
    summary.add(call);
    contentLeftOut |= CallDescriptions.lacksInputsByDefault(call);
    printHeadline(margin, call);
    List<String> notes = CallDescriptions.notes(call, recentCalls);
    remember(call);
    String label = "call";
    for (String line : call.approval().map(CallDescriptions::approval).orElse(List.of())) {
      detail(label, line);
      label = "";
    }
    summedUp("in", CallDescriptions.shown(call.inputs()), CallSummary::inputs);
    value("out", CallDescriptions.shown(call.outputs()));
    summedUp(
        "error", CallDescriptions.shown(call.error()), error -> CallSummary.failure(error, null));
    JsonObject attributes = full ? call.attributes() : CallDescriptions.otherAttributes(call);
    value("attr", attributes.size() == 0 ? null : attributes);
    for (String note : notes) {
      detail("note", note);
    }
    if (full) {
      detail("id", call.receipt().id());
    }
  }

  private void printHeadline(String margin, Call call) throws IOException {
    Style style = call.outcome().map(TimelineView::style).orElse(Style.DIM);
    String badge = Text.fit(call.provenance().badge(), bodyColumns);
    String ending = erasureOf(call) == null ? CallDescriptions.ending(call) : "payload erased";
    int room = bodyColumns - Math.max(BADGE_COLUMNS, Text.width(badge)) - ending.length() - 5;
    row(
        margin,
        terminal.paint(style, call.outcome().map(TimelineView::mark).orElse("·")),
        terminal.label(Badges.style(call.provenance()), badge)
            + " ".repeat(Math.max(0, BADGE_COLUMNS - Text.width(badge)) + 1)
            + terminal.paint(
                Style.BOLD,
                Text.fit(call.tool().name(), full ? Integer.MAX_VALUE : Math.max(12, room)))
            + "  "
            + terminal.paint(style, ending));
  }

  private void remember(Call call) {
    recentCalls.putIfAbsent(call.id(), call.seq().orElse(0));
    if (recentCalls.size() > REMEMBERED_CALLS) {
      recentCalls.remove(recentCalls.keySet().iterator().next());
    }
  }

  private void value(String label, @Nullable Json value) throws IOException {
    if (value == null) {
      return;
    }
    String first = label;
    for (String line :
        (full ? JsonForm.pretty(value) : JsonForm.LOSSLESS.text(value)).split("\n", -1)) {
      detail(first, line);
      first = "";
    }
  }

  /** JSON that is cut off shows only the names that come first in the alphabet. */
  private void summedUp(String label, @Nullable Json value, Function<Json, String> summary)
      throws IOException {
    if (full || !(value instanceof JsonObject) || fits(JsonForm.LOSSLESS.text(value))) {
      value(label, value);
      return;
    }
    List<String> lines = new ArrayList<>();
    for (String part : summary.apply(value).split(CallSummary.SEPARATOR, -1)) {
      int last = lines.size() - 1;
      String longer = last < 0 ? part : lines.get(last) + CallSummary.SEPARATOR + part;
      if (last >= 0 && (lines.size() == SUMMARY_LINES || fits(longer))) {
        lines.set(last, longer);
      } else {
        lines.add(part);
      }
    }
    for (int i = 0; i < lines.size(); i++) {
      detail(i == 0 ? label : "", lines.get(i));
    }
  }

  private boolean fits(String text) {
    int columns = bodyColumns - LABEL_COLUMNS;
    return text.length() <= 2 * columns && Text.width(Text.safe(text)) <= columns;
  }

  private void detail(String label, String text) throws IOException {
    String fitted = Text.fit(text, full ? Integer.MAX_VALUE : bodyColumns - LABEL_COLUMNS);
    String body = terminal.paint(Style.DIM, Text.padRight(label, LABEL_COLUMNS)) + fitted;
    row(blankMargin(), terminal.paint(Style.DIM, "│"), body);
  }

  private void row(String margin, String rail, String body) throws IOException {
    shell.println(margin + "  " + rail + " " + body);
  }

  private String blankMargin() {
    return " ".repeat(seqColumns + 2 + TIME_COLUMNS);
  }

  private static Style style(Outcome outcome) {
    return switch (outcome) {
      case SUCCEEDED -> Style.GOOD;
      case FAILED -> Style.BAD;
      case CANCELLED, REFUSED, UNKNOWN -> Style.DOUBTFUL;
    };
  }

  private static String mark(Outcome outcome) {
    return switch (outcome) {
      case SUCCEEDED -> "✓";
      case FAILED -> "✗";
      case CANCELLED, REFUSED -> "⊘";
      case UNKNOWN -> "?";
    };
  }
}
