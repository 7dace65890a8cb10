package dev.aer1.server.write;

import dev.aer1.model.Anchor;
import dev.aer1.model.FormatException;
import dev.aer1.model.Receipt;
import dev.aer1.server.http.ApiException;
import dev.aer1.server.http.ApiException.Code;
import dev.aer1.server.http.Capacity;
import dev.aer1.server.state.Jobs;
import dev.aer1.server.state.OwnedJob;
import dev.aer1.server.state.StoredJob;
import dev.aer1.verify.AnchorFinding;
import dev.aer1.verify.Anchors;
import dev.aer1.verify.CheckOutcome;
import dev.aer1.verify.Report;
import dev.aer1.verify.Verifier;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/**
 * Takes anchors for a token's job. Each must match it, or its page would raise a false alarm. Whom
 * to believe is left to the reader, so no witness is contacted.
 */
public final class AnchorUploads {
  public static final int UPLOAD_BYTES = 1 << 20;
  private static final int BYTES_OF_ONE_JOB = 8 << 20;

  private final Jobs jobs;

  /** A check reads the whole job. */
  private final Capacity checks = new Capacity(4, Duration.ofSeconds(10));

  public AnchorUploads(Jobs jobs) {
    this.jobs = jobs;
  }

  public void take(OwnedJob job, byte[] body) throws IOException {
    List<Anchor> anchors = read(body);
    Receipt last;
    try (StoredJob stored = jobs.open(job)) {
      last = stored.last().orElseThrow(ApiException::notFound);
      requireMatch(
          checks.compute(
              1, () -> Verifier.keyless().withAnchors(anchors).verify(stored.lines().from(1))));
    }
    if (!jobs.anchors(job).keepAll(anchors, BYTES_OF_ONE_JOB)) {
      throw Code.JOB_FULL.because("a job's anchors hold at most " + BYTES_OF_ONE_JOB + " bytes");
    }
    // A job that was unpublished meanwhile must not leave anchors behind.
    try (StoredJob stored = jobs.open(job)) {
      if (stored.at(StoredJob.seqOf(last), last.id()).isEmpty()) {
        jobs.anchors(job).delete();
        throw ApiException.notFound();
      }
    }
  }

  private static List<Anchor> read(byte[] body) throws IOException {
    try {
      return Anchors.read(new ByteArrayInputStream(body));
    } catch (FormatException e) {
      throw Code.BAD_REQUEST.because("the body is not an anchor file: " + e.getMessage());
    }
  }

  private static void requireMatch(Report report) {
    for (AnchorFinding anchor : report.anchors()) {
      if (anchor.outcome() == CheckOutcome.FAILED) {
        throw Code.VERIFICATION_FAILED.because("an anchor does not hold: " + anchor.reason());
      }
    }
  }
}
