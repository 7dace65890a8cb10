package dev.aer1.verify.ledger;

import dev.aer1.model.FormatException;
import dev.aer1.model.Members;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.Trust;
import dev.aer1.verify.tlog.TlogProof;
import java.util.Optional;

/**
 * Shows whoever has a copy of a job that its issuer has erased from it, or retired it.
 *
 * @param jobId where to look for the copy. The entry names the job by the seal of its line 1
 * @param proof its {@code extra} is the entry
 * @param reason why, if the issuer still has that text
 */
public record RemovalProof(String jobId, TlogProof proof, Optional<RemovalReason> reason) {
  /**
   * Reads what {@link #toJson} wrote, and checks only its syntax.
   *
   * @throws FormatException if it is anything else
   */
  public static RemovalProof of(JsonObject json) {
    return new RemovalProof(
        json.requiredText(Members.JOB_ID),
        TlogProof.parse(json.requiredText("proof")),
        json.string("reason").map(text -> new RemovalReason(text, json.requiredText("salt"))));
  }

  /** Returns what an entry of a removal holds as its reason, or nothing for any other entry. */
  public static Optional<String> commitmentIn(LedgerEntry entry) {
    if (entry instanceof LedgerEntry.Erased erased) {
      return Optional.of(erased.reason());
    }
    return entry instanceof LedgerEntry.Retired retired
        ? Optional.of(retired.reason())
        : Optional.empty();
  }

  /**
   * Returns {@code job_id}, {@code proof}, and with a reason also {@code reason} and {@code salt}.
   */
  public JsonObject toJson() {
    JsonObject.Builder json =
        JsonObject.builder().put(Members.JOB_ID, jobId).put("proof", proof.toString());
    reason.ifPresent(why -> json.put("reason", why.text()).put("salt", why.salt()));
    return json.build();
  }

  /**
   * Returns the entry, which is {@link LedgerEntry.Erased} or {@link LedgerEntry.Retired}.
   *
   * @throws FormatException unless it is in a checkpoint that a trusted key signed, and commits to
   *     the reason
   */
  public LedgerEntry.OfJob verify(Trust trust) {
    if (proof.checkpoint().signer(trust.keys()).isEmpty()) {
      throw fault("no trusted key signed its checkpoint");
    } else if (!proof.includes(proof.extra())) {
      throw fault("its entry is not in its checkpoint");
    }
    LedgerEntry entry = LedgerEntry.parse(proof.extra());
    String commitment = commitmentIn(entry).orElseThrow(() -> fault("its entry is no removal"));
    if (reason.isPresent() && !reason.get().commitment().equals(commitment)) {
      throw fault("its entry commits to another reason");
    }
    return (LedgerEntry.OfJob) entry;
  }

  private static FormatException fault(String why) {
    return new FormatException("ledger", "the proof of a removal does not hold: " + why);
  }
}
