package dev.aer1.verify.audit.check;

import dev.aer1.verify.audit.AuditFinding;
import dev.aer1.verify.check.Findings;
import java.io.IOException;
import java.time.Instant;
import java.util.BitSet;
import java.util.Optional;

/**
 * What one reading of a job showed.
 *
 * @param name the seal of its line 1, if that can be told
 * @param claimedId the job id in its lines
 * @param lines how many sound lines it begins with
 * @param inPeriod whether its own times overlap the period, or cannot be told
 * @param withheld the lines that have no payload
 * @param unerasable the journal's own lines after the first
 * @param changedBy the first line that differs from a ledger's entry, or 0
 * @param fault the first rule that it breaks on its own
 */
public record CheckedJob(
    Optional<String> name,
    Optional<String> claimedId,
    long lines,
    boolean closed,
    Instant started,
    boolean inPeriod,
    BitSet withheld,
    BitSet unerasable,
    long changedBy,
    Optional<AuditFinding> fault) {
  /** Returns what is known of a job that the store could not give. */
  public static CheckedJob unreadable(IOException trouble) {
    AuditFinding fault = AuditCode.IO.unreadable(Findings.ofTrouble(trouble).reason());
    return new CheckedJob(
        Optional.empty(),
        Optional.empty(),
        0,
        false,
        Instant.MIN,
        true,
        new BitSet(),
        new BitSet(),
        0,
        Optional.of(fault));
  }
}
