package dev.aer1.journal.removal;

import static java.util.Objects.requireNonNull;

import dev.aer1.journal.JobSummary;
import dev.aer1.journal.RemovedJob;
import dev.aer1.journal.ledger.Ledger;
import dev.aer1.journal.ledger.StoredLedger;
import dev.aer1.journal.store.Catalog;
import dev.aer1.journal.store.FileStore;
import dev.aer1.journal.store.JobQuery;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.StoreCopy;
import dev.aer1.verify.audit.LineRange;
import dev.aer1.verify.io.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The steps of a retirement: check, archive, check the archive, enter, delete. Each can be
 * repeated.
 */
public record Retiring(Removing run, @Nullable FileStore archive) {
  /**
   * Retires the closed jobs that ended before a time, but for some, a page of the catalog at a
   * time.
   */
  public void retireBefore(Instant time, Set<String> except) throws IOException {
    Map<String, String> unreadable = new TreeMap<>();
    JobQuery query = JobQuery.ALL.active(Instant.MIN, time).limit(Removing.BATCH);
    while (query != null) {
      Catalog.Page page = run.store.catalog().jobs(query);
      unreadable.putAll(page.unreadable());
      retire(
          page.jobs().stream()
              .filter(job -> job.closed() && job.lastWriteAt().isBefore(time))
              .map(JobSummary::id)
              .filter(id -> !except.contains(id))
              .toList());
      query = page.next().orElse(null);
    }
    unreadable
        .keySet()
        .forEach(id -> run.refuse(id, new Refusal("is damaged, so its age is unknown")));
  }

  public void retire(Collection<String> ids) throws IOException {
    for (List<String> batch : Removing.batches(List.copyOf(ids))) {
      retireBatch(batch);
    }
  }

  private void retireBatch(List<String> ids) throws IOException {
    List<RemovableJob> jobs = new ArrayList<>();
    for (RemovableJob job : run.checkEntered(ids)) {
      if (job.end().closed()) {
        jobs.add(job);
      } else {
        run.refuse(job.id(), new Refusal("is open; close it first"));
      }
    }
    Ledger ledger = run.ledger;
    if (archive != null) {
      requireApart(archive, jobs);
      jobs = ledger == null || jobs.isEmpty() ? jobs : archived(archive, jobs);
    }
    if (ledger != null && !jobs.isEmpty()) {
      List<String> going = jobs.stream().map(RemovableJob::id).toList();
      ledger.enterRetired(going, run.reason);
      run.store.deleteAll(going);
    }
    for (RemovableJob job : jobs) {
      run.done(new RemovedJob(job.id(), List.of(new LineRange(1, job.end().entries())), false));
    }
  }

  /** An audit holds an archive to its store's ledger, so an erasure in it would be tampering. */
  static void requireNoArchive(JournalStore store) throws IOException {
    if (store instanceof FileStore folder && Files.exists(markOf(folder))) {
      throw new IOException(
          "the folder is an archive of retired jobs, which must stay as they were retired."
              + " To be rid of one, delete its file");
    }
  }

  private static Path markOf(FileStore archive) {
    return archive.file("any").resolveSibling(".archive");
  }

  /** A job would pass for its own copy, and then be deleted. */
  private void requireApart(FileStore archive, List<RemovableJob> jobs) throws IOException {
    boolean same = !StoredLedger.list(archive).isEmpty();
    if (run.store instanceof FileStore folder) {
      for (RemovableJob job : jobs) {
        Path copy = archive.file(job.id());
        same |= Files.exists(copy) && Files.isSameFile(copy, folder.file(job.id()));
      }
    }
    if (same) {
      throw new IOException("the archive is a store that is in use; give it a folder of its own");
    }
  }

  /** Returns the jobs of which the archive now has a durable copy that passes the same checks. */
  private List<RemovableJob> archived(FileStore archive, List<RemovableJob> jobs)
      throws IOException {
    Map<String, BitSet> unfinished = new HashMap<>();
    jobs.forEach(job -> unfinished.put(job.id(), job.due()));
    unfinished.values().removeIf(BitSet::isEmpty);
    run.store.withhold(unfinished);
    Path mark = markOf(archive);
    PrivateFiles.createDirectories(requireNonNull(mark.toAbsolutePath().getParent()));
    PrivateFiles.open(mark, StandardOpenOption.CREATE, StandardOpenOption.WRITE).close();
    List<RemovableJob> archived = new ArrayList<>();
    for (RemovableJob job : jobs) {
      try {
        Optional<String> conflict = StoreCopy.copyJob(run.store, archive, job.id());
        if (conflict.isPresent()) {
          throw new Refusal("could not be copied, as " + conflict.get());
        }
        RemovableJob copy = RemovableJob.of(archive, job.id(), run.trust, job.account());
        if (!copy.end().equals(job.end()) || !copy.due().isEmpty()) {
          throw new Refusal("is another job there, or still has payloads that were erased");
        }
        archived.add(job);
      } catch (Refusal why) {
        run.refuse(
            job.id(), new Refusal("has no sound copy in the archive: it " + why.getMessage()));
      }
    }
    return archived;
  }
}
