package dev.aer1.journal.redact;

/** What a passage is about. A {@link Cue} raises a topic, which then says which words to hide. */
enum Topic {
  /** Anything: only a word that could be nothing but a password is hidden. */
  ANY,
  /** Logging in, or credentials: so is any word that is shaped like a password or a key. */
  LOGIN,
  /** Proving who one is: so is a short code. */
  VERIFICATION;

  private static final LazyPattern MADE_UP =
      new LazyPattern(
          "(?:[A-Z][a-z]{2,}+[_-]?+){1,4}+(?:\\d{1,6}+[!@#$%&*?]{1,3}+|[!@$&*]\\d{2,6}+[!@#$%&*?]?+)");

  private static final LazyPattern CODE =
      new LazyPattern(
          "(?i)(?<!\\bof |error code |[€£] ?)(?:(?:G-)?\\d{6,8}|\\d{3}[ -]\\d{3}|\\d{4} \\d{4}|(?=[a-z-]*\\d)(?=[\\d-]*[a-z])[a-z\\d]{4,5}(?:-[a-z\\d]{4,5}){1,3})(?![\\w/%-]|[.,:]\\d| \\d| ?[€$]| (?-i:[A-Z]{3})\\b)");

  /** Matches where a word is more likely a user's or a host's name. */
  private static final LazyPattern USER_OR_HOST =
      new LazyPattern(
          "(?i)(?<=(?:\\b(?:as|on|at|by|from|to|in|ssh|su|hi|welcome)|-[uhld]) ['\"]?)|\\w++:");

  private static final LazyPattern GROUPS =
      new LazyPattern("(?i)[a-z\\d]{4}([ -])[a-z\\d]{4}(?:\\1[a-z\\d]{4}\\b){2,15}+(?!-)");

  /** Returns where the secret ends that begins with a word, or else -1. */
  int secretEnd(Text text, int start, int end) {
    if (this != ANY && text.isAt(start + 4, " -") && text.isAt(start + 14, " -")) {
      int groups = GROUPS.endAt(text, start);
      if (groups > 0 && Looks.likeGroupedCode(text.subSequence(start, groups))) {
        return groups;
      }
    }
    String word = text.subSequence(start, end);
    if (Looks.count(word, '0', '9') == 0) {
      return -1;
    }
    return switch (this) {
      case ANY -> Looks.hasSymbol(word) && MADE_UP.matches(word) ? end : -1;
      case LOGIN ->
          Looks.likeStrongPassword(word)
                  || (Looks.likeWeakPassword(word) && USER_OR_HOST.endAt(text, start) < 0)
                  || (Looks.likeHexKey(word) && isValue(text, start))
              ? end
              : -1;
      case VERIFICATION -> CODE.endAt(text, start);
    };
  }

  /** A hash often stands bare in a listing, and a key in quotes, after a sign or all alone. */
  private static boolean isValue(Text text, int start) {
    int end = text.nameEnd(start, "");
    boolean isChecksum = text.has(end, "  ") || text.has(start - 4, ") = ");
    return end - start == text.length()
        || (text.isAt(text.skipBack(start, " ") - 1, "\"'`=:") && !isChecksum);
  }
}
