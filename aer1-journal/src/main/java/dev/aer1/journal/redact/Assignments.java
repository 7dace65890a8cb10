package dev.aer1.journal.redact;

import java.util.regex.Matcher;

/** Finds the value that syntax gives to a name: in JSON, YAML, XML, settings, commands and code. */
final class Assignments {
  /** From a name to its value, past a type if one is declared. */
  private static final LazyPattern SIGN =
      new LazyPattern(
          """
          (?x) (?:\\[\\d*+])?+ [\\ \\t\\\\"'`\\]*]*+ (?:\\??:\\ [&\\w\\[\\]|]{3,20}+\\ (?==\\ ))?+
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

  /** The start of a value that source code fetches or computes. */
  private static final LazyPattern EXPRESSION =
      new LazyPattern(
          """
          (?x) (?:await|new|not|lambda|function|async)\\ | [a-zA-Z_$&][a-zA-Z_$]*+(?:(?:\\??\\.|::|->)\\w++)*+!?[(\\[<](?=[\\\\"'`\\s]|[^\\s,)\\]>]*+[,)\\]>])
          | [a-zA-Z_$]++(?:(?:\\??\\.|->)[a-zA-Z_]++)++(?:[,;)!]|\\ [|?o}])
          | (?i:[a-z_.]*?(?:pass|pw|secret|token|key|cred|auth|hash)[a-z_]*+)(?:[,;)](?!\\w)|\\ })""");

  private static final LazyPattern SETTER =
      new LazyPattern("(?i)(?:.*\\.|(?=set|with))(?!get|read|load|fetch|find|has|is|delete)\\w*");

  private final Text text;
  private final Nearby nearby;

  Assignments(Text text, Nearby nearby) {
    this.text = text;
    this.nearby = nearby;
  }

  /** Judges the value of a name, and tells whether no other value near it needs a look. */
  boolean follow(Label label, int name, int end) {
    Matcher sign = text.isAt(text.skip(end, " \t\\\"'`]*"), ":=?：%u[") ? SIGN.at(text, end) : null;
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
      return bracketed(label, value);
    } else if (nameIsQuoted && isColon && !Character.isLetter(text.at(value))) {
      text.judge(label, value, text.bareEnd(value, " ,]}"));
      return true;
    }
    return bare(label, name, isColon, sign);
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

  private boolean bracketed(Label label, int open) {
    int end = text.bracketEnd(open);
    if (Looks.likePlaceholder(text.subSequence(open, end)) || end - open == 2) {
      return true;
    } else if (!label.isCertain() || label == Label.DECLARED || nearby.hasKnownName(open, end)) {
      nearby.inside(label, open + 1, end);
    } else {
      text.judge(label, open, text.bareEnd(end, " ,;&]}"));
    }
    return true;
  }

  /** Finds the end of an unquoted value from what stands around its name. */
  private boolean bare(Label label, int name, boolean isColon, Matcher sign) {
    int value = sign.end();
    boolean isSpaced = text.isAt(value - 1, " \t");
    int margin = text.skipBack(name, " \t+->");
    boolean ownsLine =
        text.at(name) != '-'
            && (text.startsLine(margin)
                || (Text.isDigit(text.at(margin - 1)) && text.at(margin) == '\t'));
    boolean isScalar = isColon && text.isAt(value, "|>") && text.bareEnd(value, " ") - value <= 2;
    if (isScalar || text.lineEnd(value) == value) {
      return isColon ? ownsLine && block(label, name, value, isScalar) : !isSpaced;
    } else if (text.isAt(name - 1, "?&#")
        || text.has(name - 6, "\\u0026")
        || text.has(name - 5, "&amp;")) {
      text.judge(label, value, text.bareEnd(value, " &#<>"));
    } else if (!isColon && isSpaced && text.at(sign.start(1) - 1) != ' ') {
      return false; // An empty value, as in "PASSWORD= make".
    } else if (text.has(value, "<%")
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
      return nearby.phrase(label, value, true);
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

  /** Judges a YAML block: the following lines that are indented further than the name. */
  private boolean block(Label label, int name, int indicator, boolean isScalar) {
    int indent = name - text.lineStart(name);
    int start = -1;
    int end = text.lineEnd(indicator);
    while (end < text.length()) {
      int line = text.nextLine(end);
      int content = text.contentStart(line);
      if (content - line <= indent) {
        break;
      }
      start = start < 0 ? content : start;
      end = text.lineEnd(content);
    }
    if (start < 0) {
      return false;
    } else if (isScalar) {
      text.judge(label, start, end);
    } else {
      nearby.inside(label, start, end);
    }
    return true;
  }
}
