package dev.aer1.journal.call;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a URL to its host and a command to its program, since the rest may hold credentials. */
final class ExecutorName {
  private ExecutorName() {}

  static String of(String executor) {
    String name = executor.strip();
    if (!isPlain(name)) {
      name = Patterns.hostOrProgram(name);
    }
    return name.isEmpty() ? "unnamed" : name;
  }

  /** Tells whether a name is one word, or a title such as "GitHub MCP Server". */
  private static boolean isPlain(String name) {
    boolean isTitle = name.indexOf(' ') > 0 && Character.isUpperCase(name.charAt(0));
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      boolean fits = isTitle ? c == ' ' : Character.isDigit(c) || "-_.".indexOf(c) >= 0;
      if (!fits && !Character.isLetter(c)) {
        return false;
      }
    }
    return true;
  }

  /** Apart, so that a hook's short-lived process need not compile them. */
  private static final class Patterns {
    /** Skips settings such as KEY=x. A Windows path may have spaces even without quotes. */
    private static final Pattern FIRST_WORD =
        Pattern.compile(
            "(?:\\w++=(?:\"[^\"]*+\"|'[^']*+'|\\S)*+\\s*+)*+"
                + "(\"[^\"]*+|'[^']*+|(?i:[a-z]:\\\\[^:]*?\\.(?:exe|cmd|bat))|\\S*+)");

    private static final Pattern HOST = Pattern.compile("(?:[^/?#]*@)?(\\[[^\\]]*]|[^:/?#;]*)");

    /** A URL that lacks its scheme has a port or a password, a query, or a domain before a path. */
    private static final Pattern ADDRESS = Pattern.compile("[^:]{2,}:|.*\\?|[\\w-]+\\.[\\w.-]+/");

    static String hostOrProgram(String text) {
      String word = firstGroup(FIRST_WORD, text).replaceFirst("^[\"']", "");
      int scheme = word.indexOf("://");
      if (scheme >= 0) {
        return firstGroup(HOST, word.substring(scheme + "://".length()));
      }
      return ADDRESS.matcher(word).lookingAt()
          ? firstGroup(HOST, word)
          : word.substring(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1);
    }

    private static String firstGroup(Pattern pattern, String text) {
      Matcher matcher = pattern.matcher(text);
      return matcher.lookingAt() ? matcher.group(1) : "";
    }
  }
}
