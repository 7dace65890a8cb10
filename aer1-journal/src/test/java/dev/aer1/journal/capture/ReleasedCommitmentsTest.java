package dev.aer1.journal.capture;

import static dev.aer1.journal.capture.Recorded.SECRET;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.Canonicalizer;
import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.Keep;
import dev.aer1.model.Receipt;
import dev.aer1.verify.Commitments;
import dev.aer1.verify.read.Disclosure;
import dev.aer1.verify.read.JournalReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReleasedCommitmentsTest {
  private final List<Object> values = ReleasedValues.all();

  @Test
  void commitmentsOfTheFirstReleaseOpenInEveryDocumentedWay() throws IOException {
    List<Receipt> receipts;
    try (InputStream in = getClass().getResourceAsStream("commitments-0.1.0.jsonl")) {
      receipts = JournalReader.read(in).filter(it -> it.tool().name().equals("look")).toList();
    }

    assertThat(receipts).hasSameSizeAs(values);
    for (int i = 0; i < values.size(); i++) {
      Receipt receipt = receipts.get(i);
      byte[] canonical = Canonicalizer.ofValue(values.get(i));
      Disclosure outputs = Disclosure.of(SECRET, receipt, "/outputs");

      assertThat(outputs.markIn(receipt).commitment())
          .contains(Commitments.of(SECRET.salt(receipt.id(), "/outputs"), canonical));
      assertThat(outputs.matches(receipt, JsonReader.read(canonical))).isTrue();
      assertThat(
              Disclosure.of(SECRET, receipt, "/inputs")
                  .matches(receipt, "{ \"q\": 1 }".getBytes(UTF_8)))
          .isTrue();
    }
  }

  @Test
  void theCanonicalizerOpensANewCommitmentToAValueThatComputesNothing() {
    for (Object value : values.subList(0, values.size() - 1)) {
      Recorded.of(value, Keep.NOTHING)
          .assertCommits("/inputs", "json", new String(Canonicalizer.ofValue(value), UTF_8));
    }
  }
}
