package dev.aer1.verify.check;

import dev.aer1.model.Provenance;
import dev.aer1.verify.VerifyingKey;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What the caller says of one key. With no issuers, it may sign under any name. */
public record TrustedKey(VerifyingKey key, Set<String> issuers, boolean revoked) {
  /** Returns the key with this id, which must be among these and not revoked. */
  static TrustedKey require(Map<String, TrustedKey> keys, String keyId) {
    TrustedKey found = keys.get(keyId);
    if (found == null) {
      throw Code.UNKNOWN_KEY.broken(
          "signed by key " + keyId + ", which is not among the trusted keys");
    } else if (found.revoked) {
      throw Code.REVOKED_KEY.broken("signed by key " + keyId + ", which is revoked");
    }
    return found;
  }

  /** Joins two statements about one key. A restriction in either holds. */
  public TrustedKey and(TrustedKey other) {
    Set<String> both = new HashSet<>(issuers);
    both.addAll(other.issuers);
    return new TrustedKey(key, Set.copyOf(both), revoked || other.revoked);
  }

  /** Requires that the key may use a name: the payload's, or if that is withheld, the badge's. */
  void requireIssuer(@Nullable String issuer, Provenance badge) {
    boolean fits = issuers.isEmpty() || (issuer == null && !(badge instanceof Provenance.Executed));
    for (String name : issuers) {
      fits |= issuer == null ? Provenance.executedBy(name).equals(badge) : name.equals(issuer);
    }
    if (!fits) {
      String names = String.join(" and ", new TreeSet<>(issuers));
      throw Code.ISSUER.broken(
          "key %s is trusted only for %s, and this receipt names another issuer"
              .formatted(key.id(), names));
    }
  }
}
