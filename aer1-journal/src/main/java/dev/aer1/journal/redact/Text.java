package dev.aer1.journal.redact;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A text being searched, with the parts found secret so far. It may be JSON within JSON, and it
 * reads as if it had no terminal colours. Not thread-safe.
 */
final class Text implements CharSequence {
  /** Thrown when a search has read the text too many times over. */
  static final class ReadTooOften extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private static final int MOST_READINGS = 256;

  /** Judging a value takes about as long as reading so many characters. */
  private static final int JUDGEMENT = 512;

  /** Counts towards every text's length, so that a short one may be searched in square time. */
  private static final long ALLOWANCE = 8192;

  final String chars;

  /** The same characters, which loops read faster. */
  final char[] array;

  /** The values that a rule took for secrets, and which are worth knowing elsewhere. */
  final List<String> found = new ArrayList<>();

  private final Colours colours;
  private @Nullable BitSet hidden;
  private @Nullable BitSet shown;
  private long readsLeft;
  private int lineFrom;
  private int lineTo;

  Text(String original) {
    colours = new Colours(original);
    chars = colours.plain();
    array = chars.toCharArray();
    renewBudget();
  }

  void renewBudget() {
    readsLeft = MOST_READINGS * (array.length + ALLOWANCE);
  }

  private void spend(int reads) {
    readsLeft -= reads;
    if (readsLeft < 0) {
      throw new ReadTooOften();
    }
  }

  @Override
  public int length() {
    return array.length;
  }

  @Override
  public char charAt(int index) {
    return at(index);
  }

  @Override
  public String subSequence(int start, int end) {
    spend(end - start);
    return chars.substring(start, end);
  }

  @Override
  public String toString() {
    return chars;
  }

  /** Returns a character. Beyond either end the text reads as line breaks, which end everything. */
  char at(int index) {
    spend(1);
    return index >= 0 && index < array.length ? array[index] : '\n';
  }

  boolean isAt(int index, String oneOf) {
    char c = at(index);
    // For a few characters, this is quicker than indexOf.
    for (int i = 0; i < oneOf.length(); i++) {
      if (oneOf.charAt(i) == c) {
        return true;
      }
    }
    return false;
  }

  /** Tells whether a word that is not empty stands here, in any case. */
  boolean has(int index, String word) {
    int first = word.charAt(0);
    boolean mayMatch =
        index >= 0
            && index < array.length
            && ((array[index] | 0x20) == (first | 0x20) || (array[index] | first) >= 0x80);
    return mayMatch && chars.regionMatches(true, index, word, 0, word.length());
  }

  int skip(int index, String oneOf) {
    while (index < length() && isAt(index, oneOf)) {
      index++;
    }
    return index;
  }

  /** Returns where the run of these characters that ends at an index begins. */
  int skipBack(int index, String oneOf) {
    while (index > 0 && isAt(index - 1, oneOf)) {
      index--;
    }
    return index;
  }

  /**
   * Returns the end of a run of letters, digits and these characters, as long as a name at most.
   */
  int nameEnd(int start, String others) {
    int end = start;
    while (end < start + Names.LONGEST && (isLetterOrDigit(at(end)) || isAt(end, others))) {
      end++;
    }
    return end;
  }

  /** Returns where the name that ends at an index begins. */
  int nameStart(int end) {
    int start = end;
    while (start > end - Names.LONGEST
        && (isLetterOrDigit(at(start - 1)) || isAt(start - 1, "_-."))) {
      start--;
    }
    if (at(start - 1) == '\\' && start < end) {
      start = Math.min(end, start + (has(start, "u00") ? 5 : isAt(start, "nrt") ? 1 : 0));
    }
    return start;
  }

  /** Tells whether a word can begin here: after punctuation or an escape. */
  boolean startsWord(int index) {
    return !isAlphanumeric(at(index - 1))
        || at(index - 2) == '\\'
        || at(index - 3) == '%'
        || chars.startsWith("\\u", index - 6);
  }

  int lineStart(int index) {
    while (!startsLine(index)) {
      index--;
    }
    return index;
  }

  /** Remembers the last line, since minified text is all one. */
  int lineEnd(int from) {
    int index = from;
    while (index < length() && nextLine(index) == index) {
      if (index >= lineFrom && index < lineTo) {
        lineFrom = Math.min(from, lineFrom);
        return lineTo;
      }
      index = Math.max(index + 1, skip(index, "\\"));
    }
    if (index > from) {
      lineFrom = from;
      lineTo = index;
    }
    return index;
  }

  /** Returns the index after the real or escaped line break that stands here, if one does. */
  int nextLine(int index) {
    int letter = skip(index, "\\");
    int after = (letter > index ? at(letter) == 'r' : at(index) == '\r') ? letter + 1 : index;
    letter = skip(after, "\\");
    boolean isFeed = letter > after ? at(letter) == 'n' : at(after) == '\n';
    return isFeed ? Math.min(length(), letter + 1) : after;
  }

  /** Returns where a line's content begins: after its indent, number and diff or list marker. */
  int contentStart(int line) {
    int margin = skip(line, " ");
    int number = skip(margin, "0123456789");
    return skip(isAt(number, "\t→") ? number + 1 : margin, " \t+->");
  }

  /** Tells whether a line begins here, be its break real or escaped. */
  boolean startsLine(int index) {
    return isAt(index - 1, "\n\r\ufeff") || chars.startsWith("\\n", index - 2);
  }

  /** Returns the index of the quote that stands here, after any backslashes, or else -1. */
  int quoteAt(int index) {
    int quote = skip(index, "\\");
    return isAt(quote, "\"'`") ? quote : -1;
  }

