package dev.aer1.journal.redact;

import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Matcher;

/** Judges every word of the passages that have a {@link Topic}, wherever their labels stand. */
final class Passages {
  /** A value of this length at most takes its topic from the JSON around it. */
  private static final int SHORT = 256;

  private static final int BEHIND = 160;
  private static final int AHEAD = 320;

  /** An e-mail address before a colon, which a password follows in a list of logins. */
  private static final LazyPattern LOGIN_NAME =
      new LazyPattern("[\\w.+-]++@(?:[\\w-]++\\.)++[a-z]++(?=:)");

  private final Text text;
  private final Names names;
  private final Words words;

  /** How far each topic has been read. */
  private final Map<Topic, Integer> read = new EnumMap<>(Topic.class);

  Passages(Text text, Names names) {
    this.text = text;
    this.names = names;
    words = new Words(text, names);
  }

  /** Tells quickly whether a short value has a word that some topic could hide. */
  static boolean mayBeIn(char[] chars) {
    for (int i = 0; i < chars.length && chars.length <= SHORT; i++) {
      if (Text.isDigit(chars[i])) {
        int start = i;
        while (start > 0 && chars[start - 1] > ' ') {
          start--;
        }
        int digits = 0;
        int small = 0;
        int others = 0;
        for (i = start; i < chars.length && chars[i] > ' '; i++) {
          char c = chars[i];
          digits += Text.isDigit(c) ? 1 : 0;
          small += c >= 'a' ? 1 : 0;
          others += c <= '*' || (c >= '?' && c <= 'Z') ? 1 : 0;
        }
        int length = i - start;
        if (small > 1
            ? length >= 7
                && (others > 0
                    || endsInItsDigits(chars, i, digits)
                    || length == 32
                    || length == 64
                    || length == 66)
            : digits >= 6 && digits <= 8 && length <= digits + 1) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean endsInItsDigits(char[] chars, int end, int digits) {
    return digits <= 4 && chars[end - digits - 1] >= 'a' && Text.isDigit(chars[end - 1]);
  }

  /** Rules out a long text with no digit around a cue. A short one may speak for its siblings. */
  static boolean mayHaveCode(Text text, int cue) {
    for (int i = Math.max(0, cue - BEHIND); i < Math.min(text.length(), cue + AHEAD); i++) {
      if (Text.isDigit(text.array[i]) && Text.isDigit(text.at(i + 1))) {
        return true;
      }
    }
    return text.length() <= SHORT;
  }

  /** Judges the words around a cue. */
  void around(Topic topic, int cue) {
    int from = Math.max(0, cue - BEHIND);
    if (from > read.getOrDefault(topic, 0)) {
      int line = text.lineEnd(from);
      read.put(topic, line < cue ? line : Math.min(cue, words.end(from)));
    }
    readTo(topic, Math.min(text.length(), cue + AHEAD));
  }

  void throughout(Topic topic) {
    readTo(topic, text.length());
  }

  private void readTo(Topic topic, int limit) {
    int i = read.getOrDefault(topic, 0);
    while (i < limit) {
      if (!words.beginsAt(i)) {
        i = words.afterSign(i);
        continue;
      }
      int end = words.end(i);
      Matcher name = words.nameAt(i, end);
      if (name == null) {
        boolean isParameter = text.at(end) == '=' && !text.isAt(end + 1, "= \r\n");
        i = isParameter ? end : Math.max(end, judge(topic, i, end));
      } else {
        Label own = names.of(text.chars, i, name.end(1));
        boolean isSettled = own == Label.ID || (own == Label.ABOUT && !words.inSentence(i, name));
        i = isSettled ? words.valueEnd(name.end()) : name.end();
      }
    }
    read.put(topic, i);
  }

  /** Returns the end of the secret that a word begins, or else -1. */
  private int judge(Topic topic, int start, int end) {
    int from = text.has(start, "**") ? start + 2 : start;
    int to = Math.max(from, text.skipBack(end, from > start ? ".:*" : ".:"));
    int colon = from + text.subSequence(from, to).lastIndexOf(':');
    if (colon > from && LOGIN_NAME.endAt(text, from) == colon) {
      return judge(Topic.LOGIN, colon + 1, end);
    }
    int secretEnd =
        text.isDecided(from) || text.isDecided(Math.max(from, to - 1))
            ? -1
            : topic.secretEnd(text, from, to);
    if (secretEnd < 0 || words.isSpokenFor(from, to)) {
      return -1;
    }
    text.judge(Label.PASSWORD, from, secretEnd);
    return secretEnd;
  }
}
