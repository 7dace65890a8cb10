package dev.aer1.cli.shell;

import dev.aer1.canonical.JsonForm;
import dev.aer1.model.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.Locale;

/** Makes recorded text harmless in a terminal, and fits it to a line. */
public final class Text {
  private static final int ZERO_WIDTH_NON_JOINER = 0x200c;
  private static final int ZERO_WIDTH_JOINER = 0x200d;

  private Text() {}

  /** Spells out, as JSON would, each character that could steer a terminal or reorder a line. */
  public static String safe(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); ) {
      int point = text.codePointAt(i);
      i += Character.charCount(point);
      if (!steers(point)) {
        safe.appendCodePoint(point);
      } else if (point == '\n') {
        safe.append("\\n");
      } else {
        for (char unit : Character.toChars(point)) {
          safe.append("\\u").append(HexFormat.of().toHexDigits(unit));
        }
      }
    }
    return safe.toString();
  }

  /** Returns one safe line that parses to the same value. */
  public static String json(Json value) {
    return safe(JsonForm.LOSSLESS.text(value));
  }

  /** Returns the text safe and, if it is wider than so many columns, cut with an ellipsis. */
  public static String fit(String text, int columns) {
    // Combining marks take no columns, so a pile of them needs a bound of its own.
    int most = (int) Math.min(text.length(), 4L * Math.max(columns, 1));
    String safe = safe(text.substring(0, most));
    if (most == text.length() && width(safe) <= columns) {
      return safe;
    }
    int end = 0;
    for (int used = 0; end < safe.length(); end = safe.offsetByCodePoints(end, 1)) {
      used += width(safe.codePointAt(end));
      if (used >= columns) {
        break;
      }
    }
    return safe.substring(0, end) + "…";
  }

  public static String padRight(String text, int columns) {
    return text + " ".repeat(Math.max(0, columns - width(text)));
  }

  public static String padLeft(String text, int columns) {
    return " ".repeat(Math.max(0, columns - width(text))) + text;
  }

  public static String count(long count, String one, String many) {
    return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? one : many);
  }

  /** In UTC, to the second. */
  public static String dateAndTime(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS).toString().replace('T', ' ').replace("Z", "");
  }

  public static String duration(Duration duration) {
    long seconds = duration.toSeconds();
    if (seconds >= 3600) {
      return duration.toHours() + " h " + duration.toMinutesPart() + " min";
    } else if (seconds >= 60) {
      return duration.toMinutes() + " min " + duration.toSecondsPart() + " s";
    } else if (seconds >= 1) {
      return seconds + "." + duration.toMillisPart() / 100 + " s";
    }
    long micros = duration.toNanos() / 1000;
    return micros >= 1000 ? micros / 1000 + " ms" : micros + " µs";
  }

  public static int width(String text) {
    int width = 0;
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      width += width(text.codePointAt(i));
    }
    return width;
  }

  /** Errs on the wide side, so that recorded text never wraps into a line of its own. */
  private static int width(int point) {
    if (Character.getType(point) == Character.NON_SPACING_MARK) {
      return 0;
    }
    return point < 0x1100 || (point >= 0x1200 && point < 0x2300) ? 1 : 2;
  }

  private static boolean steers(int point) {
    return switch (Character.getType(point)) {
      case Character.CONTROL,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      // Persian words and many emoji are spelt with the joiners.
      case Character.FORMAT -> point != ZERO_WIDTH_JOINER && point != ZERO_WIDTH_NON_JOINER;
      default -> false;
    };
  }
}
