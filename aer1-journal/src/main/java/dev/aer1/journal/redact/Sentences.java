package dev.aer1.journal.redact;

/** Tells a secret in a sentence from the words that only speak of one. */
final class Sentences {
  /** What joins a label to its value in a sentence. */
  private static final LazyPattern LINK =
      new LazyPattern(
          "(?iu)(?:is|(?<=')s|was|are|ist|lautet|est|set to|changed to|reset to|es|é|è|är|er|это|[-–—](?= )|[是为は])(?: now| still| set to)?+(?:[:：]|(?!\\p{IsLatin}))");

  private static final String SMALL_WORDS =
      """
      (?:an?|the|and|or|but|not?|is|are|was|be|been|ha[sd]|have|to|too|in|on|at|of|for|from|by|with
      |as|if|so|it|its|this|that|my|y?our|their|you|we|i|must|can|will|should|only|now|still|same|very
      |also|always|never|see|use|please|than|then|there|here|what|which|nicht|pas|muy)\\b""";

  /** Plain words that could be a password or a passphrase. */
  private static final LazyPattern PHRASE =
      new LazyPattern(
          "(?ix) (?!"
              + SMALL_WORDS
              + "(?![-_.]\\w))[\\p{L}\\d][\\p{L}\\d_-]*+(?:\\.\\w++)*+ (?-i:\\ (?!"
              + SMALL_WORDS
              + ")[a-z]++(?![-\\w=:(])){0,24}+");

  private static final LazyPattern CLAUSE_END =
      new LazyPattern(
          "[.,;!)}\\]]*+(?:$|[\\r\\n\\t\\\\\"。]|(?<=\\p{Punct}) |<|`| *+[|│]| +(?:$|\\R)| [-–—(]| (?:and|but|for|if|so)\\b)");

  /** Words that say how a password is, and not what. */
  private static final LazyPattern STATE =
      new LazyPattern(
          """
          (?ix) [\\p{L}-]+(?:ed|ing|ly|ble|ive|ent|ory|ary|ous|ful|less|tion) | (?:in|un)?(?:correcte?a?|valid[ea]?|secure|safe|known)
          | wrong|weak|strong|blank|bad|good|fine|okay|short|long|secret|private|public|ready|done|sent
          | reset|error|match|mismatch|below|above|return|pass|break|continue|raise|falsch|(?:ab|zurück|un)?ge\\p{L}+(?:t|en)|\\p{L}+(?:ig|lich|é|ée|[ai]d[ao]|[au]t[ao]|oire)
          | \\d{1,3}|.{1,3}""");

  private final Text text;
  private final Names names;
  private final Words words;

  Sentences(Text text, Names names) {
    this.text = text;
    this.names = names;
    words = new Words(text, names);
  }

  /** Returns the end of a word such as "is" that begins here, or else -1. */
  int linkEnd(int index) {
    return LINK.endAt(text, index);
  }

  /**
   * Judges what follows a label in a sentence, which may be the secret or go on about it.
   *
   * @param isAssigned whether a colon stands between the two
   */
  boolean phrase(Label label, int start, boolean isAssigned) {
    int end = words.end(start);
    if (words.judge(label.nearby(), start, end, true)) {
      return true;
    }
    int phraseEnd = words.nameAt(start, end) == null ? PHRASE.endAt(text, start) : -1;
    if (phraseEnd < 0 || label.compareTo(Label.LIKELY) < 0) {
      return false;
    }
    String[] parts = text.subSequence(start, phraseEnd).split(" ", -1);
    boolean endsClause = CLAUSE_END.endAt(text, phraseEnd) >= 0;
    boolean isValue = !STATE.matches(parts[0]) && !names.of(parts[0]).isKnown();
    boolean isSure = label == Label.PASSWORD || parts.length >= 12;
    if (parts.length >= 3 && endsClause && isSure && (isValue || parts[0].equals("correct"))) {
      return text.judge(label, start, phraseEnd);
    }
    boolean isWhole = parts.length == 1 && endsClause;
    return isValue
        && (isAssigned
            ? isSure || isWhole
            : isWhole && (isSure || label == Label.LIKELY || parts[0].length() > 15))
        && text.judge(label, start, start + parts[0].length());
  }

  /** Judges the string or the phrase that follows such a link. */
  boolean linked(Label label, int word) {
    int open = text.skipBack(word - 1, "\\");
    boolean isQuoted =
        text.isAt(word - 1, "\"'`") && label != Label.TOKEN && !text.closesString(word - 1);
    return isQuoted
        ? text.judge(label, word, Math.min(text.quotedEnd(open), text.lineEnd(word)))
        : phrase(label, word, false);
  }

  /** Judges the lines below a value that have one word of the same length, as recovery codes do. */
  void list(Label label, int start, int end) {
    for (int last = end; text.nextLine(last) > last && last < text.length(); ) {
      int next = text.contentStart(text.nextLine(last));
      last = words.end(next);
      if (last - next != end - start
          || text.lineEnd(last) > last
          || !text.judge(label, next, last)) {
        return;
      }
    }
  }
}
