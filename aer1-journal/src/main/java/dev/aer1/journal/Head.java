package dev.aer1.journal;

import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.journal.store.JobBytes;
import dev.aer1.model.FormatException;
import dev.aer1.model.Link;
import dev.aer1.model.Receipt;
import dev.aer1.verify.Trust;
import dev.aer1.verify.internal.Hashes;
import java.io.IOException;
import java.util.Optional;

/** The end of a job's chain: all that the next line must name. */
record Head(String jobId, long seq, String digest, String seal, boolean closed) {
  private static final String AFTER = "-after-";
  private static final int ROOT_DIGITS = 16;

  static Head before(String jobId) {
    return new Head(jobId, 0, Link.GENESIS, Link.GENESIS, false);
  }

  static Head at(Receipt receipt, String seal) {
    Link link = receipt.link().orElseThrow();
    return new Head(link.jobId(), link.seq(), Hashes.entryDigest(receipt), seal, link.close());
  }

  /** Reads the head that another writer left, if it belongs to this job and can be trusted. */
  static Head read(String jobId, JobBytes job, Trust trust) throws IOException {
    byte[] line = job.lastLine();
    if (line.length == 0) {
      return before(jobId);
    }
    Receipt last = receiptOf(jobId, line);
    Optional<String> fault = trust.fault(last);
    if (fault.isPresent()) {
      throw new RecordingException(
          Reason.UNTRUSTED_HEAD,
          jobId,
          "ends with a line that this writer does not trust: " + fault.get());
    }
    return at(last, Hashes.seal(last));
  }

  static Receipt receiptOf(String jobId, byte[] line) {
    Receipt receipt;
    try {
      receipt = Receipt.of(JsonReader.record(line, 0, line.length));
    } catch (FormatException e) {
      throw new RecordingException(Reason.JOB_DAMAGED, jobId, "has a line that is no receipt", e);
    }
    if (receipt.link().isEmpty() || !receipt.link().get().jobId().equals(jobId)) {
      throw new RecordingException(Reason.JOB_DAMAGED, jobId, "has a line that is not of this job");
    }
    return receipt;
  }

  /** Tells whether a job has the line of this head, or else a line that tells of its loss. */
  boolean isAccountedForIn(JobBytes job) throws IOException {
    long start = job.startOfEntry(seq);
    try {
      Receipt there = start == job.size() ? null : receiptOf(jobId, job.lineAt(start));
      return there != null
          && (there.link().orElseThrow().prevSeal().equals(seal)
              || Hashes.seal(there).equals(seal));
    } catch (RecordingException | FormatException damaged) {
      return false;
    }
  }

  Link next(boolean close) {
    return new Link(jobId, seq + 1, digest, seal, close);
  }

  /** Returns the id of the job that continues this closed one. Every writer arrives at the same. */
  String successorId() {
    return stemOf(jobId) + AFTER + digest.substring(0, ROOT_DIGITS);
  }

  /** Returns the longest id that a job, or one that continues it, can come to have. */
  static String longestIdAfter(String jobId) {
    return before(jobId).successorId();
  }

  /** Returns the id of the first job of those that continue one another. */
  static String stemOf(String jobId) {
    int stem = jobId.length() - ROOT_DIGITS - AFTER.length();
    return jobId.startsWith(AFTER, stem) ? jobId.substring(0, stem) : jobId;
  }
}
