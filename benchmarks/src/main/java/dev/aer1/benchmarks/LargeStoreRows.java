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
  static final int JOBS = 100_000;
  private static final int PAGE = 50;

  private LargeStoreRows() {}

  static List<Row> rows() {
    return List.of(
        listByLabel("", "files", LargeStoreRows::inFolder),
        listByLabel("-postgres", "PostgreSQL", LargeStoreRows::inDatabase),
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

  /** Returns the option that gives a command the large store as files. */
  static String inFolder(Bench bench) throws IOException {
    return "--dir=" + folder(bench, JOBS);
  }

  /** Returns the option that gives a command the large store in a new database. */
  static String inDatabase(Bench bench) throws Exception {
    return "--database=" + PostgresRows.databaseOf(bench, folder(bench, JOBS));
  }

  static Program cat(Bench bench) throws IOException {
    return Program.of("find", folder(bench, JOBS), "-name", "*.jsonl", "-exec", "cat", "{}", "+");
  }

  /** The first round builds the catalog or the index, and fills the page cache. */
  static Timing race(Bench bench, Program ours, Program other) throws Exception {
    bench.lab.rounds(1, ours, other);
    return bench.lab.rounds(5, ours, other);
  }

  private static Row listByLabel(String suffix, String where, Bench.Work<String> store) {
    return new Row(
        "large/list-by-label" + suffix,
        "`aer1 list --label`, 100 of 100,000 jobs, on " + where + ", whole process",
        "`cat` of the files",
        Target.within(0.5),
        Bench.measuring(
            bench ->
                race(
                    bench,
                    bench.lab.aer1("list", store.on(bench), "--label", "customer=7"),
                    cat(bench))));
  }

  private static Contender page(Bench bench, JournalStore store) throws IOException {
    if (store.catalog().jobs(JobQuery.newest(PAGE)).jobs().size() != PAGE) {
      throw new IllegalStateException("the page is not full");
    }
    return bench.repeating(() -> store.catalog().jobs(JobQuery.newest(PAGE)));
  }
}
