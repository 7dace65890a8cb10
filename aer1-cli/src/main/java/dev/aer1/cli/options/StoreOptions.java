package dev.aer1.cli.options;

import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import dev.aer1.journal.JobSummary;
import dev.aer1.journal.Journal;
import dev.aer1.journal.store.Catalog;
import dev.aer1.journal.store.JobQuery;
import dev.aer1.journal.store.JournalStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where jobs lie. Every command that reads or writes a store gets it here. */
public final class StoreOptions {
  private static final int PAGE = 5000;

  @Option(
      names = "--dir",
      paramLabel = "DIR",
      description =
          "The folder of jobs. Default: $AER1_DIR, else receipts in $AER1_HOME or ~/.aer1.")
  public @Nullable String directory;

  @Option(
      names = "--database",
      paramLabel = "URL",
      description = "A PostgreSQL database, in place of a folder. Default: $AER1_DATABASE.")
  public @Nullable String database;

  private @Nullable JournalStore opened;

  public JournalStore open(Shell shell) {
    if (opened == null) {
      DatabaseUrl url = url(shell);
      opened = url == null ? JournalStore.files(directory(shell)) : Database.open(url, shell);
    }
    return opened;
  }

  public interface PageAction {
    void accept(List<JobSummary> jobs) throws IOException;
  }

  /**
   * Goes through as many jobs as a query's limit, in pages that are not empty. Returns those met
   * that cannot be read, each with the reason.
   */
  public Map<String, String> forEachPage(Shell shell, JobQuery query, PageAction action)
      throws IOException {
    Map<String, String> unreadable = new TreeMap<>();
    int left = query.limit();
    for (JobQuery next = query; next != null && left > 0; ) {
      Catalog.Page page = open(shell).catalog().jobs(next.limit(Math.min(left, PAGE)));
      unreadable.putAll(page.unreadable());
      if (!page.jobs().isEmpty()) {
        action.accept(page.jobs());
      }
      left -= page.jobs().size();
      next = page.next().orElse(null);
    }
    return unreadable;
  }

  /** Returns options that name the same store from any folder and any environment. */
  public List<String> asArguments(Shell shell) {
    DatabaseUrl url = url(shell);
    return url == null
        ? List.of("--dir", directory(shell).toAbsolutePath().toString())
        : List.of("--database", url.forSettings());
  }

  /** Says where the jobs lie, for a message. */
  public String place(Shell shell) {
    DatabaseUrl url = url(shell);
    return url == null ? directory(shell).toString() : url.toString();
  }

  /** Says that a job is not in the store, and whether it once was. */
  public Failure noSuchJob(Shell shell, String id) {
    String missing = "there is no job " + id + " in " + place(shell);
    return new Failure(
        wasClosed(shell, id)
            ? missing + " any more. If it was retired, 'aer1 audit' says when and why."
            : missing + ". 'aer1 list' shows the jobs.");
  }

  private boolean wasClosed(Shell shell, String id) {
    try {
      return open(shell).catalog().closed(id).stream().anyMatch(end -> end.jobId().equals(id));
    } catch (IOException unreadableCatalog) {
      return false;
    }
  }

  /** Either option outranks both variables. Two of the same rank are refused, not ranked. */
  private @Nullable DatabaseUrl url(Shell shell) {
    if (directory != null && database != null) {
      throw new Failure("give either --dir or --database, not both");
    }
    Optional<String> url = shell.setting(database, "AER1_DATABASE");
    if (directory != null || url.isEmpty()) {
      return null;
    }
    if (database == null && shell.variable("AER1_DIR").isPresent()) {
      throw new Failure("AER1_DIR and AER1_DATABASE are both set; unset one, or give an option");
    }
    return new DatabaseUrl(url.get());
  }

  private Path directory(Shell shell) {
    Optional<String> folder = shell.setting(directory, "AER1_DIR");
    if (folder.isEmpty()) {
      return Journal.defaultKeyFile().resolveSibling("receipts");
    }
    if (folder.get().contains("://")) {
      throw new Failure("the folder of jobs is a URL. For a database, use --database.");
    }
    return Path.of(folder.get());
  }
}
