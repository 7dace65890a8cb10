package dev.aer1.journal;

import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.LineStore;
import dev.aer1.model.Anchor;
import dev.aer1.model.FormatException;
import dev.aer1.verify.Anchors;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * The anchors that a store keeps beside one job. Lines are only ever added. Threads and processes
 * may share it.
 */
public final class AnchorLog {
  private final LineStore store;
  private final String jobId;

  private AnchorLog(LineStore store, String jobId) {
    this.store = store;
    this.jobId = jobId;
  }

  /** Returns a job's log, which may be empty. */
  public static AnchorLog of(JournalStore store, String jobId) {
    return new AnchorLog(store.anchors(), jobId);
  }

  /**
   * Returns the anchors, oldest first. Read them before the job: it then has all that they cover.
   *
   * @throws FormatException if a line is not an anchor
   */
  public List<Anchor> read() throws IOException {
    try (JobLines lines = store.open(jobId)) {
      return Anchors.read(lines.from(1));
    }
  }

  /**
   * Keeps those of these anchors that are not kept yet, durably.
   *
   * @return false, having kept none, if the log would then have more than so many bytes
   */
  public boolean keepAll(List<Anchor> anchors, long mostBytes) throws IOException {
    while (true) {
      try (JobLines lines = store.open(jobId)) {
        Set<Anchor> kept = new HashSet<>(Anchors.read(lines.from(1)));
        List<byte[]> fresh = anchors.stream().filter(kept::add).map(Anchors::line).toList();
        if (lines.size() + fresh.stream().mapToLong(line -> line.length).sum() > mostBytes) {
          return false;
        } else if (store.append(jobId, lines.version(), fresh).isPresent()) {
          return true;
        }
      }
    }
  }

  /** Removes the log for good, as when its job's id is to be used again. */
  public void delete() throws IOException {
    store.delete(jobId);
  }

  /**
   * Chooses an anchor in view of those that are kept, and keeps it durably unless it is among them.
   * If another writer adds one meanwhile, the choice is made again.
   */
  public Anchor keep(Function<List<Anchor>, Anchor> choice) throws IOException {
    while (true) {
      try (JobLines lines = store.open(jobId)) {
        List<Anchor> kept = Anchors.read(lines.from(1));
        Anchor chosen = choice.apply(kept);
        if (kept.contains(chosen)
            || store.append(jobId, lines.version(), List.of(Anchors.line(chosen))).isPresent()) {
          return chosen;
        }
      }
    }
  }
}
