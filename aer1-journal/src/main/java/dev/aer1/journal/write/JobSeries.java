package dev.aer1.journal.write;

import dev.aer1.journal.CloseReason;
import dev.aer1.journal.RecordingException;
import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.journal.chain.Chain;
import dev.aer1.journal.chain.Commit;
import dev.aer1.journal.chain.Request;
import dev.aer1.journal.chain.Result;
import dev.aer1.journal.draft.OwnEntries;
import dev.aer1.journal.store.JobIds;
import dev.aer1.model.Receipt;
import dev.aer1.verify.chain.ChainEnd;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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
  private volatile Chain chain;
  private volatile @Nullable Leases leases;
  private volatile Instant leaseDue = Instant.MIN;
  private @Nullable String lease;

  /** Whether the catalog has yet to be asked how far the conversation has come. */
  private boolean unlocated;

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
    this.unlocated = conversation && !isNew;
    this.chain = isNew ? chainOf(firstId, null).isNew() : chainOf(firstId, null);
  }

  /** Returns the id of the job that is being written. */
  public String jobId() {
    return chain.jobId();
  }

  /** Has each job kept under a lease while it is open. */
  public void keepUnder(Leases under) {
    leases = under;
  }

  /** Tells whether the jobs have leases. */
  public boolean isLeased() {
    return leases != null;
  }

  /** Tells whether a call must ask the store before it runs, though it has no start to write. */
  public boolean needsProbe() {
    return takesOnlyResults() || isLeaseDue();
  }

  /** Does the requests in order. No result is {@link Result.JobClosed}. */
  Commit write(List<Request> requests) {
    Commit commit = writeHere(requests);
    List<Request> left = new ArrayList<>(0);
    for (Result result : commit.results()) {
      if (result instanceof Result.JobClosed closed) {
        left.add(closed.left());
      }
    }
    if (left.isEmpty()) {
      return commit;
    }
    Commit rest;
    if (conversation || left.stream().anyMatch(Request.Fact.class::isInstance)) {
      moveOn(chain.closedEnd().orElseThrow());
      rest = write(left);
    } else {
      rest = new Commit(left.stream().map(this::afterClosing).toList(), List.of());
    }
    Iterator<Result> later = rest.results().iterator();
    return new Commit(
        commit.results().stream()
            .map(r -> r instanceof Result.JobClosed ? later.next() : r)
            .toList(),
        Stream.concat(commit.ownEntries().stream(), rest.ownEntries().stream()).toList());
  }

  private Commit writeHere(List<Request> requests) {
    if (takesOnlyResults()) {
      return writeLateResults(requests);
    }
    RecordingException failure = prepare(requests);
    if (failure != null) {
      Result failed = new Result.Failed(failure, false);
      return new Commit(Collections.nCopies(requests.size(), failed), List.of());
    }
    boolean wasOpen = !closedInCatalog && chain.closedEnd().isEmpty();
    Commit commit = chain.write(requests);
    closedInCatalog = false;
    Leases under = leases;
    if (under != null && wasOpen && chain.closedEnd().isPresent()) {
      under.end(jobId(), lease);
      lease = null;
      leaseDue = Instant.MIN;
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

  /**
   * Finds the conversation's place and takes its lease. An interrupt is put aside, as for a write.
   */
  private @Nullable RecordingException prepare(List<Request> requests) {
    if (!unlocated && !isLeaseDue()) {
      return null;
    }
    boolean interrupted = Thread.interrupted();
    try {
      for (int tries = 1; ; tries++) {
        try {
          locate();
          if (requests.stream().anyMatch(Request::opensJob)) {
            renewLease();
          }
          return null;
        } catch (IOException | RuntimeException | Error e) {
          if (!Thread.currentThread().isInterrupted() || tries == 10) {
            return new RecordingException(Reason.STORE_FAILED, jobId(), "could not be written", e);
          }
          interrupted |= Thread.interrupted();
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Skips to the last closed job, whose end is then read and checked like any other. */
  private void locate() throws IOException {
    if (!unlocated) {
      return;
    }
    Map<String, ChainEnd> closed = new HashMap<>();
    settings.store().catalog().closed(firstId).forEach(end -> closed.putIfAbsent(end.jobId(), end));
    for (ChainEnd end = closed.remove(firstId);
        end != null;
        end = closed.remove(JobIds.after(end))) {
      chain = chainOf(end.jobId(), null);
      closedInCatalog = true;
    }
    unlocated = false;
  }

  private void renewLease() throws IOException {
    Leases under = leases;
    if (under != null && isLeaseDue() && !closedInCatalog && chain.closedEnd().isEmpty()) {
      Instant next = settings.recorder().instant().plus(under.renewalTime());
      lease = under.renew(jobId());
      leaseDue = next;
    }
  }

  private boolean isLeaseDue() {
    return isLeased() && !settings.recorder().instant().isBefore(leaseDue);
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
    leaseDue = Instant.MIN;
  }

  private Chain chainOf(String jobId, @Nullable ChainEnd continued) {
    return new Chain(
        settings.store(), settings.trust(), own, settings.keyWindow(), jobId, continued);
  }
}
