package dev.aer1.server.state;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Members;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.server.state.ReceiptIndex.Entry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Leads from an id to a public job or receipt. Private jobs are never entered, so it cannot be used
 * to probe for them.
 *
 * <p>Entries are only pointers, which are checked against the job when they are followed, so none
 * is ever removed. An id's first entry decides for good whose it is, and for a receipt also what it
 * says: a publisher chooses its own ids, and must not come to answer for another's.
 */
public final class PublicIndex {
  private static final int BATCH = 100_000;

  /** A public receipt and its job. */
  public record Found(OwnedJob job, StoredJob.Line line) {}

  private final StateTable jobIds;
  private final ReceiptIndex receipts;
  private final Jobs jobs;

  /** Spares concurrent writers of a job from each entering the same lines. */
  private final LoadingCache<List<String>, ReentrantLock> entering =
      Caffeine.newBuilder().weakValues().executor(Runnable::run).build(job -> new ReentrantLock());

  PublicIndex(JournalStore store, Jobs jobs) {
    this.jobIds = new StateTable(store, "public-ids");
    this.receipts = new ReceiptIndex(store);
    this.jobs = jobs;
  }

  public OwnedJob makePublic(OwnedJob job) throws IOException {
    addOwner(job.owner(), job.id());
    return catchUp(jobs.update(job, latest -> latest.withPublic(true)));
  }

  /**
   * Enters a job's new lines if it is public, and returns its latest state. It is called after each
   * write, repeated ones too, so a retry makes up for a server that died in between.
   */
  public OwnedJob catchUp(OwnedJob written) throws IOException {
    OwnedJob job = latest(written);
    if (!job.isPublic()) {
      return job;
    }
    ReentrantLock lock = entering.get(List.of(job.owner(), job.id()));
    lock.lock();
    try {
      return enterNewLines(latest(job));
    } finally {
      lock.unlock();
    }
  }

  /** Blanks the entries that lead to a job which is about to be deleted for good. */
  public void blank(OwnedJob job) throws IOException {
    try (StoredJob stored = jobs.open(job)) {
      for (long done = 0; done < job.indexed(); done += BATCH) {
        receipts.add(
            stored.read(
                done + 1, Math.min(BATCH, job.indexed() - done), line -> entryOf(job, line)),
            (present, ours) -> present.equals(ours) ? present.blank() : present);
      }
    }
  }

  /** Finds a public job: this token's, or with none given, that of the id's first owner. */
  public Optional<OwnedJob> job(@Nullable String owner, String id) throws IOException {
    List<String> owners = Jobs.fault(id).isPresent() ? List.of() : owners(jobIds.get(id));
    Optional<String> chosen =
        owners.stream().filter(each -> owner == null || each.equals(owner)).findFirst();
    return chosen.isEmpty() ? Optional.empty() : publicJob(chosen.get(), id);
  }

  public Optional<Found> receipt(@Nullable String owner, String id) throws IOException {
    Entry entry = receipts.find(owner, id).orElse(null);
    OwnedJob job = entry == null ? null : publicJob(entry.owner(), entry.jobId()).orElse(null);
    if (entry == null || job == null) {
      return Optional.empty();
    }
    try (StoredJob stored = jobs.open(job)) {
      return stored
          .at(entry.seq(), id)
          .filter(line -> entryOf(job, line.receipt()).equals(entry))
          .map(line -> new Found(job, line));
    }
  }

  public List<OwnedJob> publicJobs(int most) throws IOException {
    List<OwnedJob> found = new ArrayList<>();
    for (String id : jobIds.keys()) {
      for (String owner : owners(jobIds.get(id))) {
        if (found.size() == most) {
          return found;
        }
        publicJob(owner, id).ifPresent(found::add);
      }
    }
    return found;
  }

  void addOwner(String owner, String jobId) throws IOException {
    jobIds.update(
        jobId,
        stored -> {
          List<String> owners =
              Stream.concat(owners(stored).stream(), Stream.of(owner)).distinct().toList();
          return JsonObject.builder().put("owners", JsonArray.ofStrings(owners)).build();
        });
  }

  /** A job's history never changes, so what was entered holds even after it was unpublished. */
  private OwnedJob enterNewLines(OwnedJob job) throws IOException {
    OwnedJob latest = job;
    try (StoredJob stored = jobs.open(job)) {
      long entries = stored.entries();
      for (long done = job.indexed(); done < entries; done += BATCH) {
        receipts.add(stored.read(done + 1, BATCH, line -> entryOf(job, line)), Entry::orMoved);
        long reached = Math.min(entries, done + BATCH);
        latest = jobs.update(job, now -> now.withIndexed(reached));
      }
    }
    return latest;
  }

  private OwnedJob latest(OwnedJob job) throws IOException {
    return jobs.find(job.owner(), job.id()).orElse(job);
  }

  private Optional<OwnedJob> publicJob(String owner, String id) throws IOException {
    return jobs.find(owner, id).filter(OwnedJob::isPublic);
  }

  private static List<String> owners(Optional<JsonObject> stored) {
    return StateTable.texts(stored, "owners");
  }

  private static Entry entryOf(OwnedJob job, Receipt line) {
    String says = line.toJson().requiredText(Members.METADATA_HASH);
    return Entry.of(line.id(), job.owner(), job.id(), StoredJob.seqOf(line), says);
  }
}
