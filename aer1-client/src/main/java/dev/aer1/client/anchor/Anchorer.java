package dev.aer1.client.anchor;

import static java.util.Objects.requireNonNull;

import dev.aer1.canonical.internal.Library;
import dev.aer1.client.internal.Dependencies;
import dev.aer1.client.internal.Endpoint;
import dev.aer1.client.internal.Follower;
import dev.aer1.client.internal.Http;
import dev.aer1.client.internal.WorkerThread;
import dev.aer1.journal.AnchorLog;
import dev.aer1.journal.Anchoring;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Anchor;
import dev.aer1.verify.IssuerSecret;
import dev.aer1.verify.Trust;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Leaves digests with the Nostr relays and timestamp authorities that it was built with, and
 * contacts no other host. Immutable and thread-safe.
 *
 * <pre>{@code
 * Anchorer anchorer = Anchorer.builder().authority(url).every(Duration.ofHours(1)).build();
 * Journal journal = Journal.builder().store(store).identity(identity).anchoring(anchorer).build();
 * }</pre>
 *
 * <p>Given to a journal, it anchors each job that the journal writes when it is closed, on threads
 * of its own: no tool call waits for it or hears of its failures, which are logged and tried again.
 * The store keeps a note of what each witness still lacks, for the next journal. No other job is
 * ever sent. Closing the journal waits about one {@linkplain Builder#timeout timeout} for the last
 * ones.
 *
 * <p>Each relay and authority has its own thread, so one that is down delays no other. Processes
 * may share a store: any journal with the same relay or authority anchors the job, whichever
 * process closes it. A job that was written without an anchorer, or whose writer died just after
 * its first write, needs {@code aer1 anchor}.
 *
 * <p>No redirect is followed, and TLS uses the JVM's trust store. A relay may send 1 MiB in one
 * exchange, and an authority 64 KiB. Relays that demand NIP-42 authentication or proof of work
 * refuse the event. The Nostr key comes from the issuer's secret and does not reveal it, but anyone
 * can see that two events have the same author.
 */
public final class Anchorer implements Anchoring {
  /**
   * How it went with one relay or authority.
   *
   * @param witness its URL, without any user, password or query
   * @param anchored whether it has the digest, from now or from before, and the log says so
   * @param silent whether it gave neither a proof nor a refusal
   */
  public record Attempt(String witness, boolean anchored, boolean silent, String message) {
    static Attempt done(Witness witness, String message) {
      return new Attempt(witness.name(), true, false, message);
    }

    static Attempt refused(Witness witness, String message) {
      return new Attempt(witness.name(), false, false, message);
    }

    static Attempt unanswered(Witness witness, String message) {
      return new Attempt(witness.name(), false, true, message);
    }
  }

  private final List<NostrRelay> relays;
  private final List<Authority> authorities;
  private final @Nullable Duration interval;
  private final Duration retry;
  private final Duration timeout;
  private final BiConsumer<String, String> failures;

  // A server starts this anchorer once for each token, and all of those share these threads.
  private final Map<String, WorkerThread> threadsByWitness = new ConcurrentHashMap<>();
  private final WorkerThread markingThread = new WorkerThread();

  private Anchorer(Builder builder) {
    relays = builder.relays.stream().map(url -> NostrRelay.at(url, builder.timeout)).toList();
    authorities =
        builder.authorities.stream().map(url -> new Authority(url, builder.timeout)).toList();
    interval = builder.interval;
    retry = builder.retry;
    timeout = builder.timeout;
    failures = builder.failures;
  }

  /** Returns a builder, which needs a relay or an authority. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Anchors a job's lines, or one receipt, now. It asks all who do not have the digest yet at the
   * same time, and keeps what they answer. The subject should be durable.
   *
   * @param secret what the Nostr key is derived from; it may be null if there is no relay
   * @throws IOException if the log cannot be used; a witness's failure is in the result
   */
  public List<Attempt> anchor(Anchor.Subject subject, AnchorLog log, @Nullable IssuerSecret secret)
      throws IOException {
    return anchor(subject, log, secret, Set.of());
  }

  /**
   * As the other {@code anchor}, but does not ask these {@linkplain Attempt#witness witnesses}. In
   * a run over many jobs, pass those that were {@linkplain Attempt#silent silent}.
   */
  public List<Attempt> anchor(
      Anchor.Subject subject, AnchorLog log, @Nullable IssuerSecret secret, Set<String> givenUp)
      throws IOException {
    List<Future<Attempt>> started = new ArrayList<>();
    for (Witness witness : witnesses(secret)) {
      boolean spared = givenUp.contains(witness.name());
      started.add(
          Http.POOL.submit(
              () ->
                  spared && !witness.has(subject, log.read())
                      ? Attempt.unanswered(witness, "not asked, as it gave no answer before")
                      : witness.anchor(subject, log)));
    }
    List<Attempt> attempts = new ArrayList<>();
    try {
      for (Future<Attempt> attempt : started) {
        attempts.add(attempt.get());
      }
    } catch (ExecutionException e) {
      throw new IOException(
          "the anchors cannot be kept: " + Http.brief(Objects.requireNonNullElse(e.getCause(), e)),
          e);
    } catch (InterruptedException e) {
      started.forEach(attempt -> attempt.cancel(true));
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while anchoring");
    }
    return attempts;
  }

  @Override
  public Running start(
      JournalStore store, IssuerSecret secret, Trust trust, Consumer<String> anchored) {
    List<Follower> followers = new ArrayList<>();
    for (Witness witness : witnesses(secret)) {
      JobAnchoring work =
          new JobAnchoring(witness, store, trust, interval != null, anchored, failures);
      WorkerThread thread =
          threadsByWitness.computeIfAbsent(witness.name(), name -> new WorkerThread());
      Duration every = Objects.requireNonNullElse(interval, retry);
      followers.add(new Follower(store, work.name(), work, every, retry, thread));
    }
    return new BackgroundAnchoring(followers, markingThread, retry, timeout);
  }

  private List<Witness> witnesses(@Nullable IssuerSecret secret) {
    List<Witness> witnesses = new ArrayList<>(authorities);
    List<String> names = relays.stream().map(NostrRelay::name).toList();
    for (NostrRelay relay : relays) {
      witnesses.add(
          new RelayWitness(
              relay, names, requireNonNull(secret, "a relay needs the issuer's secret")));
    }
    return witnesses;
  }

  /** Collects an anchorer's settings. Not thread-safe. */
  public static final class Builder {
    private final Set<String> relays = new LinkedHashSet<>();
    private final Set<String> authorities = new LinkedHashSet<>();
    private Duration timeout = Endpoint.DEFAULT_TIMEOUT;
    private Duration retry = Duration.ofSeconds(5);
    private @Nullable Duration interval;
    private BiConsumer<String, String> failures =
        (jobId, problem) ->
            LoggerFactory.getLogger(Anchorer.class)
                .warn("Job {} is not anchored: {}", Http.brief(jobId), problem);

    private Builder() {}

    /** Adds a Nostr relay by its {@code wss://} or {@code ws://} URL. What it is sent is public. */
    public Builder relay(String url) {
      relays.add(url);
      return this;
    }

    /** Adds an RFC 3161 authority. A user and password in its URL are sent as Basic credentials. */
    public Builder authority(String url) {
      authorities.add(url);
      return this;
    }

    /** Has a journal's open jobs anchored too, this often, if they have grown. */
    public Builder every(Duration interval) {
      this.interval = Http.requirePositive("the interval", interval);
      return this;
    }

    /** Sets the time for one exchange with a relay or an authority. The default is 10 seconds. */
    public Builder timeout(Duration timeout) {
      this.timeout = Http.requirePositive("the timeout", timeout);
      return this;
    }

    /**
     * Sets the first pause after a failure, which doubles up to 128 times that. The default is 5
     * seconds.
     */
    public Builder retryAfter(Duration pause) {
      this.retry = Http.requirePositive("the pause", pause);
      return this;
    }

    /**
     * Hears of each failure in the background, with the job's id and a sentence. It must not throw.
     * The default logs it.
     */
    public Builder onFailure(BiConsumer<String, String> listener) {
      this.failures = listener;
      return this;
    }

    /**
     * Returns the anchorer. It contacts no one yet.
     *
     * @throws IllegalArgumentException if a URL is not one of its kind
     * @throws IllegalStateException if the application has too old a version of a library
     */
    public Anchorer build() {
      if (relays.isEmpty() && authorities.isEmpty()) {
        throw new IllegalStateException("an anchorer needs a relay or an authority");
      }
      Dependencies.requireHttp();
      if (!relays.isEmpty()) {
        Library.SCHNORR.require();
      }
      if (!authorities.isEmpty()) {
        Dependencies.requireTimestamps();
      }
      return new Anchorer(this);
    }
  }
}
