package dev.aer1.client.anchor;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.aer1.client.internal.Follower;
import dev.aer1.client.internal.Http;
import dev.aer1.client.internal.WorkerThread;
import dev.aer1.journal.Anchoring;
import dev.aer1.model.Link;
import dev.aer1.model.Receipt;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.LoggerFactory;

/**
 * Marks the jobs that one journal writes as pending for each of its witnesses. The feed tells what
 * has changed but not who wrote it, so this mark is what lets a witness know of a job. It has a
 * thread of its own: a call must not wait for it, and it must not wait for a witness.
 */
final class BackgroundAnchoring implements Anchoring.Running {
  /** For the work around an exchange: loading classes, signing and writing the log. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  private static final int MOST_REMEMBERED = 10_000;

  private final List<Follower> followers;
  private final WorkerThread worker;
  private final ScheduledExecutorService marking;
  private final Future<?> retrying;
  private final Duration timeout;
  private final Set<String> seen = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean closed = new AtomicBoolean();

  /** The jobs that have yet to be marked, each with whether it is closed. */
  private final Map<String, Boolean> unmarked = new ConcurrentHashMap<>();

  BackgroundAnchoring(
      List<Follower> followers, WorkerThread worker, Duration retry, Duration timeout) {
    this.followers = followers;
    this.worker = worker;
    this.timeout = timeout;
    this.marking = worker.acquire();
    long pause = NANOSECONDS.convert(retry);
    this.retrying = marking.scheduleWithFixedDelay(this::markAll, pause, pause, NANOSECONDS);
  }

  @Override
  public void onReceipt(Receipt receipt) {
    receipt.link().ifPresent(this::written);
  }

  private void written(Link link) {
    if (seen.size() > MOST_REMEMBERED) {
      seen.clear(); // To mark a job twice does no harm.
    }
    if (seen.add(link.jobId()) || link.close()) {
      unmarked.merge(link.jobId(), link.close(), Boolean::logicalOr);
      marking.execute(() -> mark(link.jobId()));
    }
    if (link.close()) {
      seen.remove(link.jobId());
    }
  }

  private void markAll() {
    unmarked.keySet().forEach(this::mark);
  }

  private void mark(String jobId) {
    Boolean isClosed = unmarked.get(jobId);
    if (isClosed == null) {
      return;
    }
    try {
      for (Follower follower : followers) {
        follower.addPending(jobId);
        follower.hint(jobId, isClosed);
      }
      unmarked.remove(jobId, isClosed);
    } catch (IOException | RuntimeException e) {
      LoggerFactory.getLogger(Anchorer.class)
          .warn("Job {} could not yet be marked for anchoring", Http.brief(jobId), e);
    }
  }

  @Override
  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    long deadline = System.nanoTime() + timeout.plus(GRACE).toNanos();
    retrying.cancel(false);
    try {
      marking.submit(this::markAll).get(deadline - System.nanoTime(), NANOSECONDS);
    } catch (ExecutionException | TimeoutException e) {
      LoggerFactory.getLogger(Anchorer.class).warn("Some jobs are not marked for anchoring", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    followers.forEach(Follower::finish);
    followers.forEach(follower -> follower.stop(deadline));
    worker.release();
  }
}
