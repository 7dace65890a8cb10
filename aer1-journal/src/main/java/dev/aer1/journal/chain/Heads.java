package dev.aer1.journal.chain;

import dev.aer1.journal.RecordingException;
import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.format.StoredLines;
import dev.aer1.model.FormatException;
import dev.aer1.model.Link;
import dev.aer1.model.Receipt;
import dev.aer1.verify.chain.ChainEnd;
import java.io.IOException;
import java.util.Optional;

/** Reads the lines that other writers left, and refuses a job in which they are wrong. */
final class Heads {
  private Heads() {}

  /** Returns the end of a job, if its last line is its own and can be trusted. */
  static ChainEnd trusted(String jobId, JobLines job, WriterTrust trust) throws IOException {
    byte[] line = job.last();
    if (line.length == 0) {
      return ChainEnd.before(jobId);
    }
    Receipt last = receipt(jobId, line);
    Optional<String> fault = trust.toCheck(last).fault(last);
    if (fault.isPresent()) {
      throw new RecordingException(
          Reason.UNTRUSTED_HEAD,
          jobId,
          "ends with a line that this writer does not trust: " + fault.get());
    }
    return ChainEnd.at(last);
  }

  static Receipt receipt(String jobId, byte[] line) {
    try {
      return StoredLines.receipt(jobId, line);
    } catch (FormatException e) {
      throw new RecordingException(
          Reason.JOB_DAMAGED, jobId, "has a line that is no receipt of this job", e);
    }
  }

  /** Tells whether a job has the line at which it once ended. */
  static boolean has(JobLines job, ChainEnd end) throws IOException {
    return Line.of(end.jobId(), job.at(end.seq())).filter(line -> line.is(end)).isPresent();
  }

  /** Tells whether a job has that line, or else one that tells of its loss. */
  static boolean accountsFor(JobLines job, ChainEnd end) throws IOException {
    Optional<Line> there = Line.of(end.jobId(), job.at(end.seq()));
    return there.filter(line -> line.is(end) || line.follows(end)).isPresent()
        || Line.of(end.jobId(), job.last()).filter(line -> line.follows(end)).isPresent();
  }

  /** A well-formed line of the job, and where it leaves the chain. */
  private record Line(Link link, ChainEnd end) {
    static Optional<Line> of(String jobId, byte[] bytes) {
      try {
        Receipt receipt = StoredLines.receipt(jobId, bytes);
        return Optional.of(new Line(receipt.link().orElseThrow(), ChainEnd.at(receipt)));
      } catch (FormatException damaged) {
        return Optional.empty();
      }
    }

    boolean is(ChainEnd other) {
      return end.equals(other);
    }

    boolean follows(ChainEnd other) {
      return link.prevSeal().equals(other.seal());
    }
  }
}
