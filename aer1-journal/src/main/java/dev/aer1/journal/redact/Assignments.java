package dev.aer1.journal.redact;

import java.util.regex.Matcher;

/** Finds the value that syntax gives to a name: in JSON, YAML, XML, settings, commands and code. */
final class Assignments {
  /** From a name to its value, past a type if one is declared. */
  private static final LazyPattern SIGN =
      new LazyPattern(
          """
          (?x) (?:\\[\\d*+])?+ [\\ \\t\\\\"'`\\]*]*+ (?:(?:\\??:|(?<=\\ )As)\\ [&\\w\\[\\]|]{3,20}+\\ (?==\\ ))?+
          (:=|=>|\\?=|={1,3}+|:(?!:)|：|%3[dD]|\\\\++u003[dD]) (?:\\*\\*\\ )?+ [\\ \\t]*+""");

  /** From an option or a quoted name to the next argument. */
  private static final LazyPattern GAP =
      new LazyPattern("(?:\\\\*+[\"'],\\s*+|,? [ \\t]*+|\\t)(?:\\\\\\r?\\n\\s*+)?+");

  /** From a value to another for the same name, as in {@code "old" -> "new"}. */
  private static final LazyPattern ANOTHER =
      new LazyPattern("[\\\\\"']*+ *+(?:->|=>|→|\\+) *+(?=\\\\*+[\"'])");

  private static final LazyPattern DUMPED_TYPE = new LazyPattern("string\\(\\d++\\) ");

  private static final LazyPattern HERE_DOCUMENT =
      new LazyPattern("(?s)<<[-~]?['\"]?(\\w++)['\"]?\\r?\\n(.*?)(?:\\n *+\\1\\b|\\z)");

  /** ODBC doubles a brace to escape it. */
  private static final LazyPattern BRACED = new LazyPattern("(?:[^}]++|}})*+}");

  private static final LazyPattern ELEMENT =
      new LazyPattern(
          "(?s)(?: [^<>\\n]{0,300}+)?(?<!/)>\\s*+(?:<!\\[CDATA\\[(.*?)]]>|([^<]*?)\\s*+<\\\\*+/)");

  private static final LazyPattern SETTER =
      new LazyPattern("(?i)(?:.*\\.|(?=set|with))(?!get|read|load|fetch|find|has|is|delete)\\w*");

  private final Text text;
  private final Blocks blocks;
  private final Unquoted unquoted;

  Assignments(Text text, Names names) {
    this.text = text;
    blocks = new Blocks(text, names);
    unquoted = new Unquoted(text, names);
  }

  /** Judges the value of a name, and tells whether no other value near it needs a look. */
  boolean follow(Label label, int name, int end) {
    Matcher sign = text.isAt(text.skip(end, " \t\\\"'`]*"), ":=?：%u[A") ? SIGN.at(text, end) : null;
    if (sign != null) {
      return assigned(label, name, end, sign);
    } else if (text.at(name) == '-') {
      return GAP.endAt(text, end) > 0 && argument(label, end);
    } else if (text.at(end) == '(' && text.quoteAt(end + 1) >= 0) {
      return SETTER.matches(text.subSequence(name, end)) && argument(label, end + 1);
    } else if (text.at((text.at(name - 1) == ':' ? text.nameStart(name - 1) : name) - 1) == '<') {
      return element(label, end);
    }
    return isFirstOfPair(name, end) && argument(label, end);
  }

  /** Judges the argument that follows an option or an idiom, and tells whether there is one. */
  boolean argument(Label label, int after) {
    int value = Math.max(after, GAP.endAt(text, after));
    boolean isOption =
        text.has(value, "--") || (text.at(value) == '-' && text.at(value + 2) <= ' ');
    if (isOption || text.isAt(value, "<>|&;\r\n")) {
      return false;
    }
    text.judgeValue(label, value);
    return true;
  }

  /** As in {@code header("X-Api-Key", "…")}, and in a list of such pairs. */
  private boolean isFirstOfPair(int name, int end) {
    int open = text.skipBack(name, "#\\\"'") - 1;
    boolean inPairs = text.at(open) == '[' && text.isAt(text.skipBack(open, " ,\n") - 1, "[]");
    int second = text.quoteAt(end) < 0 ? -1 : GAP.endAt(text, end);
    return (text.at(open) == '(' || inPairs)
        && second > 0
        && text.quoteAt(second) >= 0
        && text.isAt(text.skip(text.quotedEnd(second), "\\\"' "), ")]");
  }

  private boolean element(Label label, int end) {
    Matcher element = ELEMENT.at(text, end);
    if (element != null) {
      int group = element.start(1) >= 0 ? 1 : 2;
      return text.judge(label, element.start(group), element.end(group));
    }
    return false;
  }

  private boolean assigned(Label label, int name, int end, Matcher sign) {
    int value = sign.end();
    boolean isColon = sign.group(1).equals(":") || sign.group(1).equals("：");
    boolean isSpaced = text.isAt(value - 1, " \t");
    boolean nameIsQuoted = text.quoteAt(end) >= 0;
    if (nameIsQuoted) {
      value = text.skip(value, " \t\r\n");
      value = Math.max(value, DUMPED_TYPE.endAt(text, value));
    } else if (isColon
        && text.isAt(name - 1, isSpaced ? "/" : "/:")
        && !text.startsLine(text.skipBack(name, "/"))) {
      // A path or an ARN, as in "/etc/passwd: denied", unless the value itself says otherwise.
      return text.judge(
              label.nearby(),
              value,
              isSpaced || text.at(name - 1) == '/' ? text.bareEnd(value, " ") : value)
          || text.at(name - 1) == ':';
    }
    boolean hasPrefix = text.isAt(value, "brfu@NL") && text.quoteAt(value + 1) == value + 1;
    int open = hasPrefix && !text.closesString(value + 1) ? value + 1 : value;
    int quote = text.quoteAt(open);
    if (sign.group(1).startsWith("==") && (quote < 0 || label != Label.PASSWORD)) {
      return false;
    } else if (quote >= 0) {
      return (nameIsQuoted || !text.closesString(quote)) && quoted(label, open);
    } else if (text.has(value, "<<")) {
      Matcher document = HERE_DOCUMENT.at(text, value);
      return document != null && text.judge(label, document.start(2), document.end(2));
    } else if (text.at(value) == '{' && text.at(name - 1) == ';') {
      text.judge(label, value, Math.max(text.bracketEnd(value), BRACED.endAt(text, value)));
      return true;
    } else if (text.isAt(value, "[{") || text.has(value, "${") || text.has(value, "$(")) {
      return blocks.bracketed(label, value);
    } else if (nameIsQuoted && isColon && !Character.isLetter(text.at(value))) {
      text.judge(label, value, text.bareEnd(value, " ,]}"));
      return true;
    }
    return unquoted.judge(label, name, isColon, sign);
  }

  private boolean quoted(Label label, int open) {
    if (text.has(open, "\"\"\"") || text.has(open, "'''")) {
      int end = text.chars.indexOf(text.subSequence(open, open + 3), open + 3);
      text.judge(label, open + 3, end < 0 ? text.length() : end);
      return true;
    }
    for (int next = open; next >= 0; ) {
      next = ANOTHER.endAt(text, text.judgeValue(label, next));
    }
    return true;
  }
}
