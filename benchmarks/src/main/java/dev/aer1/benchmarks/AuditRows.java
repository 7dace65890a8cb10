package dev.aer1.benchmarks;

import com.zaxxer.hikari.HikariDataSource;
import dev.aer1.benchmarks.harness.Program;
import dev.aer1.benchmarks.harness.Row;
import dev.aer1.benchmarks.harness.Target;
import dev.aer1.benchmarks.harness.Timing;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.postgres.PostgresStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Auditing 100,000 closed jobs of one call. The command must exit as verified. */
final class AuditRows {
  private static final int JOBS = 100_000;

  private AuditRows() {}

  static List<Row> rows() {
    return List.of(
        row("files", "files", AuditRows::onFiles),
        row("postgres", "PostgreSQL", AuditRows::onPostgres));
  }

  private static Row row(String id, String where, Bench.Work<Timing> work) {
    return new Row(
        "audit/" + id,
        "`aer1 audit` of 100,000 jobs on " + where + ", whole process, in 128 MiB",
        "`cat` of the files",
        Target.within(4),
        Bench.measuring(work));
  }

  private static Timing onFiles(Bench bench) throws Exception {
    Path folder = bench.issuer.folderOfJobs(JOBS);
    return race(bench, JournalStore.files(folder), "--dir", folder);
  }

  private static Timing onPostgres(Bench bench) throws Exception {
    String url = PostgresRows.databaseOf(bench, bench.issuer.folderOfJobs(JOBS));
    HikariDataSource pool = bench.closing(new HikariDataSource());
    pool.setJdbcUrl(url);
    return race(bench, PostgresStore.on(pool), "--database", url);
  }

  private static Timing race(Bench bench, JournalStore store, Object... where) throws Exception {
    Path kept = bench.lab.scratch().resolve("checkpoint");
    Files.writeString(kept, bench.journal(store).ledger().checkpoint().toString());
    Program audit =
        bench
            .lab
            .aer1("audit", "--trust", bench.issuer.trustFile(), "--checkpoint", kept)
            .with(where)
            .variable("AER1_JAVA_OPTS", "-Xmx128m");
    Path folder = bench.issuer.folderOfJobs(JOBS);
    Program cat =
        Program.of("find", folder, "-maxdepth", 1, "-name", "*.jsonl", "-exec", "cat", "{}", "+");
    bench.lab.rounds(1, audit, cat); // Fills the page cache.
    return bench.lab.rounds(3, audit, cat);
  }
}
