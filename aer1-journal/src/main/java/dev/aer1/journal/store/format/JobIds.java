package dev.aer1.journal.store.format;

import dev.aer1.verify.IssuerSecret;
import dev.aer1.verify.chain.ChainEnd;
import java.util.HexFormat;

/** The ids of jobs that continue one another. Every writer arrives at the same. */
public final class JobIds {
  private static final String AFTER = "-after-";
  private static final int ROOT_DIGITS = 16;

  private JobIds() {}

  /** Returns the id of a conversation's first job, given the application's own id for it. */
  public static String ofConversation(String conversationId, IssuerSecret secret) {
    return "c-" + HexFormat.of().formatHex(secret.pseudonym("conversation", conversationId), 0, 16);
  }

  /** Returns the id of the job that continues a closed one. */
  public static String after(ChainEnd closed) {
    return first(closed.jobId()) + AFTER + closed.digest().substring(0, ROOT_DIGITS);
  }

  /** Returns the id of the first job of those that continue one another. */
  public static String first(String jobId) {
    int end = jobId.length() - ROOT_DIGITS - AFTER.length();
    return end > 0 && jobId.startsWith(AFTER, end) ? jobId.substring(0, end) : jobId;
  }
}
