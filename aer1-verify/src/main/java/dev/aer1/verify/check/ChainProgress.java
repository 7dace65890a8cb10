package dev.aer1.verify.check;

import dev.aer1.model.Link;
import dev.aer1.verify.Finding;
import dev.aer1.verify.Report;
import dev.aer1.verify.chain.ChainEnd;
import org.jspecify.annotations.Nullable;

/**
 * How far a journal or a timeline has been read. It moves past every entry, sound or not, so that
 * one fault does not spoil all that follows.
 *
 * @param end what the next entry must name; a part that a damaged entry left unknown is empty
 * @param rootHash the digest of the last entry that was well formed
 */
public record ChainProgress(ChainEnd end, long entries, String rootHash) {
  public static final String UNKNOWN = "";
  public static final ChainProgress START =
      new ChainProgress(ChainEnd.before(UNKNOWN), 0, Link.GENESIS);

  /** Says why an entry cannot come next, or null. Only a signed one needs a seal before it. */
  public @Nullable Finding check(Link link, boolean signed) {
    String seal = signed ? end.seal() : known(end.seal(), link.prevSeal());
    String digest = known(end.digest(), link.prevDigest());
    return new ChainEnd(known(end.jobId(), link.jobId()), end.seq(), digest, seal, end.closed())
        .check(link);
  }

  public ChainProgress past(Link link, String digest, String seal) {
    String jobId = known(end.jobId(), link.jobId());
    return new ChainProgress(
        new ChainEnd(jobId, link.seq(), digest, seal, link.close()), entries + 1, digest);
  }

  /** Moves past something that is no entry. */
  public ChainProgress skip(String seal) {
    return new ChainProgress(
        new ChainEnd(end.jobId(), end.due(), UNKNOWN, seal, end.closed()), entries + 1, rootHash);
  }

  public @Nullable String jobId() {
    return end.jobId().equals(UNKNOWN) ? null : end.jobId();
  }

  public Report.@Nullable Job job() {
    return jobId() == null ? null : new Report.Job(end.jobId(), entries, end.closed(), rootHash);
  }

  private static String known(String value, String otherwise) {
    return value.equals(UNKNOWN) ? otherwise : value;
  }
}
