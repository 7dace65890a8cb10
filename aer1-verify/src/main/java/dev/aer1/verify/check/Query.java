package dev.aer1.verify.check;

import dev.aer1.model.json.JsonObject;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a check is to keep as {@link Evidence} while a long input streams by.
 *
 * @param conditions what one receipt is expected to meet
 * @param positions the entries whose digests are wanted
 * @param receiptIds the receipts whose output hashes are wanted
 * @param digests the digests whose entries or receipts are wanted
 */
public record Query(
    List<Function<Facts, Match>> conditions,
    Set<Long> positions,
    Set<String> receiptIds,
    Set<String> digests) {
  public static final Query NOTHING = new Query(List.of(), Set.of(), Set.of(), Set.of());

  /** What is known of one receipt, entry or step. */
  public record Facts(
      String id,
      String tool,
      String outputDigest,
      @Nullable String createdAt,
      @Nullable JsonObject payload) {}

  /** How one receipt compares, from worst to best. */
  public enum Fit {
    OTHER_RECEIPT,
    DIFFERS,
    UNKNOWN,
    SAME
  }

  /** A fit, and the code of the condition that set it. */
  public record Match(Fit fit, Code code) {}

  Match compare(Facts facts) {
    Match worst = new Match(Fit.SAME, Code.EXPECTED);
    for (Function<Facts, Match> condition : conditions) {
      Match match = condition.apply(facts);
      worst = match.fit.compareTo(worst.fit) < 0 ? match : worst;
    }
    return worst;
  }
}
