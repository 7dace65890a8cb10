package dev.aer1.model.internal;

import static dev.aer1.model.internal.Syntax.twoDigits;
import static java.time.ZoneOffset.UTC;

import dev.aer1.model.FormatException;
import dev.aer1.model.Members;
import java.time.Instant;
import java.time.LocalDateTime;

/**
 * Prints and reads AER-1's times. java.time's formatters are slow to start, and refuse the longest
 * fractions and widest offsets that AER-1 allows.
 */
public final class Times {
  private static final int FRACTION = 20;

  private Times() {}

  /** Prints what {@link Instant#toString} does. */
  public static String print(Instant instant) {
    LocalDateTime time = LocalDateTime.ofInstant(instant, UTC);
    return time + (time.getSecond() == 0 && time.getNano() == 0 ? ":00Z" : "Z");
  }

  /** Reads a receipt's {@code created_at}. */
  public static Instant created(String time) {
    return parse(Members.CREATED_AT, time);
  }

  /**
   * Returns the instant, to the nanosecond.
   *
   * @throws FormatException as {@link Syntax#requireTime} does
   */
  public static Instant parse(String name, String time) {
    int zone = Syntax.requireTime(name, time).length() - (time.endsWith("Z") ? 1 : 6);
    int nanos = 0;
    for (int i = FRACTION; i < FRACTION + 9; i++) {
      nanos = 10 * nanos + (i < zone ? time.charAt(i) - '0' : 0);
    }
    Instant local =
        LocalDateTime.of(
                Integer.parseInt(time, 0, 4, 10),
                twoDigits(time, 5),
                twoDigits(time, 8),
                twoDigits(time, 11),
                twoDigits(time, 14),
                twoDigits(time, 17),
                nanos)
            .toInstant(UTC);
    if (time.endsWith("Z")) {
      return local;
    }
    int offset = 3600 * twoDigits(time, zone + 1) + 60 * twoDigits(time, zone + 4);
    return local.plusSeconds(time.charAt(zone) == '+' ? -offset : offset);
  }
}
