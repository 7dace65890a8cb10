package dev.aer1.journal.removal;

import dev.aer1.journal.JobSummary;
import dev.aer1.journal.RemovalException;
import dev.aer1.journal.RemovedJob;
import dev.aer1.journal.ledger.Ledger;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.format.JobIds;
import dev.aer1.journal.store.format.StoredLines;
import dev.aer1.model.FormatException;
import dev.aer1.verify.Trust;
import dev.aer1.verify.chain.ChainEnd;
import dev.aer1.verify.line.Hashes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run or preview of an erasure or a retirement: checks jobs, and keeps the tally. */
public final class Removing {
  /** Each batch costs a pass over the ledger, so it is as large as the heap allows. */
  static final int BATCH =
      (int) Math.max(100, Math.min(50_000, Runtime.getRuntime().maxMemory() >> 14));

  private static final int MOST_NAMED = 1000;
  private static final int LONGEST_REASON = 1000;

  final JournalStore store;
  final Trust trust;
  final String reason;

  /** Null in a preview. */
  final @Nullable Ledger ledger;

  private final String issuer;
  private final Consumer<RemovedJob> listener;
  private final Map<String, String> refused = new LinkedHashMap<>();
  private long refusals;
  private long done;

  /** A run also finds out now if it may remove nothing, and so enters nothing in vain. */
  public Removing(
      JournalStore store,
      Trust trust,
      String issuer,
      @Nullable Ledger ledger,
      String reason,
      Consumer<RemovedJob> listener)
      throws IOException {
    this.store = store;
    this.trust = trust;
    this.ledger = ledger;
    this.issuer = issuer;
    this.reason = reason;
    this.listener = listener;
    Retiring.requireNoArchive(store);
    if (ledger != null) {
      store.withhold(Map.of());
    }
  }

  public static String requireReason(String reason) {
    if (reason.isBlank()
        || reason.length() > LONGEST_REASON
        || reason.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
      throw new IllegalArgumentException(
          "the reason must be well-formed text of 1 to " + LONGEST_REASON + " characters");
    }
    return reason;
  }

  static List<List<String>> batches(List<String> ids) {
    List<List<String>> batches = new ArrayList<>();
    for (int from = 0; from < ids.size(); from += BATCH) {
      batches.add(ids.subList(from, Math.min(ids.size(), from + BATCH)));
    }
    return batches;
  }

  /** As {@link #check}, but tells of no refusal. */
  List<RemovableJob> passing(Collection<String> ids) throws IOException {
    List<RemovableJob> passed = new ArrayList<>();
    check(ids, passed, (id, why) -> {});
    return passed;
  }

  /**
   * Returns those of some jobs that pass. One that is gone because it was retired is no refusal.
   */
  List<RemovableJob> check(Collection<String> ids) throws IOException {
    List<RemovableJob> passed = new ArrayList<>();
    // Another process may have removed something since the ledger was read, so that is read again.
    List<String> doubtful = new ArrayList<>();
    check(ids, passed, (id, why) -> doubtful.add(id));
    check(doubtful, passed, this::refuse);
    return passed;
  }

  private void check(
      Collection<String> ids, List<RemovableJob> passed, BiConsumer<String, Refusal> failed)
      throws IOException {
    for (Map.Entry<String, Account> job : accounts(ids).entrySet()) {
      try {
        if (exists(job.getKey())) {
          passed.add(ours(RemovableJob.of(store, job.getKey(), trust, job.getValue())));
        } else if (!job.getValue().retired) {
          throw new Refusal("is not in the store");
        }
      } catch (Refusal why) {
        failed.accept(job.getKey(), why);
      }
    }
  }

  /** As {@link #check}. A run first has the ledger take in the closed jobs that it lacks. */
  List<RemovableJob> checkEntered(Collection<String> ids) throws IOException {
    if (ledger == null || ids.isEmpty()) {
      return check(ids);
    }
    ledger.flush();
    List<RemovableJob> passed = check(ids);
    List<String> late = passed.stream().filter(Removing::isLate).map(RemovableJob::id).toList();
    if (!late.isEmpty()) {
      Map<String, String> leftOut = ledger.update().refused();
      passed.removeIf(Removing::isLate);
      for (RemovableJob job : check(late)) {
        if (isLate(job)) {
          String why = leftOut.getOrDefault(job.id(), "it may be another issuer's");
          refuse(job.id(), new Refusal("is not in this issuer's ledger: " + why));
        } else {
          passed.add(job);
        }
      }
    }
    return passed;
  }

  void refuse(String id, Refusal why) {
    refusals += refused.containsKey(id) ? 0 : 1;
    if (refused.size() < MOST_NAMED) {
      refused.put(id, String.valueOf(why.getMessage()));
    }
  }

  void done(RemovedJob job) {
    done++;
    listener.accept(job);
  }

  /** Returns the count of jobs that were done, if none was refused. */
  public long finish() throws RemovalException {
    if (refusals > 0) {
      throw new RemovalException(refused, refusals);
    }
    return done;
  }

  /** A misspelt or forgotten name must not start a second ledger. */
  private RemovableJob ours(RemovableJob job) throws IOException, Refusal {
    String theirs = JobSummary.read(store, job.id()).map(JobSummary::issuer).orElse("");
    if (!theirs.isEmpty() && !theirs.equals(issuer)) {
      throw new Refusal("belongs to the issuer " + theirs + ", not to " + issuer);
    }
    return job;
  }

  private static boolean isLate(RemovableJob job) {
    return job.end().closed() && !job.account().closed;
  }

  private boolean exists(String id) throws IOException {
    try (JobLines job = store.open(id)) {
      return !job.isEmpty();
    }
  }

  private Map<String, Account> accounts(Collection<String> ids) throws IOException {
    Map<String, Account> byId = new LinkedHashMap<>();
    Map<String, Account> bySeal = new HashMap<>();
    for (String id : ids) {
      Account account = new Account();
      byId.put(id, account);
      sealsOf(id).forEach(seal -> bySeal.put(seal, account));
    }
    if (!bySeal.isEmpty()) {
      Account.read(store, trust, bySeal);
    }
    return byId;
  }

  /** Returns the seal of the job's line 1, or if it is gone, of its closing line. */
  private List<String> sealsOf(String id) throws IOException {
    try (JobLines job = store.open(id)) {
      if (!job.isEmpty()) {
        return List.of(Hashes.seal(StoredLines.receipt(id, job.at(1))));
      }
    } catch (FormatException toldByTheVerifier) {
      return List.of();
    }
    return store.catalog().closed(JobIds.first(id)).stream()
        .filter(end -> end.jobId().equals(id))
        .map(ChainEnd::seal)
        .toList();
  }
}
