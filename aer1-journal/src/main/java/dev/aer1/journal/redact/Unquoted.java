package dev.aer1.journal.redact;

import java.util.regex.Matcher;

/** Judges a value that has no quotes, so that only its surroundings show where it ends. */
final class Unquoted {
  /** The start of a value that source code fetches or computes. */
  private static final LazyPattern EXPRESSION =
      new LazyPattern(
          """
          (?x) (?:await|new|not|lambda|function|async)\\ | [a-zA-Z_$&][a-zA-Z_$]*+(?:(?:\\??\\.|::|->)\\w++)*+!?[(\\[<](?=[\\\\"'`\\s]|[^\\s,)\\]>]*+[,)\\]>])
          | [a-zA-Z_$]++(?:(?:\\??\\.|->)[a-zA-Z_]++)++(?:[,;)!]|\\ [|?o}])
          | (?i:[a-z_.]*?(?:pass|pw|secret|token|(?<!mon|tur|hoc|mic|don|whis|jac)key|(?<!sa)cred|auth|hash)[a-z_]*+)(?:[,;)](?!\\w)|\\ })""");

  private static final LazyPattern BLANK = new LazyPattern("<[A-Za-z][A-Za-z _-]{0,60}+>");

  private final Text text;
  private final Blocks blocks;
  private final Sentences sentences;

  Unquoted(Text text, Names names) {
    this.text = text;
    blocks = new Blocks(text, names);
    sentences = new Sentences(text, names);
  }

  /** Judges the value after a sign, and tells whether no other value near it needs a look. */
  boolean judge(Label label, int name, boolean isColon, Matcher sign) {
    int value = sign.end();
    boolean isSpaced = text.isAt(value - 1, " \t");
    int margin = text.skipBack(name, " \t+->");
    boolean ownsLine =
        text.at(name) != '-'
            && (text.startsLine(margin)
                || (Text.isDigit(text.at(margin - 1)) && text.at(margin) == '\t'));
    boolean isScalar = isColon && text.isAt(value, "|>") && text.bareEnd(value, " ") - value <= 2;
    if (isScalar || text.lineEnd(value) == value) {
      return isColon ? ownsLine && blocks.indented(label, name, value, isScalar) : !isSpaced;
    } else if (text.isAt(name - 1, "?&#")
        || text.has(name - 6, "\\u0026")
        || text.has(name - 5, "&amp;")) {
      text.judge(label, value, text.bareEnd(value, " &#<>"));
    } else if (!isColon && isSpaced && text.at(sign.start(1) - 1) != ' ') {
      return false; // An empty value, as in "PASSWORD= make".
    } else if (text.has(value, "<%")
        || (text.at(value) == '<' && BLANK.endAt(text, value) >= 0)
        || EXPRESSION.endAt(text, value) >= 0
        || isField(name, value)) {
      return false;
    } else if (text.chars.startsWith("PASS: Test", name)) {
      return true; // A test runner's verdict.
    } else if (label == Label.HEADER && (isColon || ownsLine || isScheme(value))) {
      text.judge(label, value, text.bareEnd(value, ""));
    } else if (!isColon && text.at(name - 1) == ';') {
      text.judge(label, value, text.bareEnd(value, ";"));
    } else if (ownsLine
        && (isSpaced || !isColon)
        && text.judge(label, value, restOfLine(value, isSpaced))) {
      return true;
    } else if (isColon && isSpaced) {
      return sentences.phrase(label, value, true);
    } else {
      text.judge(label, value, text.bareEnd(value, " "));
    }
    return true;
  }

  /** A setting takes the rest of its line. Without a space after its sign, a command may follow. */
  private int restOfLine(int value, boolean isSpaced) {
    int end = text.bareEnd(value, isSpaced ? "" : " ");
    int comment = text.subSequence(value, end).indexOf(" #");
    return comment < 0 ? end : text.skipBack(value + comment, " ");
  }

  /** As in {@code self.password = password}. */
  private boolean isField(int name, int value) {
    return (text.has(name, "self.") || text.has(name, "this.")) && !Text.isDigit(text.at(value));
  }

  private boolean isScheme(int value) {
    return text.has(value, "Bearer ") || text.has(value, "Basic ") || text.has(value, "Token ");
  }
}
