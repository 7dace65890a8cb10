package dev.aer1.journal.draft;

import java.time.Instant;

/** Calls that ran unrecorded during an outage, and when. */
public record Gap(long calls, Instant from, Instant to) {
  /** Returns the gap that covers both. */
  public Gap and(Gap other) {
    return new Gap(
        calls + other.calls,
        from.isBefore(other.from) ? from : other.from,
        to.isAfter(other.to) ? to : other.to);
  }
}
