package dev.aer1.journal.write;

import dev.aer1.journal.CloseReason;
import dev.aer1.journal.RecordingException;
import dev.aer1.journal.chain.Chain;
import dev.aer1.journal.chain.Commit;
import dev.aer1.journal.chain.Request;
import dev.aer1.journal.chain.Result;
import dev.aer1.journal.chain.Uninterruptibly;
import dev.aer1.journal.draft.OwnEntries;
import dev.aer1.journal.store.format.JobIds;
import dev.aer1.model.Receipt;
import dev.aer1.verify.chain.ChainEnd;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A job and those that continue it once it is closed. A conversation goes on in the next job. Any
 * other job refuses what comes after its closing line, except for results: each batch of those gets
 * a job of its own. {@link #write} is for one thread at a time.
 */
public final class JobSeries {
  private final Settings settings;
  private final OwnEntries own;
  private final String firstId;
  private final boolean conversation;
  private final LeaseRenewer lease;
  private volatile Chain chain;

  /** Whether the catalog has yet to be asked how far the conversation has come. */
  private boolean unlocated;

  /** Whether the catalog calls the job closed, which the next write will check. */
  private boolean closedInCatalog;

  /**
   * Does not touch the store yet.
   *
   * @param isNew whether the id was just drawn at random
   */
  public JobSeries(
      Settings settings, OwnEntries own, String firstId, boolean conversation, boolean isNew) {
    this.settings = settings;
    this.own = own;
    this.firstId = firstId;
    this.conversation = conversation;
    this.lease = new LeaseRenewer(settings.recorder());
    this.unlocated = conversation && !isNew;
    this.chain = isNew ? chainOf(firstId, null).isNew() : chainOf(firstId, null);
  }

  /** Returns the id of the job that is being written. */
  public String jobId() {
    return chain.jobId();
  }

  /** Has each job kept under a lease while it is open. */
  public void keepUnder(Leases under) {
    lease.use(under);
  }

  /** Tells whether the jobs have leases. */
  public boolean isLeased() {
    return lease.isInUse();
  }

  /** Tells whether a call must ask the store before it runs, though it has no start to write. */
  public boolean needsProbe() {
    return takesOnlyResults() || lease.isDue();
  }

  /** Does the requests in order. No result is {@link Result.JobClosed}. */
  Commit write(List<Request> requests) {
    Commit commit = writeHere(requests);
    for (List<Request> left = commit.left(); !left.isEmpty(); left = commit.left()) {
      if (conversation || left.stream().anyMatch(JobSeries::isFact)) {
        moveOn(chain.closedEnd().orElseThrow());
        commit = commit.with(writeHere(left));
      } else {
        commit = commit.with(new Commit(left.stream().map(this::afterClosing).toList(), List.of()));
      }
    }
    return commit;
  }

  private Commit writeHere(List<Request> requests) {
    if (takesOnlyResults()) {
      return writeLateResults(requests);
    }
    boolean wasOpen;
    try {
      wasOpen = Uninterruptibly.run(() -> prepare(requests));
    } catch (IOException | RuntimeException | Error e) {
      return Commit.failed(requests.size(), jobId(), e, false);
    }
    Commit commit = chain.write(requests);
    closedInCatalog = false;
    if (chain.closedEnd().isEmpty()) {
      renewLeaseAfter(commit);
    } else if (wasOpen) {
      lease.end(jobId());
    }
    return commit;
  }

  private Commit writeLateResults(List<Request> requests) {
    List<Request> facts = new ArrayList<>(requests.stream().filter(JobSeries::isFact).toList());
    facts.add(new Request.Close(CloseReason.FINISHED));
    Commit commit = facts.size() > 1 ? chain.write(facts) : new Commit(List.of(), List.of());
    Iterator<Result> results = commit.results().iterator();
    List<Result> all =
        requests.stream().map(r -> isFact(r) ? results.next() : afterClosing(r)).toList();
    List<Receipt> ownEntries = new ArrayList<>(commit.ownEntries());
    if (results.hasNext() && results.next() instanceof Result.Written closing) {
      ownEntries.add(closing.receipt());
    }
    return new Commit(all, ownEntries);
  }

  /** Finds the conversation's job, takes its lease, and tells whether it seems to be open. */
  private boolean prepare(List<Request> requests) throws IOException {
    if (unlocated) {
      locate();
    }
    boolean open = !closedInCatalog && chain.closedEnd().isEmpty();
    if (open && lease.isDue() && requests.stream().anyMatch(Request::opensJob)) {
      lease.renewIfDue(jobId());
    }
    return open;
  }

  /** Skips to the last closed job, whose end is then read and checked like any other. */
  private void locate() throws IOException {
    Map<String, ChainEnd> closed = Chain.closedJobs(settings.store(), firstId);
    for (ChainEnd end = closed.remove(firstId);
        end != null;
        end = closed.remove(JobIds.after(end))) {
      chain = chainOf(end.jobId(), null);
      closedInCatalog = true;
    }
    unlocated = false;
  }

  /**
   * A job is without a lease after a write if a backup has opened it again, or if the write took so
   * long that a sweep ended the lease of a job with no line.
   */
  private void renewLeaseAfter(Commit commit) {
    try {
      if (lease.isDue() && commit.results().stream().anyMatch(Result.Written.class::isInstance)) {
        lease.renewIfDue(jobId());
      }
    } catch (IOException | RuntimeException stillDue) {
      // The lines are written all the same, and the next write tries again.
    }
  }

  private boolean takesOnlyResults() {
    return !conversation && !jobId().equals(firstId);
  }

  private Result afterClosing(Request request) {
    return request.opensJob()
        ? new Result.Refused(RecordingException.closed(firstId))
        : new Result.Done();
  }

  private static boolean isFact(Request request) {
    return request instanceof Request.Fact || request instanceof Request.FactIfStored;
  }

  private void moveOn(ChainEnd closed) {
    chain = chainOf(JobIds.after(closed), closed);
    lease.reset();
  }

  private Chain chainOf(String jobId, @Nullable ChainEnd continued) {
    return new Chain(
        settings.store(),
        settings.trust(),
        settings.ledger(),
        own,
        settings.keyWindow(),
        jobId,
        continued);
  }
}
