package dev.aer1.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.benchmarks.harness.Lab;
import dev.aer1.benchmarks.harness.Program;
import dev.aer1.benchmarks.harness.Result;
import dev.aer1.benchmarks.harness.Row;
import dev.aer1.benchmarks.harness.Table;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the benchmarks, each suite in a JVM of its own. */
@Command(
    name = "benchmarks/run",
    mixinStandardHelpOptions = true,
    description = "Measures the library. A whole run rewrites the published figures.")
public final class Main implements Callable<Integer> {
  /** To add a row, add it to one of these suites, or add a suite. */
  static List<Row> allRows() {
    return Stream.of(
            CanonicalRows.rows(),
            WrapRows.rows(),
            CaptureRows.rows(),
            PeerRows.rows(),
            VerifyRows.rows(),
            VaultRows.rows(),
            BusyRows.rows(),
            LargeStoreRows.rows(),
            FindRows.rows(),
            AuditRows.rows(),
            ConsoleRows.rows(),
            GrowthRows.rows(),
            HookRows.rows(),
            GatewayRows.rows(),
            ApiRows.rows(),
            AdapterRows.rows(),
            PromptRows.rows(),
            CommandRows.rows(),
            ServerRows.rows(),
            PostgresRows.rows())
        .flatMap(List::stream)
        .toList();
  }

  @Parameters(paramLabel = "ROW", description = "Only the rows whose ids begin so.")
  private List<String> filters = new ArrayList<>();

  @Option(names = "--public-data", paramLabel = "DIR", description = "Has the Python baseline.")
  private @Nullable Path publicData;

  @Option(names = "--list", description = "Print the rows' ids.")
  private boolean list;

  @Option(names = "--docs", description = "Rewrite the figures even after a run of some rows.")
  private boolean docs;

  @Option(names = "--cpu", description = "Time loops by their thread's CPU time, for tuning.")
  private boolean cpu;

  @Option(names = "--here", description = "Measure in this JVM, for a profiler.")
  private boolean here;

  private Main() {}

  public static void main(String[] arguments) {
    System.setOut(new PrintStream(System.out, true, UTF_8));
    System.exit(new CommandLine(new Main()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<Row> rows = allRows().stream().filter(this::isChosen).toList();
    if (rows.isEmpty()) {
      System.err.println("No row begins with " + String.join(" or ", filters) + ". See --list.");
      return 2;
    } else if (list) {
      rows.forEach(row -> System.out.printf("%-30s %s%n", row.id(), row.work()));
      return 0;
    }
    Lab lab = new Lab(Path.of(System.getProperty("aer1.root")), publicData, cpu);
    if (here) {
      measure(rows, lab);
    } else {
      measureApart(rows, lab);
    }
    if (docs || (filters.isEmpty() && !cpu)) {
      new Table(allRows(), lab).publish(lab.root());
      System.out.println("Wrote docs/performance.md and benchmarks/RESULTS.md.");
    }
    return new Table(rows, lab).hasFailure() ? 1 : 0;
  }

  /** A row's whole id chooses that row alone. */
  private boolean isChosen(Row row) {
    return filters.isEmpty()
        || filters.contains(row.id())
        || filters.stream().anyMatch(filter -> row.id().startsWith(filter) && !isId(filter));
  }

  private static boolean isId(String filter) {
    return allRows().stream().anyMatch(row -> row.id().equals(filter));
  }

  private static void measure(List<Row> rows, Lab lab) throws IOException {
    for (Row row : rows) {
      Result result = Result.of(row, lab);
      result.save(row, lab);
      System.out.println(Table.line(row, result));
    }
  }

  private void measureApart(List<Row> rows, Lab lab) throws IOException, InterruptedException {
    System.out.printf("%-30s %9s %9s  %-28s %s%n", "row", "ours", "theirs", "result", "target");
    lab.clearScratch();
    for (String suite : rows.stream().map(Row::suite).distinct().toList()) {
      Program jvm =
          Program.java("-Xms1g", "-Xmx4g", "-Daer1.root=" + lab.root())
              .with("-cp", System.getProperty("java.class.path"), Main.class.getName())
              .with("--here", "--cpu=" + cpu);
      if (publicData != null) {
        jvm.with("--public-data", publicData);
      }
      for (Row row : rows) {
        if (row.suite().equals(suite)) {
          Result.FAILED.save(row, lab); // It stays so if the JVM dies.
          jvm.with(row.id());
        }
      }
      Process running = jvm.start();
      running.getInputStream().transferTo(System.out);
      running.waitFor();
    }
  }
}
