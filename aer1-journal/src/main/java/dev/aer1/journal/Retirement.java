package dev.aer1.journal;

import dev.aer1.journal.removal.Removing;
import dev.aer1.journal.removal.Retiring;
import dev.aer1.journal.store.FileNames;
import dev.aer1.journal.store.FileStore;
import dev.aer1.journal.store.JournalStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Deletes closed jobs with their anchors, and says so in the ledger, so that an audit stays {@code
 * verified}. Their ids are never used again, and a conversation goes on without them. Not
 * thread-safe.
 *
 * <pre>{@code
 * Retirement.because("Kept for seven years").before(cutOff).archiveTo(folder).run(journal);
 * }</pre>
 *
 * <p>No job is deleted unless it verifies and is as the ledger says. It works in batches, in
 * bounded memory. After a failure or a crash, run it again. It reaches the store alone: a {@code
 * Publisher} carries it to a server, and backups and exports keep what they have.
 */
public final class Retirement {
  private final String reason;
  private final Set<String> jobIds = new LinkedHashSet<>();
  private @Nullable Instant before;
  private @Nullable FileStore archive;
  private Consumer<RemovedJob> listener = job -> {};

  private Retirement(String reason) {
    this.reason = Removing.requireReason(reason);
  }

  /**
   * Begins a retirement. The reason is kept, and shown in audits, so name no person in it.
   *
   * @throws IllegalArgumentException if it is blank, or longer than 1,000 characters
   */
  public static Retirement because(String reason) {
    return new Retirement(reason);
  }

  /** Adds a job, which must be closed. */
  public Retirement job(String jobId) {
    FileNames.encode(jobId);
    jobIds.add(jobId);
    return this;
  }

  /** Adds all the jobs that were closed before a time. */
  public Retirement before(Instant time) {
    before = time;
    return this;
  }

  /** Has each job and its anchors copied to a folder, and checked there, before it is deleted. */
  public Retirement archiveTo(Path folder) {
    archive = JournalStore.files(folder);
    return this;
  }

  /** Tells a listener of each job that is deleted, or in a preview would be. */
  public Retirement onJob(Consumer<RemovedJob> listener) {
    this.listener = listener;
    return this;
  }

  /** Does what {@link #run} does, but changes nothing. */
  public long preview(Journal journal) throws IOException {
    return retire(Erasure.removing(journal, null, reason, listener));
  }

  /**
   * Retires the jobs, and returns their count. One that was retired before is no error.
   *
   * @throws RemovalException if a job is unknown, is open, fails its checks or cannot be archived
   */
  public long run(Journal journal) throws IOException {
    return retire(Erasure.removing(journal, journal.ledger(), reason, listener));
  }

  private long retire(Removing run) throws IOException {
    Retiring steps = new Retiring(run, archive);
    steps.retire(jobIds);
    if (before != null) {
      steps.retireBefore(before, jobIds);
    }
    return run.finish();
  }
}
