package dev.aer1.journal.ledger.write;

import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.format.StoredLines;
import dev.aer1.model.FormatException;
import dev.aer1.model.Members;
import dev.aer1.model.Receipt;
import dev.aer1.verify.Finding;
import dev.aer1.verify.Report;
import dev.aer1.verify.Trust;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.audit.LineRange;
import dev.aer1.verify.chain.ChainEnd;
import dev.aer1.verify.io.LineReader;
import dev.aer1.verify.ledger.JobHead;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Checks a job that this process has not just written, before the ledger vouches for it. Each
 * method throws {@link FormatException} with the reason why it must not.
 */
final class JobChecks {
  private JobChecks() {}

  /** Returns the job's end as of the ledger's latest entry, which it must still have. */
  static ChainEnd requireReached(String jobId, JobLines job, EnteredJob known) throws IOException {
    try {
      ChainEnd end = ChainEnd.at(StoredLines.receipt(jobId, job.last()));
      if (end.seq() > known.lines()) {
        end = ChainEnd.at(StoredLines.receipt(jobId, job.at(known.lines())));
      }
      if (end.seq() == known.lines() && known.endsWith(end.seal())) {
        return end;
      }
    } catch (FormatException missingOrDamaged) {
      // Told below.
    }
    throw fault("no longer has line " + known.lines() + ", which the ledger says it reached");
  }

  /**
   * Requires that the lines after an end follow from it, and that a trusted key signed the last.
   */
  static void requireGrowth(JobLines job, ChainEnd from, Receipt last, Trust trust)
      throws IOException {
    ChainEnd end = from;
    LineReader lines = new LineReader(job.from(from.due()));
    for (LineReader.Line line = lines.next(); line != null; line = lines.next()) {
      ChainEnd.Step step = end.step(StoredLines.receipt(end.jobId(), line.bytes()));
      Finding broken = step.finding();
      if (broken != null) {
        throw fault("is broken at line " + end.due() + ": " + broken.reason());
      }
      end = step.end();
    }
    Optional<String> untrusted = trust.fault(last);
    if (untrusted.isPresent() || !end.equals(ChainEnd.at(last))) {
      throw fault(
          "ends with a line that is not trusted: " + untrusted.orElse("it is out of place"));
    }
  }

  /** Refuses a stranger's job by its line 1, since it comes up again with each of its writes. */
  static void requireTrusted(Receipt first, Trust trust) {
    Optional<String> untrusted = trust.fault(first);
    if (untrusted.isPresent()) {
      throw fault("does not verify: " + untrusted.get());
    }
  }

  /** Verifies the whole job, and returns the lines that lack their payloads. */
  static List<LineRange> requireSound(JobLines job, JobHead head, Trust trust) throws IOException {
    Report report = Verifier.trusting(trust).verify(job.from(1));
    if (report.verdict() == Verdict.FAILED || report.verdict() == Verdict.UNREADABLE) {
      throw fault("does not verify: " + report.reasons().get(0).reason());
    } else if (report.isVerified()) {
      return List.of();
    }
    List<Long> withheld = new ArrayList<>();
    LineReader lines = new LineReader(job.from(1));
    long seq = 0;
    for (LineReader.Line line = lines.next(); line != null; line = lines.next()) {
      seq++;
      if (!JsonReader.record(line.bytes()).has(Members.CANONICAL_BYTES)) {
        withheld.add(seq);
      }
    }
    List<LineRange> ranges = LineRange.of(withheld);
    if (seq != head.lines()) {
      throw fault("lacks its first lines");
    } else if (ranges.size() > LineRange.MOST_IN_AN_ENTRY) {
      throw fault("has more gaps in its payloads than an entry can list");
    }
    return ranges;
  }

  static FormatException fault(String reason) {
    return new FormatException("ledger", "it " + reason);
  }
}
