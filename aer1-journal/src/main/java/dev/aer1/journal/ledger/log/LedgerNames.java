package dev.aer1.journal.ledger.log;

import dev.aer1.model.FormatException;

/** What a store calls the parts of its ledgers. */
public final class LedgerNames {
  public static final String LOG = "log-";
  public static final String ORIGIN = "aer1/";

  private LedgerNames() {}

  public static String log(String issuerKey, int generation) {
    return LOG + issuerKey + "-" + generation;
  }

  public static String cosigned(String origin) {
    return "cosigned-" + digits(origin);
  }

  public static String stamped(String origin) {
    return "stamped-" + digits(origin);
  }

  public static String index(String origin) {
    return "index-" + digits(origin);
  }

  public static String reason(String commitment) {
    return "reason-" + commitment;
  }

  public static String erased(String jobName) {
    return "erased-" + jobName;
  }

  /** Returns the random part of a ledger's origin. */
  public static String digits(String origin) {
    boolean ours = origin.startsWith(ORIGIN) && origin.length() == ORIGIN.length() + 32;
    for (int i = ORIGIN.length(); ours && i < origin.length(); i++) {
      ours = "0123456789abcdef".indexOf(origin.charAt(i)) >= 0;
    }
    if (!ours) {
      throw new FormatException("ledger", "the origin is not aer1/ and 32 hex digits");
    }
    return origin.substring(ORIGIN.length());
  }
}
