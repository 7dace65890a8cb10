package dev.aer1.verify.line;

import dev.aer1.model.Members;
import dev.aer1.model.Provenance;
import dev.aer1.model.Receipt;
import dev.aer1.verify.Finding;
import dev.aer1.verify.check.Code;
import org.jspecify.annotations.Nullable;

/**
 * What a line tells of its issuer. With its payload withheld, only an executed badge names one, and
 * in upper case.
 *
 * @param claimed the name in the payload
 */
public record LineIssuer(@Nullable String claimed, @Nullable Provenance badge) {
  public static final LineIssuer UNKNOWN = new LineIssuer(null, null);

  /** Reads a line that was already checked. */
  public static LineIssuer of(Receipt line) {
    return new LineIssuer(
        Payloads.read(line)
            .flatMap(payload -> payload.object(Members.ISSUER_CLAIMS).string(Members.ISSUER))
            .orElse(null),
        line.provenance());
  }

  /** Says why this issuer cannot close a job, or null if it may be the issuer of line 1. */
  public @Nullable Finding closingFault(LineIssuer opener) {
    String first = opener.name();
    String last = name();
    boolean exact = opener.claimed != null && claimed != null;
    boolean same =
        first == null
            || last == null
            || (exact ? first.equals(last) : first.equalsIgnoreCase(last));
    return same
        ? null
        : Code.CLOSING_ISSUER.failed(
            "the job was closed by another issuer than the one that opened it");
  }

  private @Nullable String name() {
    return claimed == null && badge instanceof Provenance.Executed by ? by.name() : claimed;
  }
}
