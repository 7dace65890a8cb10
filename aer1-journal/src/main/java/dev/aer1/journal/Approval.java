package dev.aer1.journal;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A decision to approve or deny one {@link ApprovalRequest}. The call's receipts hold it as the
 * issuer's word: the person who decided signs nothing. Of that person's name they keep a pseudonym,
 * the same as for a caller of that name, and a commitment that the issuer can disclose.
 *
 * <p>It covers every call that is like its request. To allow only one, hand it out only once.
 *
 * <p>Immutable. The methods that return this type return a copy.
 */
public final class Approval {
  /** Lets a call run, and records no decision. */
  public static final Approval NOT_NEEDED = new Approval(null, true, "", "", Instant.EPOCH, false);

  final @Nullable ApprovalRequest request;
  final boolean approved;
  final String name;
  final String policy;
  final Instant time;
  final boolean nameInClear;

  Approval(
      @Nullable ApprovalRequest request,
      boolean approved,
      String name,
      String policy,
      Instant time,
      boolean nameInClear) {
    this.request = request;
    this.approved = approved;
    this.name = name;
    this.policy = policy;
    this.time = time;
    this.nameInClear = nameInClear;
  }

  /** Says when the decision was made, for one that is read back from your own records. */
  public Approval at(Instant decided) {
    return new Approval(
        request, approved, name, policy, requireNonNull(decided, "decided"), nameInClear);
  }

  /** Stores the name readably too, as suits a role, a staff number or a program. */
  public Approval withNameInClear() {
    return new Approval(request, approved, name, policy, time, true);
  }
}
