package dev.aer1.journal.redact;

import java.util.regex.Matcher;

/** Finds the secret parts of standard formats: URLs, PEM blocks and JSON Web Keys. */
final class Formats {
  private static final int LONGEST_USER_INFO = 4096;
  private static final int LONGEST_WEB_KEY = 4096;

  private static final LazyPattern PEM_BODY =
      new LazyPattern(
          "(?:[^-]++|-(?!-)){0,200}+(?=-++END)|[\\w+/=\\s]*+(?:\\\\++[rn][\\w+/=\\s]*+)*+");

  private static final LazyPattern WEB_KEY_PART =
      new LazyPattern(
          "(?<![\\w-])(d|p|q|dp|dq|qi|k|[nxy])[\\\\\"']*+ ?[:=][\\s\\\\\"']*+([\\w+/-]{16,}+)");

  private final Text text;
  private int pemEnd;
  private int webKeyEnd;

  /** The next at sign, or -1 if none is left. */
  private int nextAt;

  Formats(Text text) {
    this.text = text;
  }

  /** Tells whether a member is private in an object that has a {@code kty}. */
  static boolean isPrivatePart(String name) {
    return switch (name) {
      case "d", "p", "q", "dp", "dq", "qi", "k" -> true;
      default -> false;
    };
  }

  /** Looks at a PEM block's first or last line. A text may hold either without the other. */
  void pem(int start, int end) {
    boolean isPrivate = text.subSequence(start, end).contains("PRIVATE KEY");
    int from = end;
    int to = text.skipBack(start, "-");
    if (text.has(start, "--BEGIN")) {
      to = PEM_BODY.endAt(text, end);
      pemEnd = text.skip(to, "-");
    } else if (start > pemEnd) {
      from = to;
      while (from > pemEnd
          && (Text.isAlphanumeric(text.at(from - 1)) || text.isAt(from - 1, "+/=\\\r\n"))) {
        from--;
      }
    }
    if (isPrivate) {
      text.hide(from, to);
    } else if (from < to) {
      text.show(from, to);
    }
  }

  /** Searches between the braces around a {@code kty}. */
  void webKey(int keyType) {
    int start = keyType;
    int end = keyType;
    while (start > webKeyEnd && text.at(start) != '{') {
      start--;
    }
    while (end < Math.min(text.length(), keyType + LONGEST_WEB_KEY) && text.at(end) != '}') {
      end++;
    }
    webKeyEnd = end;
    for (Matcher part = WEB_KEY_PART.matcher(text).region(start, end); part.find(); ) {
      if (isPrivatePart(part.group(1))) {
        text.judge(Label.PASSWORD, part.start(2), part.end(2));
      } else {
        text.show(part.start(2), part.end(2));
      }
    }
  }

  /** Hides the password of {@code scheme://user:password@host}, or a token in the user's place. */
  void userInfo(int colon) {
    int start = text.skip(colon + 1, "\\/");
    nextAt = nextAt >= 0 && nextAt < start ? text.chars.indexOf('@', start) : nextAt;
    boolean hasUser = nextAt >= 0;
    if (start == colon + 1 || !hasUser) {
      return;
    }
    int password = -1;
    int host = -1;
    boolean hostIsPlausible = false;
    for (int i = start; i < start + LONGEST_USER_INFO && !text.isAt(i, " \t\r\n\""); i++) {
      if (text.at(i) == '@') {
        host = i;
        hostIsPlausible = false;
      } else if (text.at(i) == ':' && text.isAt(i + 1, "/\\") && text.isAt(i + 2, "/\\")) {
        break;
      } else if (text.at(i) == ':' && password < 0 && host < 0) {
        password = i + 1;
        int port = text.skip(password, "0123456789");
        if (text.at(start) == '[' || (port > password && text.isAt(port, "/\\,"))) {
          return;
        }
      } else if (text.isAt(i, ".:")) {
        hostIsPlausible = host >= 0;
      } else if (text.isAt(i, "/?#") && (password < 0 || hostIsPlausible)) {
        break; // People leave these unescaped in a password, so there they end nothing.
      }
    }
    if (host >= 0) {
      int userEnd = password < 0 ? host : password - 1;
      text.judge(Label.KEY, start, userEnd);
      if (password >= 0) {
        text.judge(Label.PASSWORD, password, host);
      }
    }
  }
}
