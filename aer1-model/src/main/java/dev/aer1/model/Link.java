package dev.aer1.model;

import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.JsonObject;

/**
 * A receipt's place in a job: its {@code chain} member.
 *
 * @param seq the position, from 1
 * @param prevDigest the section 7 digest of the entry before
 * @param prevSeal the hash of the signing input and the signature of the line before
 * @param close whether this line ends the job
 */
public record Link(String jobId, long seq, String prevDigest, String prevSeal, boolean close) {
  /** What stands for the digest and the seal before line 1. */
  public static final String GENESIS = "0".repeat(64);

  /** Checks the syntax. */
  public Link {
    Syntax.requireText(Members.JOB_ID, jobId);
    Syntax.requireDigest(Members.PREV_DIGEST, prevDigest);
    Syntax.requireDigest(Members.PREV_SEAL, prevSeal);
    Syntax.requireSeq(seq);
  }

  /** Reads a {@code chain} member. */
  public static Link of(JsonObject json) {
    return new Link(
        json.requiredText(Members.JOB_ID),
        json.integer(Members.SEQ).orElse(0),
        json.requiredText(Members.PREV_DIGEST),
        json.requiredText(Members.PREV_SEAL),
        json.requiredBoolean(Members.CLOSE));
  }

  /** Returns the {@code chain} member. */
  public JsonObject toJson() {
    return JsonObject.builder()
        .put(Members.CLOSE, close)
        .put(Members.JOB_ID, jobId)
        .put(Members.PREV_DIGEST, prevDigest)
        .put(Members.PREV_SEAL, prevSeal)
        .put(Members.SEQ, seq)
        .build();
  }
}
