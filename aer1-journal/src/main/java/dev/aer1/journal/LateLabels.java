package dev.aer1.journal;

import dev.aer1.journal.call.CallContext;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The labels that a job was last given and that its first line lacks. That line is signed and
 * cannot gain them, so the job's calls carry them. Thread-safe.
 */
final class LateLabels {
  static final String ATTRIBUTE = "labels";

  private final Map<String, String> ifItStarts;
  private final CheckedSupplier<Optional<JobSummary>, IOException> stored;
  private volatile Map<String, String> given;
  private volatile @Nullable Map<String, String> inFirstLine;

  LateLabels(
      Map<String, String> ifItStarts, CheckedSupplier<Optional<JobSummary>, IOException> stored) {
    this.ifItStarts = Map.copyOf(ifItStarts);
    this.given = this.ifItStarts;
    this.stored = stored;
  }

  void give(Map<String, String> labels) {
    if (!labels.isEmpty()) {
      given = Map.copyOf(labels);
    }
  }

  /** Adds them to a call, unless it has labels of its own. */
  CallContext addTo(CallContext call) {
    Map<String, String> wanted = given;
    if (wanted.isEmpty() || call.attributes().containsKey(ATTRIBUTE)) {
      return call;
    }
    Map<String, String> late = new HashMap<>(wanted);
    late.entrySet().removeAll(onTime().entrySet());
    return late.isEmpty() ? call : call.withAttribute(ATTRIBUTE, late);
  }

  private Map<String, String> onTime() {
    Map<String, String> known = inFirstLine;
    if (known != null) {
      return known;
    }
    Optional<JobSummary> job;
    try {
      job = stored.get();
    } catch (IOException | RecordingException unreadable) {
      return Map.of(); // A label twice does no harm, and the call's own write reports the failure.
    }
    if (job.isEmpty()) {
      return ifItStarts;
    }
    // A job that continues the stored one gets this handle's labels, so both must have a label.
    Map<String, String> both = new HashMap<>(ifItStarts);
    both.entrySet().retainAll(job.get().labels().entrySet());
    inFirstLine = both;
    return both;
  }
}
