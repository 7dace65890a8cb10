package dev.aer1.verify;

import dev.aer1.model.Members;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.check.Shape;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What AER-1 can say of a lone receipt's id, which its output hash does not cover. */
public enum IdVerdict {
  /** The record has no id. */
  ABSENT("unverified"),
  /** There was nothing to compare it with. */
  UNVERIFIED("unverified"),
  /** It is the id that the caller expected. */
  MATCHED("verified-expected"),
  /** The record that the caller fetched for it has the same output hash. */
  RESOLVED("verified-resolved"),
  /** One of those comparisons differs. */
  MISMATCHED("mismatch");

  private final String state;

  IdVerdict(String state) {
    this.state = state;
  }

  /** Returns a report's {@code id_verdict}. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns a report's {@code id_state}. */
  public String state() {
    return state;
  }

  static IdVerdict of(JsonObject record, @Nullable String expected, @Nullable JsonObject fetched) {
    String id = record.string(Members.ID).orElse(null);
    if (id == null) {
      return ABSENT;
    }
    if (expected != null && !expected.equals(id)) {
      return MISMATCHED;
    }
    if (fetched == null) {
      return expected == null ? UNVERIFIED : MATCHED;
    }
    JsonObject resolved = Shape.unwrap(fetched);
    boolean agrees =
        resolved.has(Members.OUTPUT_HASH)
            && Objects.equals(resolved.get(Members.OUTPUT_HASH), record.get(Members.OUTPUT_HASH))
            && (!resolved.has(Members.ID) || id.equals(resolved.string(Members.ID).orElse(null)));
    return agrees ? RESOLVED : MISMATCHED;
  }
}
