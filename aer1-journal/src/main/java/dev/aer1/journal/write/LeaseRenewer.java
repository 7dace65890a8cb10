package dev.aer1.journal.write;

import dev.aer1.journal.draft.Recorder;
import java.io.IOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One writer's lease on the job that it is writing. It does nothing until it is given leases. */
final class LeaseRenewer {
  private final Recorder recorder;
  private volatile @Nullable Leases leases;
  private volatile Instant due = Instant.MIN;
  private @Nullable String lease;

  LeaseRenewer(Recorder recorder) {
    this.recorder = recorder;
  }

  void use(Leases under) {
    leases = under;
  }

  boolean isInUse() {
    return leases != null;
  }

  boolean isDue() {
    return isInUse() && !recorder.instant().isBefore(due);
  }

  void renewIfDue(String jobId) throws IOException {
    Leases under = leases;
    if (under != null && isDue()) {
      Instant next = recorder.instant().plus(under.renewalTime());
      lease = under.renew(jobId);
      due = next;
    }
  }

  void end(String jobId) {
    Leases under = leases;
    if (under != null) {
      under.end(jobId, lease);
    }
    reset();
  }

  /** Makes a lease due, for the next job. */
  void reset() {
    lease = null;
    due = Instant.MIN;
  }
}
