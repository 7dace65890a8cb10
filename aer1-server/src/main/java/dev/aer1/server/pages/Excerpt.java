package dev.aer1.server.pages;

import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.store.JobLines;
import dev.aer1.model.FormatException;
import dev.aer1.model.Link;
import dev.aer1.model.Receipt;
import dev.aer1.verify.Finding;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.io.LineReader;
import dev.aer1.verify.line.Hashes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** The lines of one page of a job. What it reads does not grow with the job. */
final class Excerpt {
  static final int ENTRIES = 200;

  /** A page takes no further line once it is this large. */
  private static final int BYTES = 4 << 20;

  private final JobLines job;
  private final long from;
  private final ByteArrayOutputStream lines = new ByteArrayOutputStream();
  private final boolean reachesEnd;
  private int count;

  Excerpt(JobLines job, long from) throws IOException {
    this.job = job;
    this.from = from;
    if (from > 1) {
      lines.writeBytes(job.at(1));
    }
    int opening = lines.size();
    LineReader rest = new LineReader(from < 1 ? InputStream.nullInputStream() : job.from(from));
    LineReader.Line next = rest.next();
    for (; next != null && count < ENTRIES && lines.size() - opening < BYTES; next = rest.next()) {
      lines.writeBytes(next.bytes());
      lines.write('\n');
      count++;
    }
    reachesEnd = next == null;
  }

  boolean isEmpty() {
    return count == 0;
  }

  boolean isWholeJob() {
    return from == 1 && reachesEnd;
  }

  /** Returns line 1, which holds the goal, and then the rest of the page's lines. */
  byte[] lines() {
    return lines.toByteArray();
  }

  /** Returns the page's place in the job, whose length and root hash are read off its last line. */
  PageRange part(Verifier verifier) throws IOException {
    Optional<Receipt> last = lastEntry();
    long to = from + count - 1;
    long stated = last.flatMap(Receipt::link).map(Link::seq).orElse(0L);
    long entries = reachesEnd ? to : Math.max(to + 1, stated);
    return new PageRange(
        from,
        to,
        entries,
        job.size(),
        brokenAt(verifier),
        last.map(Hashes::entryDigest).orElse(""));
  }

  private Optional<Receipt> lastEntry() throws IOException {
    try {
      Receipt receipt = Receipt.of(JsonReader.record(job.last()));
      return receipt.link().map(link -> receipt);
    } catch (FormatException damaged) {
      // Pointing at a damaged line is the script's job.
      return Optional.empty();
    }
  }

  /** Looks for a break only in a job that is no larger than a page may be. */
  private long brokenAt(Verifier verifier) throws IOException {
    if (job.size() > BYTES) {
      return 0;
    }
    return verifier.verify(job.from(1).readAllBytes()).checks().stream()
        .filter(Excerpt::showsDamage)
        .mapToLong(Finding::seq)
        .findFirst()
        .orElse(0);
  }

  /** A key that the server lacks says nothing against the job. */
  private static boolean showsDamage(Finding finding) {
    return finding.verdict() == Verdict.FAILED && !finding.check().equals("unknown_key");
  }
}
