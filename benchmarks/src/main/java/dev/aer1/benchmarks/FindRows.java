package dev.aer1.benchmarks;

import static dev.aer1.benchmarks.LargeStoreRows.cat;
import static dev.aer1.benchmarks.LargeStoreRows.race;
import static dev.aer1.benchmarks.Tenfold.CONSTANT;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.benchmarks.harness.Contender;
import dev.aer1.benchmarks.harness.Program;
import dev.aer1.benchmarks.harness.Row;
import dev.aer1.benchmarks.harness.Target;
import dev.aer1.benchmarks.harness.Timing;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.format.StoredLines;
import dev.aer1.search.CallQuery;
import dev.aer1.search.Search;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Finding calls among 100,000 closed jobs of one call, and in one job that grows. */
final class FindRows {
  private static final int JOBS = LargeStoreRows.JOBS;
  private static final int PAGE = 50;

  /** One job in a thousand has it as a label. */
  private static final String WORD = "777";

  private FindRows() {}

  static List<Row> rows() {
    List<Row> rows = new ArrayList<>();
    rows.addAll(wholeProcess("", "files", LargeStoreRows::inFolder));
    rows.addAll(wholeProcess("-postgres", "PostgreSQL", LargeStoreRows::inDatabase));
    rows.add(
        Tenfold.command(
            "find/few-command",
            "`aer1 find` with one hit, whole process",
            JOBS / 10,
            "jobs",
            CONSTANT,
            FindRows::command));
    rows.addAll(inProcess("files", "files", (bench, folder) -> JournalStore.files(folder)));
    rows.addAll(inProcess("postgres", "PostgreSQL", PostgresRows::storeOf));
    rows.add(
        Tenfold.row(
            "find/growing",
            "A call, and then a search for it, in one job",
            100_000,
            "receipts",
            CONSTANT,
            FindRows::growing));
    rows.add(
        new Row(
            "find/memory",
            "`aer1 find` prints all of 1,000,000 receipts, in 128 MiB",
            "",
            Target.COMPLETES,
            Bench.measuring(FindRows::streaming)));
    return rows;
  }

  private static List<Row> wholeProcess(String suffix, String where, Bench.Work<String> store) {
    String work =
        "`aer1 find WORD` in 100,000 jobs, on " + where + ", whole process, after the first search";
    Bench.Work<Program> find = bench -> bench.lab.aer1("find", store.on(bench), WORD);
    return List.of(
        new Row(
            "find/word" + suffix,
            work,
            "`cat` of the files",
            Target.within(0.25),
            Bench.measuring(bench -> race(bench, find.on(bench), cat(bench)))),
        new Row(
            "find/duckdb" + suffix,
            work,
            "DuckDB's scan of the files",
            Target.faster(5),
            Bench.measuring(bench -> race(bench, find.on(bench), duckDb(bench)))));
  }

  private interface Stores {
    JournalStore of(Bench bench, Path folder) throws Exception;
  }

  private static List<Row> inProcess(String id, String where, Stores stores) {
    return List.of(
        Tenfold.row(
            "find/few-" + id,
            "A search with one hit, on " + where,
            JOBS / 10,
            "jobs",
            CONSTANT,
            (bench, size) -> {
              Path folder = bench.issuer.folderOfJobs(size);
              return searching(
                  bench, stores.of(bench, folder), CallQuery.ALL.word(rareWord(folder)), 1);
            }),
        Tenfold.row(
            "find/newest-" + id,
            "A page of the 50 newest calls, on " + where,
            JOBS / 10,
            "jobs",
            CONSTANT,
            (bench, size) ->
                searching(
                    bench,
                    stores.of(bench, bench.issuer.folderOfJobs(size)),
                    CallQuery.ALL.limit(PAGE),
                    PAGE)),
        Row.timed(
            "find/chart-" + id,
            "Counting the calls of 100,000 jobs by hour and outcome, on " + where,
            Bench.measuring(
                bench -> {
                  Search search =
                      Search.longLived(stores.of(bench, bench.issuer.folderOfJobs(JOBS)));
                  Contender count =
                      Contender.once(() -> search.count(CallQuery.ALL, Duration.ofHours(1)));
                  bench.lab.rounds(2, count);
                  return bench.lab.rounds(5, count);
                })));
  }

  private static Contender searching(Bench bench, JournalStore store, CallQuery query, int hits)
      throws IOException {
    Search search = Search.longLived(store);
    if (search.page(query).calls().size() != hits) {
      throw new IllegalStateException("the search does not find " + hits + " calls");
    }
    return bench.repeating(() -> search.page(query));
  }

  /** Returns the id of one call's receipt. */
  private static String rareWord(Path folder) throws IOException {
    return StoredLines.receipt(
            "job-7", Files.readAllLines(folder.resolve("job-7.jsonl")).get(1).getBytes(UTF_8))
        .id();
  }

  private static Contender command(Bench bench, int size) throws Exception {
    Path folder = bench.issuer.folderOfJobs(size);
    Program find = bench.lab.aer1("find", "--dir", folder, rareWord(folder));
    find.turn();
    return find;
  }

  private static Program duckDb(Bench bench) throws IOException {
    String files = bench.issuer.folderOfJobs(JOBS).toString().replace("'", "''") + "/*.jsonl";
    return Program.of(
        "duckdb",
        "-c",
        """
        SELECT id FROM read_ndjson('%s', columns = {id: 'VARCHAR', canonical_bytes: 'VARCHAR'})
        WHERE regexp_matches(decode(from_base64(canonical_bytes)), '\\b%s\\b')"""
            .formatted(files, WORD));
  }

  private static Contender growing(Bench bench, int receipts) throws Exception {
    JournalStore store = JournalStore.files(folderWithLongJob(bench, receipts));
    ReceiptingToolWrapper tools =
        ReceiptingToolWrapper.of(bench.journal(store).job(Issuer.openJobId(receipts)));
    Search search = Search.of(store);
    search.page(CallQuery.ALL.limit(1));
    return bench.repeating(
        () -> {
          String word = UUID.randomUUID().toString();
          tools.call(Call.SEARCH, word, () -> "ok");
          return search.page(CallQuery.ALL.word(word)).calls().get(0);
        });
  }

  private static Timing streaming(Bench bench) throws Exception {
    Program find =
        bench.lab.aer1("find", "--dir", folderWithLongJob(bench, 1_000_000), "--format", "jsonl");
    return bench.lab.rounds(1, find.variable("AER1_JAVA_OPTS", "-Xmx128m"));
  }

  /** Returns a folder that has only a copy of the long job, and is kept. */
  private static Path folderWithLongJob(Bench bench, int receipts) throws Exception {
    Path job = bench.issuer.openJob(receipts);
    Path folder = bench.lab.folder("find-" + receipts);
    Path copy = folder.resolve(job.getFileName());
    if (Files.notExists(copy)) {
      Files.copy(job, copy);
    }
    return folder;
  }
}
