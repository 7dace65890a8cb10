package dev.aer1.verify.check;

import dev.aer1.model.Anchor;
import dev.aer1.verify.Report;
import dev.aer1.verify.check.Query.Facts;
import dev.aer1.verify.check.Query.Fit;
import dev.aer1.verify.check.Query.Match;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an input has of the things that a {@link Query} asks for.
 *
 * @param jobId the job that the input names
 * @param wholeJob the job, if the input holds it from its first entry
 * @param best how the receipt that fits best compares; it stands at {@code bestSeq}
 * @param compared the count of receipts that were compared
 * @param digests by position
 * @param seals by position
 * @param outputDigests by receipt id
 * @param subjects by digest
 */
public record Evidence(
    @Nullable String jobId,
    Report.@Nullable Job wholeJob,
    Match best,
    long bestSeq,
    long compared,
    Map<Long, String> digests,
    Map<Long, String> seals,
    Map<String, String> outputDigests,
    Map<String, Anchor.Subject> subjects) {
  /** Gathers the evidence of one check, which keeps it to itself. */
  public static final class Builder {
    private final Query query;
    private final Map<Long, String> digests = new HashMap<>();
    private final Map<Long, String> seals = new HashMap<>();
    private final Map<String, String> outputDigests = new HashMap<>();
    private final Map<String, Anchor.Subject> subjects = new HashMap<>();
    private Match best = new Match(Fit.OTHER_RECEIPT, Code.EXPECTED);
    private long bestSeq;
    private long compared;

    public Builder(Query query) {
      this.query = query;
    }

    /** Notes the last entry of a chain that is sound so far, unless it is an excerpt. */
    public void note(ChainProgress chain) {
      long entries = chain.entries();
      if (chain.end().seq() == entries && query.positions().contains(entries)) {
        digests.put(entries, chain.rootHash());
        seals.put(entries, chain.end().seal());
      }
      if (chain.end().seq() == entries && query.digests().contains(chain.rootHash())) {
        subjects.put(chain.rootHash(), new Anchor.Prefix(entries, chain.rootHash()));
      }
    }

    /** Notes a sound receipt that an anchor may name. Two that differ under one id match none. */
    public void note(Facts facts) {
      String digest = facts.outputDigest();
      if (query.receiptIds().contains(facts.id())) {
        outputDigests.merge(facts.id(), digest, (a, b) -> a.equals(b) ? a : "");
      }
      if (query.digests().contains(digest)) {
        subjects.putIfAbsent(digest, new Anchor.Fingerprint(facts.id(), digest));
      }
    }

    /** Notes a sound receipt, and compares it with what is expected. */
    public void offer(Facts facts, long seq) {
      note(facts);
      offer(query.compare(facts), seq);
    }

    public void offer(Match match, long seq) {
      if (compared++ == 0 || match.fit().compareTo(best.fit()) > 0) {
        best = match;
        bestSeq = seq;
      }
    }

    public Evidence build(@Nullable String jobId, Report.@Nullable Job wholeJob) {
      return new Evidence(
          jobId,
          wholeJob,
          best,
          bestSeq,
          compared,
          Map.copyOf(digests),
          Map.copyOf(seals),
          Map.copyOf(outputDigests),
          Map.copyOf(subjects));
    }
  }
}
