package dev.aer1.journal.redact;

/** Finds long runs of some characters, and reads only a fraction of a text that has none. */
final class Runs {
  private final int shortest;
  private final boolean[] members = new boolean[0x80];
  private final String others;

  /** Takes the shortest run of interest, and what it may hold besides digits. */
  Runs(int shortest, boolean withLetters, String others) {
    this.shortest = shortest;
    this.others = others;
    for (char c = 0; c < members.length; c++) {
      members[c] =
          (withLetters ? Text.isAlphanumeric(c) : Text.isDigit(c)) || others.indexOf(c) >= 0;
    }
  }

  /** Returns where the next run begins, or else -1. */
  int next(char[] chars, int from) {
    for (int start = from; start + shortest <= chars.length; ) {
      int i = start + shortest - 1;
      while (i >= start && isMember(chars[i])) {
        i--;
      }
      if (i < start) {
        return start;
      }
      start = i + 1;
    }
    return -1;
  }

  int end(char[] chars, int start) {
    int end = start;
    while (end < chars.length && isMember(chars[end])) {
      end++;
    }
    return end;
  }

  private boolean isMember(char c) {
    return c < members.length ? members[c] : others.indexOf(c) >= 0;
  }
}
