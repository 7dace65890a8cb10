package dev.aer1.benchmarks;

import static dev.aer1.benchmarks.Tenfold.CONSTANT;
import static dev.aer1.benchmarks.Tenfold.LINEAR;

import dev.aer1.benchmarks.harness.Contender;
import dev.aer1.benchmarks.harness.Lab;
import dev.aer1.benchmarks.harness.Row;
import dev.aer1.benchmarks.plain.Plain;
import dev.aer1.journal.Conversations;
import dev.aer1.journal.Ending;
import dev.aer1.journal.Job;
import dev.aer1.journal.LoggedCall;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Redaction;
import dev.aer1.journal.Wire;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.verify.read.Calls;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** The ways to record and to read that the Java API has besides a plain wrapped call. */
final class ApiRows {
  private ApiRows() {}

  /** A tool as an interface. */
  public interface Index {
    Shape.Document search(Map<String, Object> query);
  }

  static List<Row> rows() {
    return List.of(
        recording("api/proxy", "Call a proxy, with a start receipt", ApiRows::proxy),
        recording("api/async", "Wrap an asynchronous call", ApiRows::async),
        recording("api/observe", "Observe a call's JSON text", ApiRows::observe),
        recording("api/log", "Log a call", (call, job) -> () -> job.log(report(call))),
        Tenfold.row(
            "api/log-keyed",
            "Log with a key, on disk",
            2000,
            "receipts before",
            CONSTANT,
            ApiRows::keyed),
        Tenfold.row(
            "api/conversations",
            "A call in a conversation",
            200,
            "open",
            CONSTANT,
            ApiRows::conversations),
        Tenfold.row("api/redact", "Redact a text", 100, "KB", LINEAR, ApiRows::redact),
        Tenfold.row("api/calls", "Read a job's calls", 2000, "receipts", LINEAR, ApiRows::read));
  }

  /** Returns a row of large calls, recorded in memory. */
  static Row recording(String id, String work, BiFunction<Call, Job, Callable<?>> way) {
    return Tenfold.row(
        id, work, 64, "KB", LINEAR, (bench, size) -> bench.inNewJobs(Bench.calls(size), way));
  }

  private static Callable<?> proxy(Call call, Job job) {
    Index index = ReceiptingToolWrapper.of(job).proxy(Index.class, query -> call.outputs());
    return () -> index.search(call.inputs());
  }

  private static Callable<?> async(Call call, Job job) {
    ReceiptingToolWrapper tools = ReceiptingToolWrapper.of(job);
    CompletableFuture<Shape.Document> result = CompletableFuture.completedFuture(call.outputs());
    return () ->
        tools.recordAsync(Call.SEARCH, call.inputs(), running -> result, Ending::succeeded).get();
  }

  private static Callable<?> observe(Call call, Job job) {
    byte[] reply = Plain.bytes(call.outputs());
    return () ->
        job.observe(Call.SEARCH, "index", call.inputs()).end(Ending.succeeded(Wire.of(reply)));
  }

  private static LoggedCall report(Call call) {
    return LoggedCall.of(Call.SEARCH, call.inputs(), Ending.succeeded(call.outputs()));
  }

  private static Contender keyed(Bench bench, int receipts) throws Exception {
    JournalStore store = JournalStore.files(bench.lab.scratch());
    Job job = bench.journal(store).job(Bench.copy(bench.issuer.openJob(receipts), store));
    return bench.lab.loop(
        Bench.calls(1), call -> job.log(report(call).key(UUID.randomUUID().toString())));
  }

  private static Contender conversations(Bench bench, int count) throws Exception {
    Conversations conversations =
        bench.closing(Conversations.of(bench.journal(JournalStore.memory())));
    Call call = Bench.calls(1).get(0);
    List<String> ids = IntStream.range(0, count).mapToObj(i -> "customer " + i).toList();
    Lab.Operation<String> calling =
        id -> call.through(ReceiptingToolWrapper.of(conversations.job(id)));
    Contender going = bench.lab.loop(ids, calling);
    going.turn(); // Starts the jobs.
    return going;
  }

  private static Contender redact(Bench bench, int kilobytes) {
    List<String> texts = Bench.calls(kilobytes).stream().map(Plain::text).toList();
    return bench.lab.loop(texts, Redaction.standard()::apply);
  }

  private static Contender read(Bench bench, int receipts) throws Exception {
    Path job = bench.issuer.closedJob(receipts);
    return bench.repeating(
        () -> {
          try (var calls = Calls.read(job)) {
            return calls.filter(call -> call.outcome().isPresent()).count();
          }
        });
  }
}
