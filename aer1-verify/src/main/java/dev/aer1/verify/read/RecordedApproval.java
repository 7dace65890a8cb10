package dev.aer1.verify.read;

import dev.aer1.model.json.JsonObject;
import java.time.Instant;
import java.util.Optional;

/**
 * Who approved or denied a call, by the issuer's word. The person who decided has signed nothing.
 *
 * @param approver the pseudonym, which a caller of the same name shares
 * @param name the name, if the issuer stored it in clear. Otherwise a {@link Disclosure} of {@link
 *     #POINTER} and {@code /name} proves it
 */
public record RecordedApproval(
    boolean approved, String approver, Optional<String> name, String policy, Instant at) {
  /** The attribute that holds it, which only the recorder can write. */
  public static final String ATTRIBUTE = "aer1.approval";

  /** Its place in a payload. */
  public static final String POINTER = "/attributes/" + ATTRIBUTE;

  static Optional<RecordedApproval> of(JsonObject json) {
    String decision = json.string("decision").orElse("");
    Optional<String> approver = json.string("approver");
    Optional<String> policy = json.string("policy");
    if (!decision.matches("approved|denied") || approver.isEmpty() || policy.isEmpty()) {
      return Optional.empty();
    }
    return json.string("at")
        .flatMap(Call::parseTime)
        .map(
            at ->
                new RecordedApproval(
                    decision.equals("approved"),
                    approver.get(),
                    json.string("name"),
                    policy.get(),
                    at));
  }
}
