package dev.aer1.cli.view;

import dev.aer1.cli.shell.Shell;
import dev.aer1.cli.shell.Terminal;
import dev.aer1.cli.shell.Terminal.Style;
import dev.aer1.cli.shell.Text;
import dev.aer1.model.Outcome;
import dev.aer1.model.display.CallSummary;
import dev.aer1.model.display.Wording;
import dev.aer1.search.FoundCall;
import java.io.Flushable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Prints found calls as a table. Rows are held back a few at a time, to line up their columns. */
public final class CallTable implements Flushable {
  private static final int HELD_ROWS = 200;
  private static final int WIDEST_TOOL = 32;
  private static final int LONGEST_SUMMARY = 2000;
  private static final int OUTCOME = 4;
  private static final List<String> HEADING =
      List.of("TIME (UTC)", "JOB", "ENTRY", "TOOL", "OUTCOME", "INPUTS");

  private final Shell shell;
  private final List<List<String>> rows = new ArrayList<>();
  private final int[] widths = new int[HEADING.size() - 1];
  private boolean headed;

  public CallTable(Shell shell) {
    this.shell = shell;
  }

  public void add(FoundCall call) throws IOException {
    String inputs =
        call.value("/inputs")
            .map(CallSummary::inputs)
            .orElse(call.isContentKept() ? "" : "(not kept)");
    String decision =
        call.call().approval().map(one -> one.approved() ? " (approved)" : " (denied)").orElse("");
    rows.add(
        List.of(
            Wording.dateAndTime(call.time()),
            Text.safe(call.jobId()),
            Long.toString(call.seq()),
            Text.fit(call.receipts().get(0).tool().name(), WIDEST_TOOL),
            call.outcome().map(Outcome::word).orElse("-") + decision,
            Text.fit(inputs, LONGEST_SUMMARY)));
    if (rows.size() == HELD_ROWS) {
      flush();
    }
  }

  @Override
  public void flush() throws IOException {
    for (int i = 0; i < widths.length; i++) {
      widths[i] = Math.max(widths[i], HEADING.get(i).length());
      for (List<String> row : rows) {
        widths[i] = Math.max(widths[i], Text.width(row.get(i)));
      }
    }
    if (!headed && !rows.isEmpty()) {
      shell.println(shell.terminal().paint(Style.DIM, line(HEADING)));
      headed = true;
    }
    for (List<String> row : rows) {
      shell.println(line(row));
    }
    rows.clear();
  }

  private String line(List<String> cells) {
    Terminal terminal = shell.terminal();
    StringBuilder line = new StringBuilder();
    int room = terminal.columns();
    for (int i = 0; i < widths.length; i++) {
      String cell = Text.padRight(cells.get(i), widths[i] + 2);
      line.append(
          i == OUTCOME
              ? Outcome.of(cells.get(i).split(" ", 2)[0])
                  .map(outcome -> terminal.paint(style(outcome), cell))
                  .orElse(cell)
              : cell);
      room -= widths[i] + 2;
    }
    return line.append(Text.fit(cells.get(widths.length), Math.max(40, room)))
        .toString()
        .stripTrailing();
  }

  private static Style style(Outcome outcome) {
    return outcome == Outcome.SUCCEEDED
        ? Style.GOOD
        : outcome == Outcome.FAILED ? Style.BAD : Style.DOUBTFUL;
  }
}
