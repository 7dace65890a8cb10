package dev.aer1.benchmarks;

import static dev.aer1.benchmarks.Tenfold.CONSTANT;

import dev.aer1.benchmarks.harness.Contender;
import dev.aer1.benchmarks.harness.Program;
import dev.aer1.benchmarks.harness.Row;
import dev.aer1.benchmarks.harness.Target;
import dev.aer1.benchmarks.harness.Timing;
import dev.aer1.journal.store.JobQuery;
import dev.aer1.journal.store.JournalStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Finding jobs among 100,000 closed jobs of one call. */
final class LargeStoreRows {
  private static final int JOBS = 100_000;
  private static final int PAGE = 50;

  private LargeStoreRows() {}

  static List<Row> rows() {
    return List.of(
        new Row(
            "large/list-by-label",
            "`aer1 list --label`, 100 of 100,000 jobs, whole process",
            "`cat` of the files",
            Target.within(0.5),
            Bench.measuring(LargeStoreRows::listByLabel)),
        newest(
            "files",
            "files",
            (bench, size) -> page(bench, JournalStore.files(folder(bench, size)))),
        newest(
            "postgres",
            "PostgreSQL",
            (bench, size) -> page(bench, PostgresRows.storeOf(bench, folder(bench, size)))));
  }

  private static Row newest(String id, String where, Tenfold.Setup setup) {
    String work = "A page of the 50 newest jobs, on " + where;
    return Tenfold.row("large/newest-" + id, work, JOBS / 10, "jobs", CONSTANT, setup);
  }

  private static Path folder(Bench bench, int size) throws IOException {
    return bench.issuer.folderOfJobs(size);
  }

  private static Timing listByLabel(Bench bench) throws Exception {
    Path folder = folder(bench, JOBS);
    Program list = bench.lab.aer1("list", "--dir", folder, "--label", "customer=7");
    Program cat = Program.of("find", folder, "-name", "*.jsonl", "-exec", "cat", "{}", "+");
    bench.lab.rounds(1, list, cat); // Builds the catalog, and fills the page cache.
    return bench.lab.rounds(5, list, cat);
  }

  private static Contender page(Bench bench, JournalStore store) throws IOException {
    if (store.catalog().jobs(JobQuery.newest(PAGE)).jobs().size() != PAGE) {
      throw new IllegalStateException("the page is not full");
    }
    return bench.repeating(() -> store.catalog().jobs(JobQuery.newest(PAGE)));
  }
}
