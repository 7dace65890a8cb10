package dev.aer1.journal.call;

import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells whether one name is likely to be a misspelling of another. */
public final class Misspellings {
  private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{N}]");

  private Misspellings() {}

  /**
   * Case and separators do not count. Beyond them, names of four letters may differ by one slip,
   * and names of eight that begin alike by two.
   */
  public static boolean between(String one, String other) {
    String a = plain(one);
    String b = plain(other);
    int length = Math.max(a.length(), b.length());
    int slips = length >= 8 && a.regionMatches(0, b, 0, 1) ? 2 : length >= 4 ? 1 : 0;
    return within(a, b, slips);
  }

  /**
   * Tells names that are close, but more likely chosen so than mistyped: {@code getOrder} and
   * {@code setOrder}, {@code search_v1} and {@code search_v2}, or those with two wrong letters, as
   * {@code read_file} and {@code read_line} have.
   */
  public static boolean looksMeant(String one, String other) {
    String a = plain(one);
    String b = plain(other);
    if (a.length() != b.length() || a.equals(b)) {
      return false;
    }
    long wrong = IntStream.range(0, a.length()).filter(i -> a.charAt(i) != b.charAt(i)).count();
    return (wrong == 2 && !within(a, b, 1)) || family(a).equals(family(b));
  }

  private static String family(String name) {
    return name.replaceFirst("^set", "get").replaceAll("\\d", "0");
  }

  private static String plain(String name) {
    return SEPARATORS.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
  }

  /** A slip is a letter that is missing, added, wrong, or swapped with the next. */
  private static boolean within(String a, String b, int slips) {
    if (Math.abs(a.length() - b.length()) > slips) {
      return false;
    }
    int at = 0;
    while (at < a.length() && at < b.length() && a.charAt(at) == b.charAt(at)) {
      at++;
    }
    if (at == a.length() || at == b.length()) {
      return true;
    }
    boolean swapped = a.regionMatches(at, b, at + 1, 1) && a.regionMatches(at + 1, b, at, 1);
    return within(a.substring(at + 1), b.substring(at), slips - 1)
        || within(a.substring(at), b.substring(at + 1), slips - 1)
        || within(a.substring(at + 1), b.substring(at + 1), slips - 1)
        || (swapped && within(a.substring(at + 2), b.substring(at + 2), slips - 1));
  }
}
