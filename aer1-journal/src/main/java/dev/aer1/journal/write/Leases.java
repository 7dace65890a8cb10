package dev.aer1.journal.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.Sha256;
import dev.aer1.journal.draft.Recorder;
import dev.aer1.journal.store.KeyedState;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The open jobs of one issuer's conversations, each with a time before which it is not idle.
 *
 * <p>A lease is written before its job's first line and deleted after the last, so a sweep finds
 * every open job and reads no closed one. It is renewed while the job is in use, since a long call,
 * or a read-only one that has only begun, shows in no line.
 */
public final class Leases {
  private final KeyedState state;
  private final Recorder recorder;
  private final Duration idleTime;

  /** Takes the time for which a job must go unused to be idle. */
  public Leases(Settings settings, Duration idleTime) {
    this.recorder = settings.recorder();
    String issuer = Sha256.hex(recorder.issuer().getBytes(UTF_8));
    this.state = settings.store().state("leases-" + issuer.substring(0, 16));
    this.idleTime = idleTime;
  }

  /** Returns how often a job that is in use has its lease renewed. */
  public Duration renewalTime() {
    return idleTime.dividedBy(4);
  }

  /** Returns the jobs that have a lease. */
  public List<String> jobIds() throws IOException {
    return state.keys();
  }

  /** Takes or renews a lease, and returns it. */
  public String renew(String jobId) throws IOException {
    Instant until = recorder.instant().plus(idleTime);
    if (state.compareAndSet(jobId, null, until.toString())) {
      return until.toString();
    }
    // Another instance, with a longer idle time, may have promised more.
    return state
        .update(jobId, lease -> until.isAfter(endOf(lease)) ? Optional.of(until.toString()) : lease)
        .orElseThrow();
  }

  /** Closes a job whose last line is older than a time, and returns false if it stays open. */
  public interface Closer {
    /** Does so. */
    boolean closeIfIdle(Instant before);
  }

  /** Closes a job whose lease has run out, and ends the lease unless it was renewed meanwhile. */
  public void sweep(String jobId, Closer closer) throws IOException {
    Optional<String> lease = state.get(jobId);
    Instant now = recorder.instant();
    if (endOf(lease).isBefore(now) && closer.closeIfIdle(now.minus(idleTime))) {
      state.compareAndSet(jobId, lease.orElse(null), null);
    }
  }

  /** Ends the lease of a job that is closed. */
  void end(String jobId, @Nullable String lease) {
    try {
      if (lease == null || !state.compareAndSet(jobId, lease, null)) {
        state.update(jobId, any -> Optional.empty());
      }
    } catch (IOException | RuntimeException leftToTheSweep) {
      // The job is closed all the same, and a sweep ends the lease when it has run out.
    }
  }

  private static Instant endOf(Optional<String> lease) {
    try {
      return Instant.parse(lease.orElse(""));
    } catch (DateTimeException none) {
      return Instant.MIN;
    }
  }
}
