package dev.aer1.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.json.JsonString;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.read.Call;
import dev.aer1.verify.read.Calls;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class LoggedStartTest {
  private static final Tool SHELL = Tool.of("shell").keep(Keep.ALL);

  private final Fixture fixture = new Fixture(JournalStore.memory());

  private static LoggedCall start(String command) {
    return LoggedCall.start(SHELL, command, "0");
  }

  private static LoggedCall result(String command) {
    return LoggedCall.of(SHELL, command, Ending.succeeded("done")).completes("0");
  }

  /** Logs the reports, and tells each call's inputs, outcome and count of lines. */
  private List<String> callsOf(LoggedCall... reports) throws IOException {
    try (Journal journal = fixture.journal();
        Job job = journal.job("job")) {
      List.of(reports).forEach(job::log);
    }
    assertThat(fixture.verdict("job")).isEqualTo(Verdict.VERIFIED);
    return Calls.of(fixture.receipts("job").stream())
        .filter(call -> !call.isJournalEntry())
        .map(LoggedStartTest::tell)
        .toList();
  }

  private static String tell(Call call) {
    String command = ((JsonString) call.inputs().orElseThrow()).value();
    return command + " " + call.outcome().orElseThrow().word() + " " + call.receipts().size();
  }

  @Test
  void aResultCompletesOneStartAndTheOtherStaysUnknown() throws IOException {
    assertThat(callsOf(start("ls"), start("ls"), result("ls")))
        .containsExactly("ls unknown 1", "ls succeeded 2");
  }

  @Test
  void callsThatOverlapUnderOneIdAreToldApartByTheirInputs() throws IOException {
    assertThat(callsOf(start("a"), start("b"), start("c"), result("a"), result("c")))
        .containsExactly("a succeeded 2", "b unknown 1", "c succeeded 2");
  }

  @Test
  void aResultWithAmendedInputsCompletesTheLatestStart() throws IOException {
    assertThat(callsOf(start("a"), start("b"), result("c")))
        .containsExactly("a unknown 1", "c succeeded 2");
  }

  @Test
  void aRepeatedReportIsDroppedButARepeatedCallIsNot() throws IOException {
    LoggedCall start = start("ls").key("0");
    LoggedCall result = result("ls").key("0");
    assertThat(callsOf(start, start, result, result, start, result))
        .containsExactly("ls succeeded 2", "ls succeeded 2");
  }

  @Test
  void aStartCannotPoseAsAResult() {
    assertThatIllegalStateException().isThrownBy(() -> start("ls").completes("0"));
  }
}
