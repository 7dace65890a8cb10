package dev.aer1.journal.store;

import dev.aer1.journal.ledger.log.LedgerCopy;
import dev.aer1.journal.store.JobCopy.Conflict;
import dev.aer1.journal.store.format.AreaNames;
import dev.aer1.journal.threads.DaemonPool;
import dev.aer1.verify.chain.ChainEnd;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Copies a whole store into another: jobs, anchors, the ids of archived jobs, state and areas. It
 * only ever adds to the destination, and reads back what it added. So it can be run again, after a
 * crash or when the source has grown. It verifies no signature. It carries the ledgers too, and
 * ends them in the source, so that only one copy goes on.
 */
public final class StoreCopy {
  /**
   * What one run added, and what it did not.
   *
   * @param jobs the count of jobs that got lines
   * @param values the count of other records, such as tokens and the ids of archived jobs
   * @param conflicts a sentence for each thing that the destination does not have as the source has
   * @param notes a sentence for each torn fragment, which stays behind, each damaged job, and each
   *     ledger that was carried
   */
  public record Result(
      long jobs,
      long lines,
      long anchors,
      long values,
      List<String> conflicts,
      List<String> notes) {}

  private static final int THREADS = 8;
  private static final int QUEUED = 4 * THREADS;

  private final DaemonPool threads = new DaemonPool("aer1-copy", THREADS);
  private final Semaphore slots = new Semaphore(QUEUED);
  private final LongAdder jobs = new LongAdder();
  private final LongAdder lines = new LongAdder();
  private final LongAdder anchors = new LongAdder();
  private final LongAdder values = new LongAdder();
  private final Queue<String> conflicts = new ConcurrentLinkedQueue<>();
  private final Queue<String> notes = new ConcurrentLinkedQueue<>();
  private volatile @Nullable Throwable failure;

  private StoreCopy() {}

  /**
   * Copies what the destination lacks. A conflict stops only its own job or key.
   *
   * @throws IOException if either store cannot be used; what was copied until then stays
   */
  public static Result copy(JournalStore from, JournalStore to) throws IOException {
    StoreCopy copy = new StoreCopy();
    try {
      copy.new Area("", from, to, false).copy(Set.of(), false);
    } finally {
      copy.threads.shutdownNow();
      copy.threads.stop(Duration.ofSeconds(30));
      from.releaseThreads();
      to.releaseThreads();
    }
    return new Result(
        copy.jobs.sum(),
        copy.lines.sum(),
        copy.anchors.sum(),
        copy.values.sum(),
        copy.conflicts.stream().sorted().toList(),
        copy.notes.stream().sorted().toList());
  }

  /** Copies what the destination lacks of one job and its anchors, or says why it cannot. */
  public static Optional<String> copyJob(JournalStore from, JournalStore to, String jobId)
      throws IOException {
    try {
      new JobCopy(from, to, jobId).run(true);
      return Optional.empty();
    } catch (Conflict e) {
      return Optional.of(describe(e));
    }
  }

  private interface Task {
    void run() throws IOException;
  }

  /** Each task ends within the stores' own time-outs, and so does this wait. */
  private void awaitTasks() throws IOException {
    try {
      slots.acquire(QUEUED);
      slots.release(QUEUED);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the copy was interrupted");
    }
    Throwable thrown = failure;
    if (thrown != null) {
      throw new IOException("the copy stopped, and can be run again: " + describe(thrown), thrown);
    }
  }

  private static String describe(Throwable thrown) {
    return Objects.requireNonNullElse(thrown.getMessage(), thrown.toString());
  }

  /** The store itself, or an area at any depth. */
  private final class Area {
    private final String path;
    private final JournalStore from;
    private final JournalStore to;
    private final boolean isOldList;

    Area(String path, JournalStore from, JournalStore to, boolean isOldList) {
      this.isOldList = isOldList;
      this.path = path;
      this.from = from;
      this.to = to;
    }

