package dev.aer1.client;

import static java.util.Objects.requireNonNull;

import dev.aer1.client.internal.Follower;
import dev.aer1.client.internal.Http;
import dev.aer1.client.internal.WorkerThread;
import dev.aer1.journal.JobSummary;
import dev.aer1.journal.JournalListener;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Link;
import dev.aer1.model.Receipt;
import java.time.Duration;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Keeps a server's copies of a store's jobs up to date, on a thread of its own.
 *
 * <pre>{@code
 * try (Publisher publisher = client.publisher(store, Publish.WHOLE).start();
 *     Journal journal = Journal.builder().store(store).identity(identity).listener(publisher).build()) {
 *   ...
 * }
 * }</pre>
 *
 * <p>No tool call waits for it or hears of its failures. It follows the store's changes, whichever
 * process makes them, and keeps its place in the store, so an outage or a restart loses nothing. It
 * sends <b>all</b> of the store's jobs that {@link Builder#only} admits, however old, and carries
 * their erasures and retirements to the server.
 *
 * <p>A job that fails is tried again while the others go on, after a pause that doubles from half a
 * second to about a minute and honours {@code Retry-After}. A job that the server refuses, such as
 * a fork, is tried again only when it grows or at the next start. A job that has gone from the
 * server is not uploaded again: use {@code RemoteJob.publish} for that.
 */
public final class Publisher implements JournalListener, AutoCloseable {
  private final Follower follower;
  private final Duration closeTimeout;

  private Publisher(Follower follower, Duration closeTimeout) {
    this.follower = follower;
    this.closeTimeout = closeTimeout;
  }

  /** Has a job that this receipt closes sent next, and returns at once. */
  @Override
  public void onReceipt(Receipt receipt) {
    receipt.link().filter(Link::close).ifPresent(link -> follower.hint(link.jobId(), true));
  }

  /** Has a job that got an anchor sent next, and returns at once. */
  @Override
  public void onAnchored(String jobId) {
    follower.hint(jobId, true);
  }

  /**
   * Returns for how long there have been changes that the server lacks, or zero. A job that the
   * server refuses does not count: {@link Builder#onFailure} hears of it. This returns at once.
   */
  public Duration lag() {
    return follower.lag();
  }

  /**
   * Sends what is left, for at most the {@linkplain Builder#closeTimeout close time-out}. Close the
   * journal first. The next publisher of the store sends whatever this one could not.
   */
  @Override
  public void close() {
    follower.finish();
    follower.stop(System.nanoTime() + closeTimeout.toNanos());
  }

  /** Collects a publisher's settings. Not thread-safe. */
  public static final class Builder {
    private final OwnerApi api;
    private final JournalStore store;
    private final Publish what;
    private @Nullable Predicate<JobSummary> only;
    private BiConsumer<String, Exception> onFailure = Builder::log;
    private Duration interval = Duration.ofSeconds(1);
    private Duration closeTimeout = Duration.ofSeconds(10);

    Builder(OwnerApi api, JournalStore store, Publish what) {
      this.api = api;
      this.store = store;
      this.what = what;
    }

    /**
     * Publishes only the jobs that pass this test, such as those with a label. The next publisher
     * may have another, so each start puts the catalog's unpublished jobs to the test again.
     */
    public Builder only(Predicate<JobSummary> test) {
      only = requireNonNull(test);
      return this;
    }

    /** Sets how often open jobs that have grown are sent. The default is each second. */
    public Builder every(Duration interval) {
      this.interval = Http.requirePositive("the interval", interval);
      return this;
    }

    /** Sets how long {@link Publisher#close} waits. The default is 10 seconds. */
    public Builder closeTimeout(Duration timeout) {
      closeTimeout = Http.requirePositive("the close timeout", timeout);
      return this;
    }

    /** Hears of each failure, with the job's id, on the publisher's thread. The default logs it. */
    public Builder onFailure(BiConsumer<String, Exception> listener) {
      onFailure = listener;
      return this;
    }

    /** Starts the publisher, and returns at once. */
    public Publisher start() {
      Duration retry = api.transport().timeouts.firstPause();
      JobPublishing work = new JobPublishing(api, store, what, only, onFailure);
      WorkerThread thread = new WorkerThread();
      return new Publisher(
          new Follower(store, work.name(), work, interval, retry, thread), closeTimeout);
    }

    private static void log(String jobId, Exception failure) {
      LoggerFactory.getLogger(Publisher.class)
          .warn("Job {} is not yet published in full: {}", Http.brief(jobId), Http.brief(failure));
    }
  }
}
