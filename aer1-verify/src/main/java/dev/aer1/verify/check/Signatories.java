package dev.aer1.verify.check;

import dev.aer1.verify.Report;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lists who signed an input, in bounded memory. */
final class Signatories {
  private static final int MOST = 100;
  private static final int LONGEST_NAME = 1000;

  private record Seen(String keyId, @Nullable String issuer) {}

  private final Set<Seen> seen = new LinkedHashSet<>();

  void add(String keyId, @Nullable String issuer) {
    if (seen.size() < MOST) {
      seen.add(
          new Seen(
              keyId,
              issuer != null && issuer.length() > LONGEST_NAME
                  ? issuer.substring(0, LONGEST_NAME) + "..."
                  : issuer));
    }
  }

  List<Report.Signatory> list(Map<String, TrustedKey> keys) {
    List<Report.Signatory> list = new ArrayList<>();
    for (Seen one : seen) {
      if (one.issuer != null
          || seen.stream()
              .noneMatch(other -> other.keyId.equals(one.keyId) && other.issuer != null)) {
        TrustedKey key = keys.get(one.keyId);
        boolean trusted = key != null && !key.revoked();
        boolean tied =
            key != null && trusted && one.issuer != null && key.issuers().contains(one.issuer);
        list.add(new Report.Signatory(one.keyId, one.issuer, trusted, !tied));
      }
    }
    return List.copyOf(list);
  }
}
