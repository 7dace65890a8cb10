package dev.aer1.server.console;

import dev.aer1.model.display.Wording;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Numbers and times as the pages write them. Times are in UTC, so that readers quote the same. */
final class PageText {
  private static final DateTimeFormatter DAY = format("d MMM uuuu");
  private static final DateTimeFormatter CLOCK = format("HH:mm:ss");
  private static final DateTimeFormatter FULL = format("d MMMM uuuu, HH:mm:ss 'UTC'");

  private static final int LONGEST_TEXT = 300;

  private PageText() {}

  /** Shortens recorded text to what a row can show. */
  static String cut(String text) {
    return text.codePointCount(0, text.length()) <= LONGEST_TEXT
        ? text
        : text.substring(0, text.offsetByCodePoints(0, LONGEST_TEXT)) + "…";
  }

  /** Returns what a job is called on its own page. */
  static String heading(String goal, String jobId) {
    return goal.isBlank() ? "Job " + jobId : cut(goal);
  }

  static DateTimeFormatter format(String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.US).withZone(ZoneOffset.UTC);
  }

  /** Rounds up, to the largest unit of which there are two. */
  static String roughly(Duration duration) {
    for (ChronoUnit unit : List.of(ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES)) {
      if (duration.dividedBy(unit.getDuration()) >= 2) {
        long count = duration.minusNanos(1).dividedBy(unit.getDuration()) + 1;
        return Wording.digits(count) + " " + unit.name().toLowerCase(Locale.ROOT);
      }
    }
    return Wording.count(duration.plusMillis(999).toSeconds(), "second");
  }

  static String capitalized(String text) {
    return text.isEmpty() ? "" : Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  static String days(LocalDateTime first, LocalDateTime last) {
    return first.toLocalDate().equals(last.toLocalDate())
        ? "on " + DAY.format(first)
        : "from " + DAY.format(first) + " to " + DAY.format(last);
  }

  static String fullTime(Instant time) {
    return FULL.format(time);
  }

  /** Returns what the template {@code time} shows. */
  static Map<String, String> time(Instant time) {
    return Map.of("instant", time.toString(), "day", DAY.format(time), "clock", CLOCK.format(time));
  }
}
