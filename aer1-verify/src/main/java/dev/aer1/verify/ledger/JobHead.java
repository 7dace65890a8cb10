package dev.aer1.verify.ledger;

import dev.aer1.model.FormatException;
import dev.aer1.model.Receipt;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.internal.Times;
import dev.aer1.verify.chain.ChainEnd;
import dev.aer1.verify.line.Hashes;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/**
 * How far a job had come, as an entry tells it. Its times are in whole milliseconds.
 *
 * @param name the seal of its line 1
 * @param firstTime the time of line 1
 * @param lastTime the time of the last line
 * @param lines the count of lines
 * @param seal the seal of the last line
 * @param rootHash the digest of the last line, if that closes the job
 */
public record JobHead(
    String name,
    Instant firstTime,
    Instant lastTime,
    long lines,
    String seal,
    Optional<String> rootHash) {

  /** Checks the syntax. */
  public JobHead {
    Syntax.requireDigest("job", name);
    Syntax.requireDigest("seal", seal);
    if (rootHash.isPresent()) {
      Syntax.requireDigest("root", rootHash.get());
    }
    if (lines < 1) {
      throw new FormatException("ledger", "a job has at least one line");
    }
    firstTime = firstTime.truncatedTo(ChronoUnit.MILLIS);
    lastTime = lastTime.truncatedTo(ChronoUnit.MILLIS);
  }

  /**
   * Returns the head of the job that has these first and last lines. It verifies nothing.
   *
   * @throws FormatException if one is not a signed line of a job
   */
  public static JobHead of(Receipt first, Receipt last) {
    return of(Hashes.seal(first), first.createdAt(), ChainEnd.at(last), last.createdAt());
  }

  /** As the other, from line 1's seal and time, and the job's end and its time. */
  public static JobHead of(String name, String firstTime, ChainEnd end, String lastTime) {
    Optional<String> rootHash = end.closed() ? Optional.of(end.digest()) : Optional.empty();
    return new JobHead(
        name, Times.created(firstTime), Times.created(lastTime), end.seq(), end.seal(), rootHash);
  }

  /** Tells whether the last line closes the job. */
  public boolean closed() {
    return rootHash.isPresent();
  }
}
