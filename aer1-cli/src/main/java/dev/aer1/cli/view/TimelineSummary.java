package dev.aer1.cli.view;

import dev.aer1.cli.shell.Shell;
import dev.aer1.cli.shell.Terminal.Style;
import dev.aer1.model.Outcome;
import dev.aer1.model.Provenance;
import dev.aer1.model.display.Wording;
import dev.aer1.verify.read.Call;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Counts a timeline's calls, and explains the badges that it had. */
final class TimelineSummary {
  private final Map<Outcome, Long> outcomes = new TreeMap<>();
  private final Map<Class<?>, Provenance> lanes = new LinkedHashMap<>();
  private long calls;

  void add(Call call) {
    lanes.putIfAbsent(call.provenance().getClass(), call.provenance());
    if (!call.isLate()) {
      calls++;
      call.outcome().ifPresent(outcome -> outcomes.merge(outcome, 1L, Long::sum));
    }
  }

  void print(Shell shell) throws IOException {
    StringJoiner counts = new StringJoiner(", ", ": ", "").setEmptyValue("");
    outcomes.forEach(
        (outcome, count) -> counts.add(Wording.count(count, outcome.word(), outcome.word())));
    shell.println("");
    shell.println(Wording.count(calls, "call") + counts);
    for (Provenance lane : lanes.values()) {
      shell.println(shell.terminal().paint(Style.DIM, "  " + Badges.meaning(lane)));
    }
    shell.println("");
  }
}