    /**
     * The ledgers come first, so that the copy has all that they tell of. State comes next, since
     * it tells whose a job is and whether it was taken away. A job or an area that is named after a
     * key in conflict gets no new job.
     */
    void copy(Set<String> disputedAbove, boolean disputed) throws IOException {
      Predicate<String> wanted = wantedNames();
      new LedgerCopy(from, to, note -> notes.add(path + note), fault -> conflicts.add(path + fault))
          .run();
      Set<String> disputedKeys = copyState(wanted);
      Set<String> ids = new HashSet<>(from.jobIds());
      Set<String> withLines = Set.copyOf(ids);
      ids.addAll(from.anchors().jobIds());
      for (String id : ids) {
        submit("job " + id, () -> copyJob(id, !disputed && !disputedAbove.contains(id)));
      }
      from.catalog()
          .forEachClosed(
              end -> {
                if (!withLines.contains(end.jobId())) {
                  submit("archived job " + end.jobId(), () -> copyClosed(end));
                }
              });
      awaitTasks();
      for (String name : from.areaNames().stream().filter(wanted).toList()) {
        if (name.equals(JournalStore.LEDGER_AREA)) {
          continue;
        }
        boolean isList = StateCopy.OLD_LISTS.contains(name);
        new Area(path + "area " + name + ", ", from.area(name), to.area(name), isList)
            .copy(disputedKeys, disputedKeys.stream().anyMatch(key -> name.endsWith("-" + key)));
        if (isList) {
          new StateCopy(from, to).reopenMigration();
        }
      }
    }

    /** Tells which tables and areas to copy: all, unless the stores are those of two servers. */
    private Predicate<String> wantedNames() throws IOException {
      Optional<String> token = new StateCopy(from, to).clashingToken();
      if (token.isEmpty()) {
        return name -> true;
      }
      conflicts.add(
          "%sserver-tokens %s: the destination has another token of that name, so nothing of the server's is copied"
              .formatted(path, token.get()));
      return name -> !name.startsWith(AreaNames.OF_SERVER);
    }

    /** Returns the keys that are in conflict. */
    private Set<String> copyState(Predicate<String> wanted) throws IOException {
      Set<String> disputed = ConcurrentHashMap.newKeySet();
      for (String table :
          from.stateNames().stream().filter(wanted.and(StateCopy::isCopied)).toList()) {
        for (String key : from.state(table).keys()) {
          submit(table + " " + key, () -> copyValue(table, key, disputed));
        }
      }
      awaitTasks();
      return disputed;
    }

    private void copyValue(String table, String key, Set<String> disputed) throws IOException {
      StateCopy.Outcome outcome = new StateCopy(from, to).copy(table, key);
      values.add(outcome == StateCopy.Outcome.COPIED ? 1 : 0);
      if (outcome == StateCopy.Outcome.CONFLICT) {
        disputed.add(key);
        throw new Conflict("the destination has another value, which it keeps");
      }
    }

    private void copyJob(String id, boolean mayStart) throws IOException {
      JobCopy job = new JobCopy(from, to, id);
      try {
        if (!isOldList) {
          job.faults().forEach(fault -> notes.add(path + "job " + id + ": " + fault));
        }
        job.run(mayStart);
        if (job.keepsErased()) {
          notes.add(
              path
                  + "job "
                  + id
                  + ": the destination still has payloads that the source has erased; erase them there too");
        }
      } finally {
        jobs.add(job.lines() > 0 && !isOldList ? 1 : 0);
        (isOldList ? values : lines).add(job.lines());
        anchors.add(job.anchors());
      }
    }

    private void copyClosed(ChainEnd end) throws IOException {
      List<ChainEnd> known = JobCopy.closedEnds(to, end.jobId());
      try (JobLines job = to.open(end.jobId())) {
        if (known.contains(end)) {
          if (!job.isEmpty()) {
            notes.add(
                "%sjob %s: the source no longer has it; if it was retired, retire it in the destination too"
                    .formatted(path, end.jobId()));
          }
          return;
        } else if (!known.isEmpty() || !job.isEmpty()) {
          throw new Conflict("the destination's job of that id does not end as this one did");
        }
      }
      to.catalog().addClosed(end);
      if (!JobCopy.closedEnds(to, end.jobId()).contains(end)) {
        throw new Conflict("the destination did not keep its id");
      }
      values.increment();
    }

    private void submit(String name, Task task) {
      try {
        if (failure == null) {
          slots.acquire();
          threads.execute(() -> run(name, task));
        }
      } catch (InterruptedException toldByAwaitTasks) {
        Thread.currentThread().interrupt();
      }
    }

    private void run(String name, Task task) {
      try {
        try {
          task.run();
        } catch (Conflict e) {
          conflicts.add(path + name + ": " + describe(e));
        } catch (IOException | RuntimeException e) {
          // If these fail too, the fault is not this one's, and all the others would meet it.
          from.stateNames();
          to.append("copy", JobLines.Version.EMPTY, List.of());
          conflicts.add(path + name + ": it could not be copied: " + describe(e));
        }
      } catch (IOException | RuntimeException | Error e) {
        failure = e;
      } finally {
        slots.release();
      }
    }
  }
}
