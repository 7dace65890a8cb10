package dev.aer1.verify.check;

import dev.aer1.verify.VerifyingKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Checks the signatures of consecutive lines that one key signed and that seal one another.
 *
 * <p>The last signature covers the whole run, so it alone is checked. If it fails, the first bad
 * line is wanted, and a stream cannot be read twice. So the run's signing inputs are kept, and a
 * long run is settled every few megabytes.
 */
final class SignatureRun {
  private static final int WINDOW_BYTES = 2 << 20;

  private record Pending(Signed signed, long seq, long line) {}

  private final Map<String, TrustedKey> keys;
  private final List<Pending> pending = new ArrayList<>();
  private long bytes;
  private boolean holds = true;

  SignatureRun(Map<String, TrustedKey> keys) {
    this.keys = keys;
  }

  /** Adds a line of a trusted key. It seals the line before, unless the run was just restarted. */
  Findings add(Signed signed, long seq, long line, Findings earlier) {
    Findings findings = earlier;
    if (!pending.isEmpty() && !pending.get(0).signed.keyId().equals(signed.keyId())) {
      findings = settle(findings);
      restart();
    }
    pending.add(new Pending(signed, seq, line));
    bytes += signed.size();
    return bytes > WINDOW_BYTES ? settle(findings) : findings;
  }

  /** Checks the lines that wait, and returns the earlier findings with any fault among them. */
  Findings settle(Findings earlier) {
    Findings findings = earlier;
    // Once a run is forged, the rest of it is no news.
    if (!pending.isEmpty() && holds && !earlier.isHopeless()) {
      VerifyingKey key = TrustedKey.require(keys, pending.get(0).signed.keyId()).key();
      holds = pending.get(pending.size() - 1).signed.isBy(key);
      if (!holds) {
        Pending first = firstBad(key);
        findings = earlier.plus(first.signed.mismatch().at(first.seq, first.line));
      }
    }
    pending.clear();
    bytes = 0;
    return findings;
  }

  /** Begins a new run after a settled one, and tells whether that one held. */
  boolean restart() {
    boolean held = holds;
    holds = true;
    return held;
  }

  /** Bisects: a signature that holds vouches for every line before it. */
  private Pending firstBad(VerifyingKey key) {
    int good = -1;
    int bad = pending.size() - 1;
    while (bad - good > 1) {
      int middle = (good + bad) / 2;
      if (pending.get(middle).signed.isBy(key)) {
        good = middle;
      } else {
        bad = middle;
      }
    }
    return pending.get(bad);
  }
}
