package dev.aer1.client;

import dev.aer1.client.ClientException.Reason;
import dev.aer1.client.internal.Follower;
import dev.aer1.client.internal.Follower.Result;
import dev.aer1.client.internal.Http;
import dev.aer1.journal.JobSummary;
import dev.aer1.journal.store.Catalog;
import dev.aer1.journal.store.JobQuery;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.KeyedState;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A publisher's work on one job at a time. It belongs to the publisher's thread. */
final class JobPublishing implements Follower.Work {
  private static final Duration AFTER_A_REFUSED_REMOVAL = Duration.ofMinutes(1);

  private final OwnerApi api;
  private final JournalStore store;
  private final Publish what;
  private final @Nullable Predicate<JobSummary> only;
  private final BiConsumer<String, Exception> onFailure;

  /**
   * The jobs that this server has had. One that it then lacks was unpublished, and must stay so.
   */
  private final KeyedState sent;

  private final RemovalUpload removals;
  private long quietUntil = System.nanoTime();
  private long removalsAt = quietUntil;

  JobPublishing(
      OwnerApi api,
      JournalStore store,
      Publish what,
      @Nullable Predicate<JobSummary> only,
      BiConsumer<String, Exception> onFailure) {
    this.api = api;
    this.store = store;
    this.what = what;
    this.only = only;
    this.onFailure = onFailure;
    sent = store.state("published-" + Http.fingerprint(api.url().toString()));
    removals = new RemovalUpload(api, store, only == null ? null : sent);
  }

  /** A cursor that has passed the jobs which a filter left out is no use without one. */
  String name() {
    return "publishing-" + api.transport().fingerprint(what + (only == null ? "" : " filtered"));
  }

  @Override
  public boolean isReady() {
    return System.nanoTime() - quietUntil >= 0;
  }

  /**
   * Follows the ledger, since a retired job is gone and an erased one may no longer be admitted.
   */
  @Override
  public void eachInterval() {
    try {
      if (System.nanoTime() - removalsAt >= 0) {
        removals.send(false);
      }
    } catch (IOException | RuntimeException e) {
      if (!(e instanceof ClientException failure && waitsOut(failure))) {
        removalsAt = System.nanoTime() + AFTER_A_REFUSED_REMOVAL.toNanos();
      }
      tell(removals.lastJobId(), e);
    }
  }

  /**
   * Tells whether a failure is temporary. All other work would meet the same, so it then waits too.
   */
  private boolean waitsOut(ClientException e) {
    if (e.isTemporary()) {
      Duration pause = e.retryAfter().orElse(api.transport().timeouts.firstPause());
      quietUntil = System.nanoTime() + TimeUnit.NANOSECONDS.convert(pause);
    }
    return e.isTemporary();
  }

  /** A filter cannot be compared with the one before it, so it is shown what was never sent. */
  @Override
  public List<String> missed() throws IOException {
    if (only == null) {
      return List.of();
    }
    List<String> missed = new ArrayList<>();
    Set<String> had = Set.copyOf(sent.keys());
    for (JobQuery query = JobQuery.ALL.limit(5000); query != null; ) {
      Catalog.Page page = store.catalog().jobs(query);
      for (JobSummary job : page.jobs()) {
        if (!had.contains(job.id()) && mayAdmit(only, job)) {
          missed.add(job.id());
        }
      }
      query = page.next().orElse(null);
    }
    return missed;
  }

  private static boolean mayAdmit(Predicate<JobSummary> filter, JobSummary job) {
    try {
      return filter.test(job);
    } catch (RuntimeException toldWhenTheJobIsRun) {
      return true;
    }
  }

  @Override
  public Result run(String jobId, boolean pending, boolean openToo) {
    try {
      Optional<JobSummary> job = JobSummary.read(store, jobId);
      return job.isEmpty() ? Result.SKIPPED : publish(job.get(), openToo);
    } catch (ClientException e) {
      waitsOut(e);
      tell(jobId, e);
      if ("unpublished".equals(e.code) || "retired".equals(e.code)) {
        return Result.SKIPPED;
      }
      boolean refused = e.reason() == Reason.CONFLICT || e.reason() == Reason.REFUSED;
      return refused ? Result.PARKED : Result.FAILED;
    } catch (IOException | RuntimeException e) {
      tell(jobId, e);
      // A damaged job does not mend by waiting.
      return e instanceof RuntimeException ? Result.PARKED : Result.FAILED;
    } catch (LinkageError e) {
      tell(jobId, new IllegalStateException("a library is missing or too old: " + e, e));
      return Result.PARKED;
    }
  }

  private Result publish(JobSummary job, boolean openToo) throws IOException {
    if (!job.closed() && !openToo) {
      return Result.DEFERRED;
    }
    boolean wasSent = sent.get(job.id()).isPresent();
    if (only != null && !only.test(job)) {
      // The server's copy is now behind, which a later filter that admits it has to know.
      return wasSent ? Result.PARKED : Result.SKIPPED;
    }
    RemoteJob remote = new RemoteJob(api, job.id());
    if (wasSent) {
      remote.extend(store, what);
    } else {
      remote.publish(store, what);
      sent.compareAndSet(job.id(), null, "{\"published\":true}");
    }
    return Result.DONE;
  }

  private void tell(String jobId, Exception failure) {
    try {
      onFailure.accept(jobId, failure);
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(Publisher.class).warn("A listener of the publisher threw", e);
    }
  }
}
