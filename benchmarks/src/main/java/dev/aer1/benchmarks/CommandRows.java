package dev.aer1.benchmarks;

import static dev.aer1.benchmarks.Tenfold.CONSTANT;
import static dev.aer1.benchmarks.Tenfold.LINEAR;

import dev.aer1.benchmarks.harness.Contender;
import dev.aer1.benchmarks.harness.Program;
import dev.aer1.benchmarks.harness.Row;
import dev.aer1.benchmarks.harness.Target;
import dev.aer1.benchmarks.plain.Plain;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.testing.OpensslAuthority;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Each command as a whole process, through the launcher. */
final class CommandRows {
  private CommandRows() {}

  static List<Row> rows() {
    return List.of(
        reading("verify", "verify"),
        reading("show", "show"),
        reading("export-timeline", "export", "--as=timeline"),
        reading(
            "export-workflow", "export", "--as=workflow", "--verify-url=https://receipts.example"),
        reading("export-receipt", "export", "--as=receipt", "--entry=1000"),
        reading("disclose", "disclose"),
        row("report", 1000, "receipts", LINEAR, CommandRows::report),
        row("publish", 1000, "receipts", LINEAR, CommandRows::publish),
        row("close", 2000, "receipts", CONSTANT, CommandRows::close),
        row("anchor", 2000, "receipts", LINEAR, CommandRows::anchor),
        row("log", 64, "KB", LINEAR, CommandRows::log),
        row("exec", 2, "MB of output", LINEAR, CommandRows::exec),
        row(
            "canonicalize",
            2,
            "MB",
            LINEAR,
            (bench, size) -> bench.lab.aer1("canonicalize", document(bench, size))));
  }

  private static Row row(String name, int usual, String unit, Target target, Tenfold.Setup setup) {
    String work = "`aer1 " + name.replace("-", " --as ") + "`";
    return Tenfold.command("command/" + name, work, usual, unit, target, setup);
  }

  private static Row reading(String name, Object... arguments) {
    return row(name, 2000, "receipts", LINEAR, (bench, size) -> onJob(bench, size, arguments));
  }

  private static Program onJob(Bench bench, int receipts, Object... arguments) throws Exception {
    return bench
        .lab
        .aer1(arguments)
        .with("--trust", bench.issuer.trustFile(), bench.issuer.closedJob(receipts));
  }

  private static Program writer(Bench bench, String command, Path jobs) {
    return bench.lab.aer1(command).with(bench.issuer.writerOptions(jobs));
  }

  private static Contender report(Bench bench, int receipts) {
    return () ->
        onJob(bench, receipts, "report", "-o", bench.lab.scratch().resolve("a.html")).turn();
  }

  private static Contender publish(Bench bench, int receipts) throws Exception {
    Site site = Site.start(bench);
    Path jobs = bench.lab.scratch();
    String id = Bench.copy(bench.issuer.closedJob(receipts), JournalStore.files(jobs));
    Program publish =
        bench
            .lab
            .aer1("publish", "--dir", jobs, "--job", id)
            .variable("AER1_SERVER", site.url())
            .variable("AER1_TOKEN", site.token());
    return () -> {
      double nanos = publish.turn();
      site.client().job(id).unpublish();
      return nanos;
    };
  }

  private static Contender close(Bench bench, int receipts) {
    return () -> {
      Path jobs = bench.lab.scratch();
      String id = Bench.copy(bench.issuer.openJob(receipts), JournalStore.files(jobs));
      return writer(bench, "close", jobs).with("--job", id).turn();
    };
  }

  private static Contender anchor(Bench bench, int receipts) throws Exception {
    OpensslAuthority authority =
        bench.closing(Bench.needing(() -> new OpensslAuthority(bench.lab.scratch())));
    return () -> {
      Path jobs = bench.lab.scratch();
      String id = Bench.copy(bench.issuer.closedJob(receipts), JournalStore.files(jobs));
      return bench
          .lab
          .aer1("anchor", "--dir", jobs, "--key", bench.issuer.keyFile())
          .with("--job", id, "--tsa", authority.url())
          .turn();
    };
  }

  private static Contender log(Bench bench, int kilobytes) throws IOException {
    return writer(bench, "log", bench.lab.scratch())
        .with("--job=calls", "--tool=search", "--keep=all")
        .input(Plain.text(Bench.calls(kilobytes).get(2)));
  }

  private static Contender exec(Bench bench, int megabytes) throws IOException {
    return writer(bench, "exec", bench.lab.scratch())
        .with("--job=calls", "--", "cat", document(bench, megabytes));
  }

  private static Path document(Bench bench, int megabytes) throws IOException {
    List<Shape.Document> parts = Shape.documents(5, (megabytes << 20) / 5, Shape.values());
    return Files.write(bench.lab.scratch().resolve("a.json"), Plain.bytes(parts));
  }
}
