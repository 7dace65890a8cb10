package dev.aer1.journal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonForm;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.verify.Identity;
import dev.aer1.verify.read.Call;
import dev.aer1.verify.read.Calls;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LateLabelsTest {
  private final JournalStore store = JournalStore.memory();
  private final Identity identity = Identity.generate();

  @Test
  void labelsThatTheFirstLineLacksAreOnTheCallsAlsoAfterARestart() throws IOException {
    try (Journal journal = journal()) {
      call(journal.conversation("anna", "", Map.of("shop", "A")));
      call(journal.conversation("anna", "", Map.of("shop", "A")));
      call(journal.conversation("anna", "", Map.of("shop", "A", "ticket", "9")));
    }
    try (Journal journal = journal()) {
      Job job = journal.conversation("anna", "", Map.of("shop", "B"));
      job.log(LoggedCall.of(Tool.of("note"), null, Ending.succeeded(null)));

      assertThat(labelsOfCalls(job))
          .containsExactly("{}", "{}", "{\"ticket\":\"9\"}", "{\"shop\":\"B\"}");
    }
  }

  @Test
  void labelsGivenToAHandleThatWasMadeWithoutAreNotLost() throws IOException {
    try (Journal journal = journal()) {
      ReceiptingToolWrapper early = ReceiptingToolWrapper.of(journal.job("night"));
      Job job = journal.job("night", "", Map.of("shop", "A"));
      early.call(Tool.of("refund"), null, () -> "paid");

      assertThat(labelsOfCalls(job)).containsExactly("{\"shop\":\"A\"}");
    }
  }

  private Journal journal() {
    return Journal.builder().store(store).identity(identity).build();
  }

  private static void call(Job job) {
    ReceiptingToolWrapper.of(job).call(Tool.of("refund"), null, () -> "paid");
  }

  private List<String> labelsOfCalls(Job job) throws IOException {
    try (Stream<Call> calls = Calls.read(store.read(job.id()))) {
      return calls
          .filter(call -> !call.isJournalEntry())
          .map(call -> JsonForm.RFC_8785.text(call.attributes().object("labels")))
          .toList();
    }
  }
}
