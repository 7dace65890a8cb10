package dev.aer1.journal.redact;

import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Reads a text as words, some of which are names with a value. */
final class Words {
  private static final String DELIMITERS = "\"'`\\()[]{}<>|,;=";

  /** A name that has a value, up to that value. */
  private static final LazyPattern NAME =
      new LazyPattern(
          "([\\p{L}_.-][\\w.-]{0,60}+)(?:[\\\\\"'*]*+ *+(?::(?!//)|=>?+)(?:\\*\\*)?+ *+|(?<=value) ?+\\[|(?<=--value) |\\((?=[\\\\\"'])|(?<=<\\w{4,6})>)");

  private final Text text;
  private final Names names;

  Words(Text text, Names names) {
    this.text = text;
    this.names = names;
  }

  /** Returns the name that a word is, if a value follows it. */
  @Nullable Matcher nameAt(int start, int end) {
    boolean mayBeName =
        text.isAt(text.skip(end, " \\\"'"), ":=([>")
            || text.has(start, "--")
            || text.subSequence(start, end).contains(":");
    return mayBeName ? NAME.at(text, start) : null;
  }

  int valueEnd(int value) {
    return text.quoteAt(value) >= 0 ? text.quotedEnd(value) : end(value);
  }

  /** Returns the index after a character that is in no word, or after a whole escape. */
  int afterSign(int index) {
    int letter = text.skip(index, "\\");
    return letter > index && text.isAt(letter, "nrt") ? letter + 1 : Math.max(letter, index + 1);
  }

  boolean beginsAt(int index) {
    return isInWord(text.at(index)) && text.at(index) != ':';
  }

  int end(int index) {
    while (isInWord(text.at(index))) {
      index++;
    }
    return index;
  }

  /** Tells whether an object has a member whose name says what it holds. */
  boolean hasKnownName(int from, int to) {
    for (Matcher name = NAME.matcher(text).region(from, to); name.find(); ) {
      if (names.of(text.chars, name.start(), name.end(1)).isKnown()) {
        return true;
      }
    }
    return false;
  }

  /** Judges one word by its looks. Further from the label, a hash is taken for what it seems. */
  boolean judge(Label label, int start, int end, boolean isNear) {
    if (label == Label.NUMBER || label == Label.CARD) {
      end = Math.max(end, text.skipBack(text.skip(start, "0123456789 -"), " -"));
    }
    if (end - start < 3 || text.isHidden(start)) {
      return text.isHidden(start);
    }
    int from = text.has(start, "**") ? start + 2 : start;
    int to = text.skipBack(end, from > start ? ".:*" : label == Label.NUMBER ? ".:?!#" : ".:?");
    String word = from < to ? text.subSequence(from, to) : "";
    if (!label.hides(word) || (label == Label.KEY && Looks.likeId(word))) {
      return false;
    }
    boolean isHash = Looks.count(word, '0', '9') + Looks.count(word, 'a', 'f') == word.length();
    if ((isHash && (!isNear || text.has(start - 4, ") = "))) || isSpokenFor(start, end)) {
      return false;
    }
    boolean goesOn =
        to == end && text.isAt(end, "()[]{},;=|") && Text.isAlphanumeric(text.at(end + 1));
    int last = goesOn && Looks.hasSymbol(word) ? text.bareEnd(end, " <") : text.skip(to, "=");
    text.hide(to, last);
    return text.judge(label, from, to);
  }

  /** Tells whether the word before says what a word is, or the word is a function's name. */
  boolean isSpokenFor(int start, int end) {
    Label before = text.at(start - 1) == ' ' ? names.before(text, start) : Label.NONE;
    boolean isNamed =
        before == Label.ID
            || (before == Label.ABOUT && isUserOrHost(start))
            || text.has(start - 5, " for ");
    return (isNamed && !Looks.hasSymbol(text.subSequence(start, end))) || isCalled(end);
  }

  /** Tells whether a name is only the last word before a sentence's colon. */
  boolean inSentence(int start, Matcher name) {
    return text.has(start - 1, " ")
        && text.at(text.skip(name.end(1), " ")) == ':'
        && !text.isAt(start - 2, ",{ ");
  }

  /** "in", "at" and "on" describe something at the end of a name, and not in a sentence. */
  private boolean isUserOrHost(int word) {
    return word - 1 - text.nameStart(word - 1) > 3
        && !text.has(word - 6, "reset")
        && !text.has(word - 6, "login");
  }

  private boolean isCalled(int end) {
    return text.at(end) == '('
        && text.bracketEnd(end) < text.lineEnd(end) + 1
        && text.at(text.bracketEnd(end) - 1) == ')';
  }

  private static boolean isInWord(char c) {
    return Text.isLetterOrDigit(c) || (c > ' ' && c < 0x7f && DELIMITERS.indexOf(c) < 0);
  }
}
