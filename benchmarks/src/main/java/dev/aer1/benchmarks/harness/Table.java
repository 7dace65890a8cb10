package dev.aer1.benchmarks.harness;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Rows with their results, as Markdown. */
public final class Table {
  private static final String BEGIN = "<!-- benchmarks/run writes from here -->";
  private static final String END = "<!-- to here -->";
  private static final List<String> HEADINGS =
      List.of("Row", "Work", "Ours", "Against", "Theirs", "Result", "Target", "");

  /** The rows that a user chooses by. */
  private static final Set<String> HEADLINES =
      Set.of(
          "wrap/1kb",
          "wrap/64kb",
          "verify/job",
          "verify/command",
          "busy/postgres-conversations",
          "busy/postgres-jobs",
          "busy/files-conversations",
          "busy/files-jobs",
          "find/word",
          "audit/files",
          "hook/call",
          "gateway/stdio");

  private final Map<Row, Result> results = new LinkedHashMap<>();

  /** Reads the latest result of each row. */
  public Table(List<Row> rows, Lab lab) throws IOException {
    for (Row row : rows) {
      results.put(row, Result.saved(row, lab));
    }
  }

  /** Returns a row's result in one line. */
  public static String line(Row row, Result result) {
    List<String> cells = cells(row, result);
    return "%-30s %9s %9s  %-28s %-10s %s"
        .formatted(row.id(), cells.get(2), cells.get(4), cells.get(5), cells.get(6), cells.get(7));
  }

  public boolean hasFailure() {
    return results.containsValue(Result.FAILED);
  }

  /** Writes the headline rows into docs/performance.md, and the rest into RESULTS.md. */
  public void publish(Path root) throws IOException {
    write(root.resolve("docs/performance.md"), row -> HEADLINES.contains(row.id()));
    write(root.resolve("benchmarks/RESULTS.md"), row -> !HEADLINES.contains(row.id()));
  }

  private void write(Path page, Predicate<Row> chosen) throws IOException {
    String text = Files.readString(page);
    int begin = text.indexOf(BEGIN);
    int end = text.indexOf(END, begin);
    if (begin < 0 || end < 0) {
      throw new IOException(page + " lacks " + BEGIN + " or " + END);
    }
    StringBuilder table = new StringBuilder(markdown(HEADINGS));
    table.append(markdown(List.of("---", "---", "--:", "---", "--:", "---", "---", "---")));
    for (Row row : results.keySet().stream().filter(chosen).toList()) {
      table.append(markdown(cells(row, requireNonNull(results.get(row)))));
    }
    String figures = "%s\n\n%s\n\n%s\n".formatted(BEGIN, machine(), table);
    Files.writeString(page, text.substring(0, begin) + figures + text.substring(end));
  }

  private static String markdown(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }

  private static List<String> cells(Row row, Result result) {
    Timing timing = result.timing();
    Target target = row.target();
    return List.of(
        "`" + row.id() + "`",
        row.work(),
        timing == null ? "" : median(timing.ours()),
        row.against(),
        timing == null ? "" : median(timing.baseline()),
        timing == null ? "" : target.result(timing),
        target.words(),
        timing == null ? result.trouble() : verdict(target, timing));
  }

  private static String median(List<Double> nanos) {
    return nanos.isEmpty() ? "" : Units.time(Timing.median(nanos));
  }

  private static String verdict(Target target, Timing timing) {
    if (target.equals(Target.NONE)) {
      return "";
    }
    return target.isMetBy(timing) ? "met" : "**missed**";
  }

  private static String machine() throws IOException {
    Path cpus = Path.of("/proc/cpuinfo");
    String model =
        (Files.exists(cpus) ? Files.readAllLines(cpus) : List.<String>of())
            .stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(System.getProperty("os.arch"));
    return "Measured on %d cores of %s, with %s and Java %s."
        .formatted(
            Runtime.getRuntime().availableProcessors(),
            model,
            System.getProperty("os.name"),
            System.getProperty("java.version"));
  }
}
