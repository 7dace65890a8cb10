package dev.aer1.verify.audit.check;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** Spells counts and times in an audit's sentences. */
public final class Words {
  private Words() {}

  public static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  public static String count(long count, String noun) {
    return count(count) + " " + noun + (count == 1 ? "" : "s");
  }

  public static String time(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS).toString().replace('T', ' ').replace("Z", " UTC");
  }
}
