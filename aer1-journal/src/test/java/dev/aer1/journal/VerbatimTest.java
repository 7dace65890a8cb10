package dev.aer1.journal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonForm;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Receipt;
import dev.aer1.verify.Identity;
import dev.aer1.verify.read.Call;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Scope;
import org.junit.jupiter.api.Test;

class VerbatimTest {
  private static final LoggedCall REPORT = LoggedCall.of(Tool.of("refund"), 1, Ending.succeeded(2));

  private final Job job =
      Journal.builder()
          .store(JournalStore.memory())
          .identity(Identity.generate())
          .redaction(Redaction.standard().andPattern("\\d{9}").andMember("digest"))
          .build()
          .job("job");

  private String attributesOf(LoggedCall report) {
    Receipt receipt = job.log(report);
    return JsonForm.RFC_8785.text(Call.of(receipt).payload().get("attributes"));
  }

  @Test
  void noRuleTouchesItsNameOrItsValueWhileItsNeighboursAreRedacted() {
    LoggedCall noted = REPORT.attribute("digest", Verbatim.of("123456789"));
    assertThat(attributesOf(noted.attribute("note", "987654321")))
        .isEqualTo("{\"digest\":\"123456789\",\"note\":\"[REDACTED]\"}");
    assertThat(attributesOf(noted.attribute("987654321", 1)))
        .isEqualTo("[[\"[REDACTED]\",1],[\"digest\",\"123456789\"]]");
  }

  @Test
  void aLongOrUnprintableTextIsRedactedAsUsual() {
    for (String rest : new String[] {"\n", " a".repeat(64)}) {
      assertThat(attributesOf(REPORT.attribute("note", Verbatim.of("123456789" + rest))))
          .startsWith("{\"note\":\"[REDACTED]");
    }
  }

  @Test
  void traceIdsSurviveARuleForLongNumbers() {
    String trace = "12345678901234567890123456789012";
    String span = "4111111111111111";
    SpanContext ids =
        SpanContext.create(trace, span, TraceFlags.getSampled(), TraceState.getDefault());
    try (Scope current = Span.wrap(ids).makeCurrent()) {
      assertThat(attributesOf(REPORT)).contains(trace, span);
    }
  }
}