  /**
   * Returns where the content ends of the string that opens here, or else the end of the text.
   *
   * <p>Each level of escaping doubles the backslashes and adds one before a quote. So a string that
   * opens with k of them closes with k, after any multiple of 2(k + 1) that is content.
   */
  int quotedEnd(int open) {
    int quote = quoteAt(open);
    int escapes = quote - open;
    char sign = at(quote);
    for (int i = quote + 1; i < length(); i++) {
      if (at(i) == sign && (i - skipBack(i, "\\")) % (2 * escapes + 2) == escapes) {
        if (at(i) != '\'' || at(i + 1) != '\'') {
          return i - escapes;
        }
        i++; // SQL and YAML double a quote to escape it.
      }
    }
    return length();
  }

  /** Returns the index after the bracket that closes this one, or else the end of the text. */
  int bracketEnd(int open) {
    int depth = 0;
    for (int i = open; i < length(); i++) {
      int quote = quoteAt(i);
      if (quote >= 0) {
        i = quotedEnd(i) + quote - i;
      } else if (at(i) == '\\') {
        i = skip(i, "\\") - 1;
      } else if (isAt(i, "[{(")) {
        depth++;
      } else if (isAt(i, "]})") && --depth == 0) {
        return i + 1;
      }
    }
    return length();
  }

  /**
   * Returns the end of an unquoted value: a stop, a line break, or the close of a string that the
   * value lies in. A password may hold punctuation, so that ends it only where more fields follow.
   */
  int bareEnd(int index, String stops) {
    boolean isWord = stops.indexOf(' ') >= 0;
    int open = 0;
    while (true) {
      int next = skip(index, "\\");
      if (isAt(index, "\n\r\t") || isAt(index, stops)) {
        return index;
      } else if (next > index && (isAt(next, "nrt") || has(next, "u0026"))) {
        return index;
      } else if (isAt(next, "\"'`") && closesString(next) && !(at(index - 1) == '=' && !isWord)) {
        return index;
      } else if (isAt(index, "([{")) {
        open++;
      } else if (open > 0 && isAt(index, ")]}")) {
        open--;
      } else if (isWord && isAt(index, "&;,)]}") && endsField(index)) {
        return index;
      } else if (!isWord && at(index - 1) == '=' && quoteAt(index) >= 0) {
        next = Math.min(length(), quotedEnd(index) + next - index + 1); // As in: Digest a="b"
      }
      index = Math.max(next, index + 1);
    }
  }

  /** Tells whether this quote looks like the end of a string, and not like a beginning. */
  boolean closesString(int quote) {
    return isAt(quote + 1, " \t\r\n\\")
        || (at(quote) == '\'' && at(quote + 1) == '"')
        || (isAt(quote + 1, ",;)]}>:.") && !isAlphanumeric(at(quote + 2)));
  }

  private boolean endsField(int index) {
    int nameEnd = nameEnd(index + 1, "_.-");
    return isAt(skip(index, ",;)]}"), " \t\r\n\"'\\")
        || isAt(index + 1, " \t\r\n")
        || (nameEnd > index + 1 && at(nameEnd) == '=');
  }

  /** Hides the string that opens here, or else the word, if a label says so. Returns its end. */
  int judgeValue(Label label, int value) {
    int quote = quoteAt(value);
    int end = quote < 0 ? bareEnd(value, " ") : quotedEnd(value);
    judge(label, quote < 0 ? value : quote + 1, end);
    return end;
  }

  /** Hides a value if its label says so, and tells whether it did. */
  boolean judge(Label label, int start, int end) {
    if (start >= end || !label.isTelling()) {
      return false;
    }
    spend(JUDGEMENT);
    String value = subSequence(start, end);
    if (!label.hides(value)) {
      return false;
    } else if (label == Label.CARD) {
      PersonalData.hideCard(this, start, end);
    } else {
      hide(start, end);
      found.add(value);
    }
    return true;
  }

  void hide(int start, int end) {
    if (start < end) {
      if (hidden == null) {
        hidden = new BitSet();
      }
      hidden.set(start, end);
    }
  }

  boolean isHidden(int index) {
    return hidden != null && hidden.get(index);
  }

  /** Notes a part that its format shows to be public, however it looks. */
  void show(int start, int end) {
    if (shown == null) {
      shown = new BitSet();
    }
    shown.set(start, end);
  }

  /** Tells whether a character is known to be secret or public, so that no guess is needed. */
  boolean isDecided(int index) {
    return isHidden(index) || (shown != null && shown.get(index));
  }

  boolean hasSecret() {
    return hidden != null;
  }

  /** Returns the original with one placeholder for each hidden stretch; the same object if none. */
  String redacted() {
    return hidden == null ? colours.original() : redacted(colours.original(), hiddenInOriginal());
  }

  BitSet hiddenInOriginal() {
    return hidden == null ? new BitSet() : colours.inOriginal(hidden);
  }

  static String redacted(String chars, BitSet hidden) {
    StringBuilder out = new StringBuilder(chars.length());
    int shown = 0;
    for (int start; (start = hidden.nextSetBit(shown)) >= 0; shown = hidden.nextClearBit(start)) {
      out.append(chars, shown, start).append(Rules.PLACEHOLDER);
    }
    return out.append(chars, shown, chars.length()).toString();
  }

  /** Scripts that put no spaces between words do not count, since a name would never end. */
  static boolean isLetterOrDigit(char c) {
    return c < 0x80 ? isAlphanumeric(c) : c < 0x2000 && Character.isLetterOrDigit(c);
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  static boolean isAlphanumeric(char c) {
    return isDigit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
  }
}
