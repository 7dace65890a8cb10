package dev.aer1.journal.redact;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Base64;

/** Finds the words that look random, and that nothing shows to be an id or a hash. */
final class Unlabelled {
  private static final Runs WORDS = new Runs(12, true, "+/_.~-!@#$%^*?");

  /** How many words before a value may say what it is, as in "trace id is …". */
  private static final int WORDS_BEFORE = 3;

  private static final LazyPattern SETTING =
      new LazyPattern(
          "\\b(?:[A-Z][A-Z\\d_]++ ?= ?[\\\\\"']*+|(?:[A-Z]\\w++|init\\w*+|configure|\\w*search)\\((?:[^(),]++, ?)?[\\\\\"']++)$");

  private Unlabelled() {}

  static boolean mayBeIn(char[] chars) {
    for (int run = WORDS.next(chars, 0), end; run >= 0; run = WORDS.next(chars, end)) {
      end = WORDS.end(chars, run);
      if (mayBeKey(chars, run, end)) {
        return true;
      }
    }
    return false;
  }

  /** Hides them, apart from what lies in the parts that are shown to be public. */
  static void hideIn(Text text, Redactor redactor) {
    String chars = text.chars;
    for (int run = WORDS.next(text.array, 0), next; run >= 0; run = WORDS.next(text.array, next)) {
      next = WORDS.end(text.array, run);
      if (!mayBeKey(text.array, run, next)) {
        continue;
      }
      int start =
          text.at(run - 1) == '\\' && text.isAt(run, "nrtu")
              ? run + (text.at(run) == 'u' ? 5 : 1)
              : run;
      int end = Math.max(start, text.skipBack(next, ".?"));
      String word = chars.substring(start, end);
      boolean isKey = (isSetting(text, start) && Looks.likeHexKey(word)) || Looks.likeKey(word);
      if (!isKey || text.isDecided(end - 1)) {
        continue;
      }
      if (!isNamedId(text, start, redactor.names()) && !isHarmlessBase64(word, redactor)) {
        int padded = text.skip(end, "=");
        text.hide(
            start,
            Looks.hasSymbol(word) && text.at(end) == '&'
                ? text.bareEnd(end, " ")
                : Text.isAlphanumeric(text.at(padded)) ? end : padded);
      }
    }
  }

  /** Most long words are of small letters, and are ruled out without being copied. */
  private static boolean mayBeKey(char[] chars, int start, int end) {
    int others = 0;
    for (int i = start; i < end; i++) {
      others += chars[i] >= '0' && chars[i] <= 'Z' ? 1 : 0;
    }
    return others >= 3;
  }

  /** Tells whether a value is given to an environment variable or a constructor. */
  private static boolean isSetting(Text text, int start) {
    return text.isAt(start - 1, "=\"'")
        && SETTING.matcher(text).region(Math.max(0, start - 64), start).find();
  }

  /** Tells whether the words before a value say that it is an id or a hash. */
  private static boolean isNamedId(Text text, int start, Names names) {
    int at = start;
    for (int words = 0; words < WORDS_BEFORE && !text.startsLine(at); words++) {
      Label label = names.before(text, at);
      int end = text.skipBack(at, " \t\\\"'`:=#>[(*");
      if (label.isTelling() || label == Label.ID || !text.subSequence(end, at).isBlank()) {
        return label == Label.ID;
      }
      at = text.nameStart(end);
    }
    return false;
  }

  /**
   * Tells whether a word is the base64 of a sentence or a document in which no rule finds a secret.
   */
  private static boolean isHarmlessBase64(String word, Redactor redactor) {
    String digits = word.replace('-', '+').replace('_', '/');
    if (digits.length() % 4 == 1 || !digits.matches("[A-Za-z0-9+/]*+")) {
      return false;
    }
    String decoded = new String(Base64.getDecoder().decode(digits), ISO_8859_1);
    boolean isText = Looks.count(decoded, '\t', '~') == decoded.length();
    return isText
        && (decoded.contains(" ") || decoded.startsWith("{"))
        && redactor.apply(decoded).equals(decoded);
  }
}
