package dev.aer1.client;

import dev.aer1.verify.CheckOutcome;
import dev.aer1.verify.Finding;
import dev.aer1.verify.Verdict;
import java.util.Optional;

/** Makes the findings that the client adds to the verifier's. No reason quotes a server's text. */
final class ClientFindings {
  private ClientFindings() {}

  static Finding passed(String check, String reason) {
    return finding(check, CheckOutcome.VERIFIED, reason, Verdict.VERIFIED);
  }

  static Finding failed(String check, String reason) {
    return finding(check, CheckOutcome.FAILED, reason, Verdict.FAILED);
  }

  /** What is missing shows no forgery, but leaves nothing to vouch for. */
  static Finding missing(String check, String reason) {
    return finding(check, CheckOutcome.ABSENT, reason, Verdict.UNREADABLE);
  }

  static Finding finding(String check, CheckOutcome outcome, String reason, Verdict verdict) {
    return new Finding(check, outcome, reason, verdict, 0, 0, 1);
  }

  /** Compares what came with what was asked for. */
  static Finding asked(String what, String expected, Optional<String> found) {
    return found.equals(Optional.of(expected))
        ? passed("asked_for", "the " + what + " is the one that was asked for")
        : failed("asked_for", "the server's answer is not the " + what + " that was asked for");
  }

  static boolean holds(Verdict verdict) {
    return verdict == Verdict.VERIFIED || verdict == Verdict.INTACT;
  }
}
