package dev.aer1.model.display;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** Spells counts and times in sentences, alike in every locale. */
public final class Wording {
  private Wording() {}

  /** Groups the digits in threes. */
  public static String digits(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  /** For a noun whose plural adds an s. */
  public static String count(long number, String one) {
    return count(number, one, one + "s");
  }

  public static String count(long number, String one, String many) {
    return digits(number) + " " + (number == 1 ? one : many);
  }

  /** In UTC, to the second. */
  public static String dateAndTime(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS).toString().replace('T', ' ').replace("Z", "");
  }

  /** As {@link #dateAndTime}, and says that it is UTC. */
  public static String utc(Instant time) {
    return dateAndTime(time) + " UTC";
  }
}
