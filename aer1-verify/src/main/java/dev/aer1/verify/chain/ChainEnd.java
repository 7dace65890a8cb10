package dev.aer1.verify.chain;

import dev.aer1.model.FormatException;
import dev.aer1.model.Link;
import dev.aer1.model.Receipt;
import dev.aer1.verify.Finding;
import dev.aer1.verify.check.Code;
import dev.aer1.verify.line.Hashes;
import org.jspecify.annotations.Nullable;

/**
 * The end of a job's chain: all that the next line must name. It knows links alone; whether a
 * line's signature is good is for {@code Trust.fault} to say.
 *
 * @param seq the position of the last line, or 0 before line 1
 * @param digest the last line's section 7 digest, which is the job's root hash
 * @param seal the hash of the last line's signing input and signature
 */
public record ChainEnd(String jobId, long seq, String digest, String seal, boolean closed) {
  /** The fault of anything that follows the closing line. */
  public static final Finding AFTER_CLOSE =
      Code.AFTER_CLOSE.failed("something follows the closing entry");

  /**
   * The result of offering a line to a chain.
   *
   * @param end the new end, or the old one if there is a finding
   * @param finding why the line cannot come next, or null if it can
   */
  public record Step(ChainEnd end, @Nullable Finding finding) {}

  /** Returns the end of a job that has no line yet. */
  public static ChainEnd before(String jobId) {
    return new ChainEnd(jobId, 0, Link.GENESIS, Link.GENESIS, false);
  }

  /**
   * Returns the end of the chain whose last line this is.
   *
   * @throws FormatException if the receipt is in no job, or has no well-formed signature
   */
  public static ChainEnd at(Receipt line) {
    return at(line, Hashes.seal(line));
  }

  /** As {@link #at(Receipt)}, for a caller that has the line's seal already. */
  public static ChainEnd at(Receipt line, String seal) {
    String digest = Hashes.entryDigest(line);
    Link link = line.link().orElseThrow();
    return new ChainEnd(link.jobId(), link.seq(), digest, seal, link.close());
  }

  /** Returns the position that the next line must have. */
  public long due() {
    return seq == Long.MAX_VALUE ? seq : seq + 1;
  }

  /** Returns the link that the next line must have. */
  public Link next(boolean close) {
    return new Link(jobId, due(), digest, seal, close);
  }

  /**
   * Takes one step along the chain.
   *
   * @throws FormatException as {@link #at(Receipt)} does
   */
  public Step step(Receipt line) {
    ChainEnd after = at(line);
    Finding finding = check(line.link().orElseThrow());
    return new Step(finding == null ? after : this, finding);
  }

  /** The rule of {@link #step}: says why a line with this link cannot come next, or null. */
  public @Nullable Finding check(Link link) {
    if (closed) {
      return AFTER_CLOSE;
    } else if (!jobId.equals(link.jobId())) {
      return Code.JOB_ID.failed("job_id is not that of the first entry: the input mixes jobs");
    } else if (link.seq() != due()) {
      String places = "seq is " + link.seq() + " where " + due() + " is due";
      return Code.SEQ.failed(places + ": an entry is missing, repeated or out of order");
    } else if (!digest.equals(link.prevDigest())) {
      return Code.PREV_DIGEST.failed(
          seq == 0
              ? "the first prev_digest is not 64 zeros"
              : "prev_digest does not match the digest of the entry before");
    } else if (!seal.equals(link.prevSeal())) {
      return Code.PREV_SEAL.failed(
          seq == 0
              ? "the first prev_seal is not 64 zeros"
              : "prev_seal does not match the line before and its signature");
    }
    return null;
  }
}
