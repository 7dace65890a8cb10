package dev.aer1.journal.events;

import static io.opentelemetry.api.common.AttributeKey.booleanKey;
import static io.opentelemetry.api.common.AttributeKey.longKey;
import static io.opentelemetry.api.common.AttributeKey.stringKey;

import dev.aer1.journal.JournalListener;
import dev.aer1.model.Link;
import dev.aer1.model.Outcome;
import dev.aer1.model.Receipt;
import dev.aer1.model.internal.Times;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.read.Call;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.logs.LogRecordBuilder;
import io.opentelemetry.api.logs.Logger;
import io.opentelemetry.api.logs.Severity;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Context;
import java.time.Duration;
import java.util.Optional;

/**
 * Emits one OpenTelemetry log record for each call, once its result is durable.
 *
 * <pre>{@code
 * Journal.builder().listener(CallEvents.to(openTelemetry))
 * }</pre>
 *
 * <p>A record names the receipt, the job, the tool and the outcome. It never holds inputs, outputs,
 * errors or the call's attributes. It points to evidence and is none: exporters drop records.
 */
public final class CallEvents implements JournalListener {
  static {
    // A named module reads the class path only if it asks to, and OpenTelemetry may lie there.
    CallEvents.class.getModule().addReads(CallEvents.class.getClassLoader().getUnnamedModule());
  }

  private static final String NAME = "aer1.call";
  private static final AttributeKey<String> EVENT = stringKey("event.name");
  private static final AttributeKey<String> RECEIPT = stringKey("aer1.receipt.id");
  private static final AttributeKey<String> JOB = stringKey("aer1.job.id");
  private static final AttributeKey<String> CALL = stringKey("aer1.call.id");
  private static final AttributeKey<String> TOOL = stringKey("gen_ai.tool.name");
  private static final AttributeKey<String> OUTCOME = stringKey("aer1.call.outcome");
  private static final AttributeKey<String> PROVENANCE = stringKey("aer1.provenance");
  private static final AttributeKey<Long> DURATION = longKey("aer1.call.duration_us");
  private static final AttributeKey<Boolean> LATE = booleanKey("aer1.call.late");

  private final Logger logger;

  private CallEvents(Logger logger) {
    this.logger = logger;
  }

  /**
   * Returns a listener that emits to the logs of an OpenTelemetry, in the scope {@code dev.aer1}.
   */
  @SuppressWarnings("exports") // Only those who have OpenTelemetry need to read it.
  public static CallEvents to(OpenTelemetry openTelemetry) {
    return new CallEvents(openTelemetry.getLogsBridge().get("dev.aer1"));
  }

  @Override
  public void onResult(Call call) {
    Receipt receipt = call.receipt();
    Outcome outcome = call.outcome().orElse(Outcome.UNKNOWN);
    LogRecordBuilder record =
        logger
            .logRecordBuilder()
            .setContext(traceOf(call.attributes()))
            .setTimestamp(Times.created(receipt.createdAt()))
            .setSeverity(outcome == Outcome.SUCCEEDED ? Severity.INFO : Severity.WARN)
            .setBody(NAME)
            .setAttribute(EVENT, NAME)
            .setAttribute(RECEIPT, receipt.id())
            .setAttribute(CALL, call.id())
            .setAttribute(TOOL, call.tool().name())
            .setAttribute(OUTCOME, outcome.word())
            .setAttribute(PROVENANCE, call.provenance().badge());
    Optional<String> job = receipt.link().map(Link::jobId);
    if (job.isPresent()) {
      record.setAttribute(JOB, job.get());
    }
    Optional<Duration> duration = call.duration();
    if (duration.isPresent()) {
      record.setAttribute(DURATION, duration.get().toNanos() / 1000);
    }
    if (call.isLate()) {
      record.setAttribute(LATE, true);
    }
    record.emit();
  }

  /** The receipt names the call's span. The thread that wrote it may be in another call's. */
  private static Context traceOf(JsonObject attributes) {
    SpanContext span =
        SpanContext.create(
            attributes.string("trace_id").orElse(""),
            attributes.string("span_id").orElse(""),
            TraceFlags.getDefault(),
            TraceState.getDefault());
    return Context.root().with(Span.wrap(span));
  }
}
