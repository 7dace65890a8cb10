package dev.aer1.model.internal;

import static java.time.ZoneOffset.UTC;

import java.time.Instant;
import java.time.LocalDateTime;

/**
 * Prints and reads times as {@link Instant} does, without its formatter, which is slow to start.
 */
public final class Times {
  private Times() {}

  public static String print(Instant instant) {
    LocalDateTime time = LocalDateTime.ofInstant(instant, UTC);
    return time + (time.getSecond() == 0 && time.getNano() == 0 ? ":00Z" : "Z");
  }

  public static Instant parse(String text) {
    if (text.length() != 24 || !Syntax.fits(text, 0, "9999-99-99T99:99:99.999Z")) {
      return Instant.parse(text);
    }
    return LocalDateTime.of(
            Integer.parseInt(text, 0, 4, 10),
            Integer.parseInt(text, 5, 7, 10),
            Integer.parseInt(text, 8, 10, 10),
            Integer.parseInt(text, 11, 13, 10),
            Integer.parseInt(text, 14, 16, 10),
            Integer.parseInt(text, 17, 19, 10),
            Integer.parseInt(text, 20, 23, 10) * 1_000_000)
        .toInstant(UTC);
  }
}
