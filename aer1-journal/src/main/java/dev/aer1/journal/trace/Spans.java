package dev.aer1.journal.trace;

import dev.aer1.journal.Verbatim;
import dev.aer1.journal.call.CallContext;
import dev.aer1.model.Link;
import dev.aer1.model.Receipt;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.context.Context;

/** The only class that names OpenTelemetry's types, so it is not loaded without them. */
final class Spans {
  private static final AttributeKey<String> RECEIPT_ID = AttributeKey.stringKey("aer1.receipt.id");
  private static final AttributeKey<String> JOB_ID = AttributeKey.stringKey("aer1.job.id");

  private Spans() {}

  static Runnable carrying(Runnable work) {
    return Context.current().wrap(work);
  }

  static CallContext join(CallContext context) {
    Span span = Span.current();
    SpanContext ids = span.getSpanContext();
    if (!ids.isValid() || context.attributes().containsKey("trace_id")) {
      return context;
    }
    return context
        .withAttribute("trace_id", Verbatim.of(ids.getTraceId()))
        .withAttribute("span_id", Verbatim.of(ids.getSpanId()))
        .withOnReceiptFirst(receipt -> tell(span, receipt));
  }

  /** An attribute holds only the latest of a span's calls, so each call also adds an event. */
  private static void tell(Span span, Receipt receipt) {
    if (span.isRecording()) {
      String jobId = receipt.link().map(Link::jobId).orElse(null);
      Attributes ids =
          Attributes.builder().put(RECEIPT_ID, receipt.id()).put(JOB_ID, jobId).build();
      span.setAllAttributes(ids).addEvent("aer1.receipt", ids);
    }
  }
}
