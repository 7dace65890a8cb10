package dev.aer1.journal.tracing;

import static dev.aer1.journal.Fixture.READ;
import static dev.aer1.journal.Fixture.WRITE;
import static dev.aer1.journal.Fixture.at;
import static io.opentelemetry.api.common.AttributeKey.stringKey;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.Ending;
import dev.aer1.journal.FaultyStore;
import dev.aer1.journal.Fixture;
import dev.aer1.journal.Job;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Threads;
import dev.aer1.journal.events.CallEvents;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Receipt;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.logs.SdkLoggerProvider;
import io.opentelemetry.sdk.logs.export.SimpleLogRecordProcessor;
import io.opentelemetry.sdk.testing.exporter.InMemoryLogRecordExporter;
import java.util.List;
import org.junit.jupiter.api.Test;

class CallEventsTest {
  private final InMemoryLogRecordExporter exported = InMemoryLogRecordExporter.create();
  private final OpenTelemetrySdk sdk =
      OpenTelemetrySdk.builder()
          .setLoggerProvider(
              SdkLoggerProvider.builder()
                  .addLogRecordProcessor(SimpleLogRecordProcessor.create(exported))
                  .build())
          .build();
  private final FaultyStore store = new FaultyStore(JournalStore.memory());
  private final Fixture fixture = new Fixture(store);
  private final Job job = fixture.builder().listener(CallEvents.to(sdk)).build().job("job");
  private final ReceiptingToolWrapper tools = ReceiptingToolWrapper.of(job);

  private List<String> told(String attribute) {
    return exported.getFinishedLogRecordItems().stream()
        .map(record -> record.getAttributes().get(stringKey(attribute)))
        .toList();
  }

  @Test
  void tellsOfEachLanesCallOnceAndOfNoContent() throws Exception {
    tools.call(WRITE, "private input", () -> "private output");
    job.observe(READ, "remote", "private").end(Ending.threw(new IllegalStateException("private")));
    job.log(Fixture.report("private"));
    job.close();

    assertThat(told("aer1.receipt.id"))
        .hasSize(3)
        .isEqualTo(
            fixture.receipts("job").stream()
                .filter(receipt -> at(receipt, "entry", "kind").equals("result"))
                .map(Receipt::id)
                .toList());
    assertThat(told("gen_ai.tool.name")).containsExactly("refund", "search", "note");
    assertThat(told("aer1.call.outcome")).containsExactly("succeeded", "failed", "succeeded");
    assertThat(told("aer1.job.id")).containsOnly("job");
    assertThat(exported.getFinishedLogRecordItems().toString())
        .contains("refund")
        .doesNotContain("private");
  }

  @Test
  @SuppressWarnings("try")
  void tellsOfAResultThatWaitedOnceItIsDurableAndInItsOwnTrace() throws Exception {
    Span span = sdk.getTracer("test").spanBuilder("request").startSpan();
    try (Scope current = span.makeCurrent()) {
      tools.call(WRITE, 1, () -> store.fault = FaultyStore.Fault.BEFORE_WRITING);
    }
    assertThat(told("aer1.receipt.id")).isEmpty();

    store.fault = FaultyStore.Fault.NONE;
    Threads.await(() -> !told("aer1.receipt.id").isEmpty());
    assertThat(told("aer1.receipt.id")).containsExactly(fixture.last("job").id());
    assertThat(exported.getFinishedLogRecordItems().get(0).getSpanContext().getSpanId())
        .isEqualTo(span.getSpanContext().getSpanId());
  }
}
