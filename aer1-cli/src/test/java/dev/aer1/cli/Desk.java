package dev.aer1.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.cli.shell.Shell;
import dev.aer1.cli.shell.Terminal;
import dev.aer1.journal.Ending;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.LoggedCall;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Tool;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Outcome;
import dev.aer1.testing.Programs.Result;
import dev.aer1.verify.Identity;
import dev.aer1.verify.read.Call;
import dev.aer1.verify.read.Calls;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A folder with a key and a store, and the command line run in process on them. */
final class Desk {
  final Path folder;
  final Map<String, String> environment = new HashMap<>();
  Terminal terminal = Terminal.NONE;

  Desk(Path folder) throws IOException {
    this.folder = folder;
    Identity.create(folder.resolve("acme"));
    environment.put("AER1_KEY", path("acme.key"));
    environment.put("AER1_DIR", path("jobs"));
    environment.put("AER1_ISSUER", "acme");
  }

  Result run(String... arguments) {
    return pipe("", arguments);
  }

  Result pipe(String input, String... arguments) {
    return pipe(input.getBytes(UTF_8), arguments);
  }

  Result pipe(byte[] input, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    InputStream in = new ByteArrayInputStream(input);
    int exitCode = Main.run(new Shell(in, out, err, environment, () -> terminal), arguments);
    return new Result(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Runs a command that must succeed, and returns its output. */
  String ok(String... arguments) {
    Result result = run(arguments);
    assertThat(result.exitCode()).as(result.err()).isZero();
    return result.out();
  }

  /** Logs a call of a tool to a job, which stays open. */
  void log(String job, String tool) {
    Result result = pipe("{\"inputs\": 1, \"outputs\": 2}", "log", "--job", job, "--tool", tool);
    assertThat(result.exitCode()).as(result.err()).isZero();
  }

  /** Expects a refusal with no output, and returns its one line. */
  static String refusal(Result result, int exitCode) {
    assertThat(result.exitCode()).as(result.toString()).isEqualTo(exitCode);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).startsWith("aer1: ").hasLineCount(1).doesNotContain("Exception");
    return result.err();
  }

  Journal journal() throws IOException {
    return Journal.builder()
        .store(JournalStore.files(folder.resolve("jobs")))
        .identity(Identity.read(folder.resolve("acme.key")))
        .issuer("acme")
        .build();
  }

  /**
   * Writes a closed job with every badge: 1 open, 2-4 a refund and its lookup, 5 logged, 6-7
   * observed, 8 close.
   */
  String sampleJob() throws IOException {
    try (Journal journal = journal();
        Job job = journal.job("sample", "Refund order 4711", Map.of("env", "test"))) {
      ReceiptingToolWrapper tools = ReceiptingToolWrapper.of(job);
      tools.call(
          Tool.of("refund"),
          Map.of("order", 4711, "password", "hunter2"),
          () -> tools.call(Tool.of("lookup").readOnly(), 4711, () -> "paid"));
      job.log(
          LoggedCall.of(
              Tool.of("unlock"), Map.of("pin", 1234), Ending.succeeded(new byte[] {0, 1})));
      job.observe(Tool.of("mail"), "postbox", "hello").end(Ending.of(Outcome.FAILED));
    }
    return job("sample");
  }

  List<Call> calls(String job) throws IOException {
    try (Stream<Call> calls = Calls.read(Path.of(job(job)))) {
      return calls.filter(call -> !call.isJournalEntry()).toList();
    }
  }

  String job(String id) {
    return path("jobs/" + id + ".jsonl");
  }

  /**
   * Removes a job, and the catalog and ledger that know its id, as one must who would write it
   * again.
   */
  void forget(String id) throws IOException {
    Files.delete(Path.of(job(id)));
    for (String memory : List.of("jobs/.catalog", "jobs/.areas/ledger.d")) {
      Files.move(folder.resolve(memory), folder.resolve("forgotten-" + UUID.randomUUID()));
    }
  }

  String pub() {
    return path("acme.pub");
  }

  String path(String name) {
    return folder.resolve(name).toString();
  }

  String write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  /** Returns a copy of a file with one change. */
  String edited(String file, UnaryOperator<String> change) throws IOException {
    return write(UUID.randomUUID() + ".jsonl", change.apply(Files.readString(Path.of(file))));
  }
}
