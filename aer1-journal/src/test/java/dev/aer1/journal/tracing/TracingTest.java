package dev.aer1.journal.tracing;

import static dev.aer1.journal.Fixture.READ;
import static dev.aer1.journal.Fixture.WRITE;
import static dev.aer1.journal.Fixture.at;
import static dev.aer1.journal.Fixture.payload;
import static dev.aer1.journal.Fixture.report;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.journal.Ending;
import dev.aer1.journal.Fixture;
import dev.aer1.journal.Job;
import dev.aer1.journal.ObservedCall;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Threads;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Receipt;
import dev.aer1.testing.Programs;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class TracingTest {
  private static final AttributeKey<String> RECEIPT_ID = AttributeKey.stringKey("aer1.receipt.id");
  private static final Predicate<String> OPEN_TELEMETRY = entry -> entry.contains("opentelemetry-");
  private static final Predicate<String> JOURNAL =
      Pattern.compile(
              "aer1-[a-z]+.target.(classes|[^/\\\\]*\\d\\.jar)$|(jackson|bcprov|asm|slf4j|jspecify)-[^/\\\\]*jar$")
          .asPredicate();

  private final InMemorySpanExporter exported = InMemorySpanExporter.create();
  private final SdkTracerProvider sdk =
      SdkTracerProvider.builder().addSpanProcessor(SimpleSpanProcessor.create(exported)).build();
  private final Fixture fixture = new Fixture(JournalStore.memory());
  private final Job job = fixture.journal().job("job");
  private final ReceiptingToolWrapper tools = ReceiptingToolWrapper.of(job);
  private final Span span = sdk.get("test").spanBuilder("request").startSpan();

  private SpanData finish() {
    span.end();
    return exported.getFinishedSpanItems().get(0);
  }

  @Test
  void givesEveryLanesReceiptsTheSpansIdsAndTheSpanTheirs() throws Exception {
    try (Scope current = span.makeCurrent()) {
      tools.call(WRITE, 1, () -> 2);
      assertThatThrownBy(
              () ->
                  tools.call(
                      READ,
                      1,
                      () -> {
                        throw new IOException("down");
                      }))
          .hasMessage("down");
      job.observe(READ, "remote", 1).end(Ending.succeeded(2));
      job.log(report(1));
    }
    SpanData data = finish();
    List<Receipt> calls = fixture.receipts("job").subList(1, 6);

    for (Receipt receipt : calls) {
      assertThat(at(receipt, "attributes", "trace_id")).isEqualTo(data.getTraceId());
      assertThat(at(receipt, "attributes", "span_id")).isEqualTo(data.getSpanId());
    }
    assertThat(data.getEvents())
        .map(event -> event.getAttributes().get(RECEIPT_ID))
        .isEqualTo(calls.stream().skip(1).map(Receipt::id).toList());
    assertThat(data.getAttributes().get(RECEIPT_ID)).isEqualTo(fixture.last("job").id());
    assertThat(data.getAttributes().get(AttributeKey.stringKey("aer1.job.id"))).isEqualTo("job");
  }

  @Test
  void keepsTheSpanOfACallThatEndsOnAnotherThread() throws Exception {
    ObservedCall call;
    try (Scope current = span.makeCurrent()) {
      call = job.observe(READ, "remote", 1);
    }
    Threads.run(1, thread -> call.end(Ending.succeeded(2)));
    SpanData data = finish();

    assertThat(data.getAttributes().get(RECEIPT_ID)).isEqualTo(call.receiptId());
    assertThat(at(fixture.last("job"), "attributes", "span_id")).isEqualTo(data.getSpanId());
  }

  @Test
  void keepsATraceIdThatTheCallerGave() throws Exception {
    try (Scope current = span.makeCurrent()) {
      tools.attribute("trace_id", "mine").call(READ, 1, () -> 2);
    }
    assertThat(at(fixture.last("job"), "attributes")).isEqualTo("{\"trace_id\":\"mine\"}");
  }

  @Test
  void addsNothingOutsideASpan() throws Exception {
    tools.call(READ, 1, () -> 2);
    assertThat(payload(fixture.last("job")).object("attributes").size()).isZero();
  }

  @Test
  void loadsNothingForTracingWithoutOpenTelemetry() throws Exception {
    assertThat(
            run(
                entry -> false,
                OPEN_TELEMETRY.negate(),
                "-verbose:class",
                Untraced.class.getName()))
        .contains("attributes {}", "dev.aer1.journal.trace.Traces ")
        .doesNotContain("dev.aer1.journal.trace.Spans");
  }

  @Test
  void worksAsAModuleWithOpenTelemetryAsAModuleOnTheClassPathOrAbsent() throws Exception {
    String journal = "--add-modules=dev.aer1.journal";
    Predicate<String> api = Pattern.compile("opentelemetry-(api|context|common)-").asPredicate();
    Predicate<String> tests = entry -> entry.endsWith("test-classes");

    assertThat(
            run(JOURNAL.or(api), tests, journal + ",io.opentelemetry.api", Traced.class.getName()))
        .contains("module true", Traced.TRACE);
    assertThat(run(JOURNAL, tests.or(api), journal, Traced.class.getName()))
        .contains("module true", Traced.TRACE);
    assertThat(run(JOURNAL, tests, journal, Untraced.class.getName()))
        .contains("module true", "attributes {}");
  }

  private static String run(
      Predicate<String> modules, Predicate<String> classes, String option, String main)
      throws Exception {
    ProcessBuilder java =
        Programs.java("--module-path", path(modules), "-cp", path(classes), option, main);
    Programs.Result result = Programs.run(java);
    assertThat(result.exitCode()).as(result.err()).isZero();
    return result.out();
  }

  private static String path(Predicate<String> wanted) {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getProperty("java.class.path"))
        .filter(wanted)
        .collect(Collectors.joining(File.pathSeparator, "absent" + File.pathSeparator, ""));
  }
}
