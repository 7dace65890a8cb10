package dev.aer1.cli.read;

import dev.aer1.cli.options.QueryOptions;
import dev.aer1.cli.options.StoreOptions;
import dev.aer1.cli.shell.Action;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import dev.aer1.cli.view.CallTable;
import dev.aer1.journal.store.FileStore;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.display.Wording;
import dev.aer1.search.CallCsv;
import dev.aer1.search.CallQuery;
import dev.aer1.search.Search;
import dev.aer1.search.SearchReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "find",
    header = "Find calls, newest first.",
    description = {
      "Searches what the journals keep, and verifies nothing.",
      "Exits 0 with matches, 1 with none, and 2 on an error or if there are none and a job is damaged."
    })
public final class FindCommand implements Action {
  enum Format {
    TABLE,
    JSONL,
    CSV
  }

  @Mixin StoreOptions store = new StoreOptions();
  @Mixin QueryOptions filters = new QueryOptions();

  @Option(names = "--limit", paramLabel = "N", description = "Only the newest so many.")
  @Nullable Long limit;

  @Option(
      names = "--format",
      paramLabel = "WORD",
      description = "table (the default), jsonl or csv.")
  @Nullable Format format;

  @Option(
      names = "--column",
      paramLabel = "PATH",
      description = "Add a value, such as /inputs/amount, as a column of the CSV.")
  List<String> columns = new ArrayList<>();

  @Option(
      names = "--follow",
      description = "Print the calls so far and then each new one, as JSON lines, until stopped.")
  boolean follow;

  @Option(
      names = "--cursor",
      paramLabel = "FILE",
      description = "Where --follow keeps its place, to go on from there after a restart.")
  @Nullable Path cursor;

  @Option(
      names = "--no-index",
      description = "Read every job, and neither trust nor write the index.")
  boolean noIndex;

  @Override
  public int run(Shell shell) throws IOException {
    requireFittingOptions();
    JournalStore jobs = store.open(shell);
    if (jobs instanceof FileStore && !follow && !Files.isDirectory(Path.of(store.place(shell)))) {
      throw new Failure("there is no folder " + store.place(shell));
    }
    Search search = noIndex ? Search.withoutIndex(jobs) : Search.of(jobs);
    CallQuery query = filters.query(shell, jobs);
    if (follow) {
      return new Following(shell, cursor).run(search, query);
    }
    CompletableFuture<Void> hint = hintIfSlow(shell);
    SearchReport report = print(shell, search, limit == null ? query : query.limit(limit));
    hint.cancel(false);
    shell.out().flush();
    if (report.found() == 0) {
      shell.note("no call matches in " + store.place(shell));
    } else if (report.next().isPresent()) {
      shell.note("more calls match than --limit shows");
    }
    if (report.unsearchable() > 0) {
      noteUnsearchable(shell, report.unsearchable());
    }
    report.damaged().forEach((id, fault) -> noteDamage(shell, id, fault));
    return report.found() > 0 ? 0 : report.damaged().isEmpty() ? 1 : Failure.EXIT_CODE;
  }

  static void noteUnsearchable(Shell shell, long calls) {
    shell.note(
        Wording.count(calls, "call") + " could not be searched in full: the content is not kept");
  }

  static void noteDamage(Shell shell, String jobId, String fault) {
    shell.note("the job " + jobId + " is damaged, and was searched only in part: " + fault);
  }

  private CompletableFuture<Void> hintIfSlow(Shell shell) {
    return noIndex || !shell.terminal().interactive()
        ? new CompletableFuture<>()
        : CompletableFuture.runAsync(
            () -> shell.note("still searching; jobs that are new to the index take a while"),
            CompletableFuture.delayedExecutor(3, TimeUnit.SECONDS));
  }

  private SearchReport print(Shell shell, Search search, CallQuery query) throws IOException {
    if (format == Format.JSONL) {
      return search.forEach(query, call -> shell.println(call.toJson()));
    } else if (format == Format.CSV) {
      CallCsv csv = new CallCsv(shell.out(), columns);
      SearchReport report = search.forEach(query, csv::write);
      csv.flush();
      return report;
    }
    CallTable table = new CallTable(shell);
    SearchReport report = search.forEach(query, table::add);
    table.flush();
    return report;
  }

  private void requireFittingOptions() {
    if (!columns.isEmpty() && format != Format.CSV) {
      throw new Failure("--column needs --format csv");
    } else if (cursor != null && !follow) {
      throw new Failure("--cursor needs --follow");
    } else if (follow && (limit != null || (format != null && format != Format.JSONL))) {
      throw new Failure(
          "--follow prints JSON lines without end, so it takes neither --limit nor another --format");
    }
  }
}
