package dev.aer1.model.export;

import dev.aer1.model.FormatException;
import dev.aer1.model.Link;
import dev.aer1.model.Members;
import dev.aer1.model.Receipt;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.JsonObject;

/**
 * One entry of a section 7 timeline. It need not come from a full receipt, so its id and its class
 * are any non-empty texts.
 *
 * @param seq the position, from 1
 * @param tool the tool's name
 * @param canonicalBytes the payload, in base64
 * @param prevDigest the digest of the entry before
 * @param close whether this entry ends the job
 */
public record Entry(
    String id,
    long seq,
    String jobId,
    String tool,
    String provenanceClass,
    String canonicalBytes,
    String prevDigest,
    boolean close) {
  /** Checks the syntax. */
  public Entry {
    Syntax.requireText(Members.ID, id);
    Syntax.requireSeq(seq);
    Syntax.requireText(Members.JOB_ID, jobId);
    Syntax.requireText(Members.TOOL, tool);
    Syntax.requireText(Members.PROVENANCE_CLASS, provenanceClass);
    Syntax.base64(Members.CANONICAL_BYTES, canonicalBytes);
    Syntax.requireDigest(Members.PREV_DIGEST, prevDigest);
  }

  /** Reads an entry, and ignores the members that its digest does not cover. */
  public static Entry of(JsonObject json) {
    String tool = json.requiredText(Members.TOOL);
    return new Entry(
        json.requiredText(Members.ID),
        json.integer(Members.SEQ).orElse(0),
        json.requiredText(Members.JOB_ID),
        tool,
        json.requiredText(Members.PROVENANCE_CLASS),
        json.requiredString(Members.CANONICAL_BYTES),
        json.requiredText(Members.PREV_DIGEST),
        json.has(Members.CLOSE) && json.requiredBoolean(Members.CLOSE));
  }

  /**
   * Returns the entry for a line of a journal.
   *
   * @throws FormatException if the receipt is in no job, or its payload is withheld
   */
  public static Entry of(Receipt receipt) {
    Link link =
        receipt
            .link()
            .orElseThrow(() -> new FormatException(Members.CHAIN, "the receipt is in no job"));
    return new Entry(
        receipt.id(),
        link.seq(),
        link.jobId(),
        receipt.tool().name(),
        receipt.provenance().badge(),
        receipt.toJson().requiredString(Members.CANONICAL_BYTES),
        link.prevDigest(),
        link.close());
  }

  /** Returns a copy of the payload's bytes. */
  public byte[] payload() {
    return Syntax.base64(Members.CANONICAL_BYTES, canonicalBytes);
  }

  /** Returns the entry as a timeline holds it: only the last one has {@code close}. */
  public JsonObject toJson() {
    JsonObject.Builder json =
        JsonObject.builder()
            .put(Members.CANONICAL_BYTES, canonicalBytes)
            .put(Members.ID, id)
            .put(Members.JOB_ID, jobId)
            .put(Members.PREV_DIGEST, prevDigest)
            .put(Members.PROVENANCE_CLASS, provenanceClass)
            .put(Members.SEQ, seq)
            .put(Members.TOOL, tool);
    return (close ? json.put(Members.CLOSE, true) : json).build();
  }
}
