package dev.aer1.benchmarks;

import static dev.aer1.benchmarks.Tenfold.LINEAR;

import dev.aer1.benchmarks.harness.Contender;
import dev.aer1.benchmarks.harness.Program;
import dev.aer1.benchmarks.harness.Row;
import dev.aer1.benchmarks.harness.Target;
import dev.aer1.benchmarks.plain.Plain;
import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.json.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;

/** The command that {@code --print-config} prints, run through a shell as an agent runs it. */
final class HookRows {
  private static final int ROUNDS = 15;
  private static final int MILLION = 1_000_000;

  private HookRows() {}

  /** The baseline. */
  static final class Empty {
    private Empty() {}

    public static void main(String[] arguments) {}
  }

  static List<Row> rows() {
    return List.of(
        row("hook/call", "A hook logs a 1 KB call, whole process", bench -> calling(bench, 1)),
        row("hook/long-job", "The same after entry 1,000,000", HookRows::afterAMillion),
        row("hook/close", "A hook closes a job of 20,000 receipts", HookRows::closing),
        Tenfold.command("hook/large", "A hook logs a call", 200, "KB", LINEAR, HookRows::calling));
  }

  private static Row row(String id, String work, Bench.Work<Contender> ours) {
    return new Row(
        id,
        work,
        "an empty JVM",
        Target.within(4),
        Bench.measuring(
            bench -> {
              Program empty = Program.of("sh", "-c", "\"$0\" \"$@\"").with(bench.java(Empty.class));
              return bench.lab.rounds(ROUNDS, ours.on(bench), empty);
            }));
  }

  private static Program hook(Bench bench, Path jobs, Object... options) throws IOException {
    Program print =
        bench
            .lab
            .aer1("hook", "--print-config", "cursor")
            .with(bench.issuer.writerOptions(jobs))
            .with(options)
            .variable("AER1_HOME", bench.lab.folder("home").toString());
    JsonObject settings = JsonReader.record(bench.start(print).getInputStream().readAllBytes());
    JsonObject hook = (JsonObject) settings.object("hooks").array("postToolUse").get(0);
    return Program.of("sh", "-c", hook.string("command").orElseThrow());
  }

  private static Contender calling(Bench bench, int kilobytes) throws IOException {
    return logging(hook(bench, bench.lab.scratch()), kilobytes);
  }

  private static Contender afterAMillion(Bench bench) throws Exception {
    bench.issuer.openJob(MILLION);
    return logging(hook(bench, bench.issuer.jobs(), "--job", Issuer.openJobId(MILLION)), 1);
  }

  private static Contender logging(Program hook, int kilobytes) {
    List<Call> calls = Bench.calls(kilobytes);
    AtomicInteger turns = new AtomicInteger();
    return () -> {
      Call call = calls.get(turns.getAndIncrement() % calls.size());
      Map<String, Object> event =
          Map.of(
              "session_id",
              "talk",
              "hook_event_name",
              "PostToolUse",
              "tool_name",
              "search",
              "tool_use_id",
              UUID.randomUUID().toString(),
              "tool_input",
              call.inputs(),
              "tool_response",
              call.outputs());
      return hook.input(Plain.text(event)).turn();
    };
  }

  /** Each turn cuts the closing line off again, and takes away the ledger that knows of it. */
  private static Contender closing(Bench bench) throws IOException {
    Journal journal = bench.journal(JournalStore.memory());
    Job job = journal.conversation("talk");
    List<Call> calls = Bench.calls(1);
    for (int i = 1; i < 20_000; i++) {
      calls.get(i % calls.size()).through(ReceiptingToolWrapper.of(job));
    }
    Path folder = bench.lab.scratch();
    Path file = folder.resolve(job.id() + ".jsonl");
    try (InputStream lines = journal.read(job.id())) {
      Files.copy(lines, file);
    }
    long open = Files.size(file);
    Program hook =
        hook(bench, folder).input("{\"session_id\":\"talk\",\"hook_event_name\":\"SessionEnd\"}");
    return () -> {
      try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
        channel.truncate(open).force(false);
      }
      for (StoredLedger ledger : StoredLedger.list(JournalStore.files(folder))) {
        ledger.store().ledgers().delete(ledger.name());
      }
      double nanos = hook.turn();
      if (Files.size(file) == open) {
        throw new IllegalStateException("the hook did not close the job");
      }
      return nanos;
    };
  }
}
