package dev.aer1.search.match;

import java.text.Normalizer;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Cuts text into the units that a search compares, whatever their case and accents. A unit is a run
 * of letters and digits, a decimal, a UUID, a symbol, or one character of a script that has no
 * spaces.
 */
final class Tokens {
  private static final int UUID_LENGTH = 36;
  private static final Pattern ACCENT = Pattern.compile("[\\u0300-\\u036f]");

  private Tokens() {}

  /** Returns the form in which texts are equal that differ only in case, accents or encoding. */
  static String fold(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= 0x80) {
        // Through upper case, so that ß equals ss.
        String folded =
            Normalizer.normalize(text, Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT);
        String bare =
            ACCENT.matcher(Normalizer.normalize(folded, Normalizer.Form.NFD)).replaceAll("");
        return Normalizer.normalize(
            bare.replace('ς', 'σ').replace('ø', 'o').replace('ł', 'l').replace('đ', 'd'),
            Normalizer.Form.NFC);
      }
    }
    return text.toLowerCase(Locale.ROOT);
  }

  static void of(String folded, Consumer<String> action) {
    for (int at = 0; at < folded.length(); ) {
      int point = folded.codePointAt(at);
      int end = at + Character.charCount(point);
      if (isUuid(folded, at)) {
        end = at + UUID_LENGTH;
        action.accept(folded.substring(at, end));
      } else if (joins(point)) {
        end = endOfRun(folded, at);
        run(folded.substring(at, end), action);
      } else if (point >= 0x80
          && (isWordPart(point) || Character.getType(point) == Character.OTHER_SYMBOL)) {
        action.accept(folded.substring(at, end));
      }
      at = end;
    }
  }

  /** Parts ord4711, 20kg and the 04t09 of a timestamp, but not what looks random, as a4711f. */
  private static void run(String run, Consumer<String> action) {
    int changes = 0;
    for (int i = 1; i < run.length(); i++) {
      changes += changesAt(run, i) ? 1 : 0;
    }
    boolean dayAndHour =
        changes == 2
            && run.length() == 5
            && run.charAt(2) == 't'
            && changesAt(run, 2)
            && changesAt(run, 3);
    if (changes > 1 && !dayAndHour) {
      action.accept(run);
      return;
    }
    for (int start = 0, end = 1; end <= run.length(); end++) {
      if (end == run.length() || changesAt(run, end)) {
        action.accept(withoutTrailingZeros(run.substring(start, end)));
        start = end;
      }
    }
  }

  private static boolean changesAt(String run, int at) {
    return isNumeral(run.charAt(at)) != isNumeral(run.charAt(at - 1));
  }

  /** 19.90 is 19.9, but 10.0.0.10 is no number. */
  private static String withoutTrailingZeros(String token) {
    int dot = token.indexOf('.');
    if (dot < 0 || dot != token.lastIndexOf('.')) {
      return token;
    }
    int end = token.length();
    while (token.charAt(end - 1) == '0') {
      end--;
    }
    return token.substring(0, end == dot + 1 ? dot : end);
  }

  private static int endOfRun(String text, int start) {
    int at = start;
    while (at < text.length()) {
      int point = text.codePointAt(at);
      boolean inNumber =
          point == '.'
              && at + 1 < text.length()
              && isDigit(text.charAt(at - 1))
              && isDigit(text.charAt(at + 1));
      if (!inNumber && !joins(point)) {
        break;
      }
      at += Character.charCount(point);
    }
    return at;
  }

  private static boolean isUuid(String text, int start) {
    int end = start + UUID_LENGTH;
    if (end > text.length() || text.charAt(start + 8) != '-') {
      return false;
    }
    for (int i = 0; i < UUID_LENGTH; i++) {
      char c = text.charAt(start + i);
      if ((i == 8 || i == 13 || i == 18 || i == 23) ? c != '-' : !isHex(c)) {
        return false;
      }
    }
    return end == text.length() || !joins(text.codePointAt(end));
  }

  private static boolean joins(int point) {
    return point < 0x80
        ? isDigit(point) || (point >= 'a' && point <= 'z')
        : isWordPart(point) && !isWrittenWithoutSpaces(point);
  }

  private static boolean isWordPart(int point) {
    int type = Character.getType(point);
    boolean variationSelector = point >= 0xfe00 && point <= 0xfe0f;
    return Character.isLetterOrDigit(point)
        || type == Character.COMBINING_SPACING_MARK
        || (type == Character.NON_SPACING_MARK && !variationSelector);
  }

  /**
   * Thai to Myanmar, Khmer, the Chinese and Japanese blocks, and Korean, whose particles attach.
   */
  private static boolean isWrittenWithoutSpaces(int point) {
    return (point >= 0x0e00 && point <= 0x109f)
        || (point >= 0x1780 && point <= 0x17ff)
        || (point >= 0x2e80 && point <= 0xa4cf)
        || (point >= 0xac00 && point <= 0xfaff)
        || (point >= 0x20000 && point <= 0x3ffff);
  }

  private static boolean isNumeral(char c) {
    return isDigit(c) || c == '.';
  }

  private static boolean isHex(char c) {
    return isDigit(c) || (c >= 'a' && c <= 'f');
  }

  private static boolean isDigit(int point) {
    return point >= '0' && point <= '9';
  }
}
