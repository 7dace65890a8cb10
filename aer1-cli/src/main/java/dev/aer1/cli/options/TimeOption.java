package dev.aer1.cli.options;

import dev.aer1.cli.shell.Failure;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;

/** Reads the times that options take. */
public final class TimeOption {
  private TimeOption() {}

  /** Takes a UTC date, or a time with its offset. */
  public static Instant parse(String option, String text) {
    try {
      return OffsetDateTime.parse(text.contains("T") ? text : text + "T00:00Z").toInstant();
    } catch (DateTimeParseException e) {
      throw new Failure(
          option + " " + text + " is neither like 2027-01-04 nor like 2027-01-04T09:30:00Z", e);
    }
  }
}
