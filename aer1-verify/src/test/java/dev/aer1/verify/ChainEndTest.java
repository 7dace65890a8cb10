package dev.aer1.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.chain.ChainEnd;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChainEndTest {
  private final List<JsonObject> lines = Fixtures.job(3);

  @Test
  void stepsFromBeforeLineOneToTheRootHashThatTheVerifierReports() {
    ChainEnd end = ChainEnd.before("job-1");
    for (JsonObject json : lines) {
      Receipt line = Receipt.of(json);
      assertThat(line.link()).contains(end.next(end.due() == 3));
      ChainEnd.Step step = end.step(line);
      assertThat(step).isEqualTo(new ChainEnd.Step(ChainEnd.at(line), null));
      end = step.end();
    }

    assertThat(Fixtures.verify(Fixtures.TRUSTING, lines).job())
        .contains(new Report.Job("job-1", 3, true, end.digest()));
  }

  @Test
  void aLineThatDoesNotFollowGivesAFindingAndLeavesTheEnd() {
    ChainEnd first = ChainEnd.at(line(1));
    String other = "f".repeat(64);

    assertRefused(first, 1, "seq");
    assertRefused(first, 3, "seq");
    assertRefused(ChainEnd.before("job-2"), 1, "job_id");
    assertRefused(new ChainEnd("job-1", 1, other, first.seal(), false), 2, "prev_digest");
    assertRefused(new ChainEnd("job-1", 1, first.digest(), other, false), 2, "prev_seal");
    assertRefused(new ChainEnd("job-1", 1, first.digest(), first.seal(), true), 2, "after_close");
  }

  @Test
  void aReceiptInNoJobIsNoEnd() {
    Receipt loose = Receipt.of(new Fixtures().loose());

    assertThatThrownBy(() -> ChainEnd.at(loose)).hasMessage("the receipt is in no job");
  }

  private void assertRefused(ChainEnd end, int seq, String code) {
    ChainEnd.Step step = end.step(line(seq));
    assertThat(step.end()).isEqualTo(end);
    assertThat(step.finding().check()).isEqualTo(code);
    assertThat(step.finding().verdict()).isEqualTo(Verdict.FAILED);
  }

  private Receipt line(int seq) {
    return Receipt.of(lines.get(seq - 1));
  }
}
