package dev.aer1.cli.shell;

import dev.aer1.canonical.JsonForm;
import dev.aer1.model.display.RecordedText;
import dev.aer1.model.json.Json;
import java.time.Duration;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes recorded text harmless in a terminal, and fits it to a line. */
public final class Text {
  private static final char LEFT_TO_RIGHT_MARK = 0x200e;

  /** Compiled only for text that needs them, which a hook's seldom does. */
  private static final class Patterns {
    /** What a terminal would set right to left together with the number or word that follows. */
    static final Pattern PULLS_THE_NEXT =
        Pattern.compile(
            "(?:%1$s(?! *%1$s)|[%2$s](?![%2$s]))(?=[^\\p{L}\\p{N}]{0,200}(?:\\p{N}|%1$s))"
                .formatted(RecordedText.RIGHT_TO_LEFT, "\\u0660-\\u0669\\u066b\\u066c"));
  }

  private Text() {}

  /** Spells out, as JSON would, each character that is invisible or could steer a terminal. */
  public static String safe(String text) {
    if (isPlain(text)) {
      return text;
    }
    return RecordedText.INVISIBLE
        .matcher(text.replace("\r", "\\u000d").replace("\t", "\\u0009").replace("\n", "\\n"))
        .replaceAll(found -> Matcher.quoteReplacement(escaped(found.group())));
  }

  /** Returns one safe line that parses to the same value. */
  public static String json(Json value) {
    return safe(JsonForm.LOSSLESS.text(value));
  }

  /**
   * Returns the text safe, in its recorded order also where a terminal lays out right-to-left
   * words, and cut with an ellipsis if it is wider than so many columns.
   */
  public static String fit(String text, int columns) {
    String fitted = cut(text, columns);
    return isPlain(fitted)
        ? fitted
        : Patterns.PULLS_THE_NEXT.matcher(fitted).replaceAll("$0" + LEFT_TO_RIGHT_MARK);
  }

  private static String cut(String text, int columns) {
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
    if (Character.getType(point) == Character.NON_SPACING_MARK || point == LEFT_TO_RIGHT_MARK) {
      return 0;
    }
    return point < 0x1100 || (point >= 0x1200 && point < 0x2300) ? 1 : 2;
  }

  private static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
        return false;
      }
    }
    return true;
  }

  private static String escaped(String character) {
    StringBuilder escaped = new StringBuilder();
    character
        .chars()
        .forEach(unit -> escaped.append("\\u" + HexFormat.of().toHexDigits((char) unit)));
    return escaped.toString();
  }
}
