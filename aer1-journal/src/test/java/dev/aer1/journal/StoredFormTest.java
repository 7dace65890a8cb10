package dev.aer1.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonForm;
import dev.aer1.journal.store.JournalStore;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class StoredFormTest {
  @Test
  void aLineIsItsReceiptInCanonicalFormWhateverItsNamesHold() throws IOException {
    Fixture fixture = new Fixture(JournalStore.memory());
    String awkward = "é},\"tool\":{ 語\\";
    try (Journal journal = fixture.journal();
        Job job = journal.job(awkward)) {
      ReceiptingToolWrapper.of(job).call(Tool.of(awkward, awkward), awkward, () -> awkward);
    }

    assertThat(new String(fixture.bytes(awkward), UTF_8).lines())
        .hasSize(4)
        .containsExactlyElementsOf(
            fixture.receipts(awkward).stream()
                .map(receipt -> JsonForm.RFC_8785.text(receipt.toJson()))
                .toList());
  }
}
