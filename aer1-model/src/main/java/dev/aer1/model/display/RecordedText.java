package dev.aer1.model.display;

import java.util.regex.Pattern;

/**
 * What can make recorded text read otherwise than it was recorded. The pages' script compiles these
 * same patterns, so they keep to the syntax that Java and JavaScript share.
 */
public final class RecordedText {
  /** The blocks of the right-to-left scripts, less the Arabic digits, which run left to right. */
  private static final String RIGHT_TO_LEFT_RANGES =
      range(0x590, 0x65f)
          + range(0x66d, 0x6ef)
          + range(0x6fa, 0x8ff)
          + range(0xfb1d, 0xfdff)
          + range(0xfe70, 0xfefc)
          + range(0x10800, 0x10fff)
          + range(0x1e800, 0x1efff);

  /** Variation selectors, fillers and blanks, which Unicode files under visible categories. */
  private static final String BLANK_RANGES =
      "\\u034f\\u115f\\u1160\\u17b4\\u17b5\\u180b-\\u180f\\u2065\\u2800\\u3164\\ufdd0-\\ufdef"
          + "\\ufe00-\\ufe0f\\uffa0\\ufff0-\\ufffc\\ufffe\\uffff"
          + range(0x1d159, 0x1d159)
          + range(0xe0000, 0xe0fff);

  /** The scripts from Arabic to Sinhala, whose words are spelt with the two joiners. */
  private static final String JOINING = "[\\u0620-\\u064a\\u066e-\\u06d3\\u0900-\\u0dff]";

  private static final String EMOJI = "[\\u2600-\\u27bf" + range(0x1f000, 0x1faff) + "]";

  /** One character of a script that runs right to left. */
  public static final String RIGHT_TO_LEFT = "[" + RIGHT_TO_LEFT_RANGES + "]";

  /** Right-to-left words and the spaces between them. */
  public static final Pattern RIGHT_TO_LEFT_WORDS =
      Pattern.compile(RIGHT_TO_LEFT + "(?:[ " + RIGHT_TO_LEFT_RANGES + "]*" + RIGHT_TO_LEFT + ")?");

  /**
   * One character that shows as nothing, or as a plain space that it is not. A space, a tab and a
   * line's end are none, nor is a joiner or a selector that gives a word or an emoji its shape.
   */
  public static final Pattern INVISIBLE =
      Pattern.compile(
          "(?![ \\t\\n]|\\r\\n"
              + ("|(?<=" + JOINING + ")[\\u200c\\u200d]" + JOINING)
              + ("|(?<=" + EMOJI + ")\\ufe0f")
              + ("|(?<=" + EMOJI + "|" + EMOJI + "\\ufe0f)\\u200d" + EMOJI)
              + (")[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Co}\\p{Z}" + BLANK_RANGES + "]"));

  private RecordedText() {}

  private static String range(int first, int last) {
    return Character.toString(first) + "-" + Character.toString(last);
  }
}
