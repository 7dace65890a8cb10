package dev.aer1.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.benchmarks.harness.Contender;
import dev.aer1.benchmarks.harness.Row;
import dev.aer1.benchmarks.harness.Target;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.server.ConsoleServer;
import java.io.IOException;
import java.util.List;

/** Whole views of the console over HTTP, on 100,000 closed jobs of one call. */
final class ConsoleRows {
  private static final int JOBS = 100_000;

  private ConsoleRows() {}

  static List<Row> rows() {
    return List.of(
        row("overview", "The console's first page, with its chart", Tenfold.LINEAR, ""),
        row("search", "A search in the console, 1 job in 1,000", Tenfold.LINEAR, "/calls?q=777"),
        row("jobs", "The console's 50 newest jobs", Tenfold.CONSTANT, "/jobs"));
  }

  private static Row row(String id, String work, Target target, String view) {
    return Tenfold.row(
        "console/" + id, work, JOBS / 10, "jobs", target, (bench, size) -> at(bench, size, view));
  }

  /** Waits until the index is built and the audit has ended, which would share the processor. */
  private static Contender at(Bench bench, int size, String view) throws Exception {
    JournalStore store = JournalStore.files(bench.issuer.folderOfJobs(size));
    String home = bench.closing(ConsoleServer.builder(store).start()).url().toString();
    whole(home + "/audit");
    if (!whole(home + view).contains("/jobs/job-")) {
      throw new IllegalStateException("the view lists nothing");
    }
    return bench.repeating(() -> whole(home + view));
  }

  /** Asks again for a view that came without one of its parts. */
  private static String whole(String url) throws IOException, InterruptedException {
    while (true) {
      String page = new String(Web.get(url), UTF_8);
      if (page.indexOf("data-pending", page.indexOf("<body")) < 0) {
        return page;
      }
      Thread.sleep(100);
    }
  }
}
