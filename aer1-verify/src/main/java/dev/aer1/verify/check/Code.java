package dev.aer1.verify.check;

import dev.aer1.model.FormatException;
import dev.aer1.verify.CheckOutcome;
import dev.aer1.verify.Finding;
import dev.aer1.verify.Verdict;
import java.util.Locale;

/**
 * The stable codes of findings. The one other kind of code is the name of a member that is missing
 * or malformed, which comes with a {@link FormatException}.
 */
public enum Code {
  // The input as a whole
  IO,
  EMPTY,
  UNKNOWN_RECORD,
  JSON_SYNTAX,
  DUPLICATE_MEMBER,
  LIMIT,
  MORE,
  // One record
  RECEIPT,
  ID,
  TOOL,
  VERIFICATION_STATUS,
  CANONICAL_BYTES,
  NO_PAYLOAD,
  WITHHELD,
  LEGACY,
  OUTPUT_HASH,
  INPUT_HASH,
  METADATA_HASH,
  BINDING,
  PROFILE,
  REFERENCE_PRODUCER,
  // Its signer
  SIGNATURE,
  NUMBER,
  UNKNOWN_KEY,
  REVOKED_KEY,
  ISSUER,
  // A job
  CHAIN,
  JOB_ID,
  SEQ,
  PREV_DIGEST,
  PREV_SEAL,
  LOST_ENTRIES,
  CLOSE,
  CLOSED,
  AFTER_CLOSE,
  CLOSING_ISSUER,
  HELD_FROM_START,
  TORN_LINE,
  ONE_LINE,
  LOOSE_RECEIPTS,
  // Timelines, workflows and bundles
  DRAFT_06,
  STEP,
  STEPS,
  STEP_RECEIPTS,
  MERKLE_ROOT,
  STEPS_DIGEST,
  WORKFLOW_RECEIPT,
  BUNDLE_TEXT,
  // What the caller said of the input
  COMMITMENT,
  RESOLVED_RECORD,
  ANCHOR,
  ANCHOR_REACH,
  PROOF,
  ENCLOSED_PROOF,
  WITNESSES,
  EXPECTED,
  EXPECTED_JOB,
  EXPECTED_ID,
  EXPECTED_TOOL,
  EXPECTED_OUTCOME,
  EXPECTED_TIME,
  EXPECTED_OUTPUT,
  EXPECTED_OUTPUT_HASH;

  private final String text = name().toLowerCase(Locale.ROOT);

  /** Returns the code as {@link Finding#check} gives it. */
  public String text() {
    return text;
  }

  public Finding passed(String reason) {
    return finding(CheckOutcome.VERIFIED, Verdict.VERIFIED, reason);
  }

  public Finding notChecked(String reason) {
    return finding(CheckOutcome.NOT_CHECKED, Verdict.INTACT, reason);
  }

  public Finding unreadable(String reason) {
    return finding(CheckOutcome.NOT_CHECKED, Verdict.UNREADABLE, reason);
  }

  public Finding failed(String reason) {
    return finding(CheckOutcome.FAILED, Verdict.FAILED, reason);
  }

  public Finding finding(CheckOutcome outcome, Verdict verdict, String reason) {
    return new Finding(text, outcome, reason, verdict, 0, 0, 1);
  }

  /** Ends the check of a record at a broken rule. {@link Findings#of} makes the finding. */
  public void require(boolean holds, String otherwise) {
    if (!holds) {
      throw broken(otherwise);
    }
  }

  public FormatException broken(String reason) {
    return new FormatException(text, reason);
  }
}
