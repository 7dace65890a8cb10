package dev.aer1.journal.redact;

import org.jspecify.annotations.Nullable;

/** Finds the places where a cue may begin, by a hash of four characters that ignores their case. */
final class CueIndex {
  static final int GRAM = 4;

  private static final int BITS = 5;
  private static final int SYMBOLS = 1 << BITS;
  private static final int HASHES = 1 << (BITS * GRAM);

  private static final int SLOT_BITS = 14;

  /** A cue, and the next one whose first three characters have the same slot. */
  record Entry(Cue cue, int hash, int unknownBits, @Nullable Entry next) {
    boolean fits(int gram) {
      return (gram ^ hash) >>> unknownBits == 0;
    }
  }

  /** One bit for each hash. The bits of one element differ in the last character alone. */
  private final int[] grams = new int[HASHES / SYMBOLS];

  private final @Nullable Entry[] entries = new Entry[1 << SLOT_BITS];

  void add(String spelling, Cue cue) {
    int hash = gram(spelling.toCharArray(), 0);
    // Anything may follow a cue that is shorter than the hash.
    int missing = Math.max(0, GRAM - spelling.length());
    for (int rest = 0; rest < 1 << (BITS * missing); rest += SYMBOLS) {
      grams[(hash + rest) >>> BITS] |= missing > 0 ? -1 : 1 << hash;
      int slot = slot(hash + rest);
      Entry first = entries[slot];
      if (first == null || !first.cue.equals(cue) || first.hash != hash) {
        entries[slot] = new Entry(cue, hash, BITS * missing, first);
      }
    }
  }

  /** Returns the first index from this one on where a cue may begin, or else the length. */
  int next(char[] chars, int from) {
    int i = nextGram(chars, from);
    while (i < chars.length && !mayBegin(chars, i)) {
      i = nextGram(chars, i + 1);
    }
    return i;
  }

  /** Every character of every text passes through here, so these loops call nothing large. */
  private int nextGram(char[] chars, int from) {
    int hash = gram(chars, from);
    int i = from;
    for (; i < chars.length - GRAM; i++) {
      if (has(hash)) {
        return i;
      }
      hash = roll(hash, chars[i + GRAM]);
    }
    for (; i < chars.length; i++) {
      if (has(hash)) {
        return i;
      }
      hash = roll(hash, 0);
    }
    return chars.length;
  }

  /** Returns the hash of the four characters from an index on. */
  static int gram(char[] chars, int index) {
    int hash = 0;
    for (int i = index; i < index + GRAM; i++) {
      hash = roll(hash, i < chars.length ? chars[i] : 0);
    }
    return hash;
  }

  @Nullable Entry candidates(int gram) {
    return entries[slot(gram)];
  }

  private static int slot(int gram) {
    return ((gram >>> BITS) * 0x9e3779b1) >>> (Integer.SIZE - SLOT_BITS);
  }

  /** Compares whole cues, loosely but fast, since most words that begin like one are none. */
  private boolean mayBegin(char[] chars, int start) {
    int gram = gram(chars, start);
    for (Entry at = candidates(gram); at != null; at = at.next) {
      if (at.fits(gram) && resembles(at.cue, chars, start)) {
        return true;
      }
    }
    return false;
  }

  private static boolean resembles(Cue cue, char[] chars, int start) {
    String text = cue.text();
    boolean isName = cue.kind() == Cue.Kind.NAME || cue.kind() == Cue.Kind.WORD;
    int at = start;
    for (int i = 0; i < text.length(); i++, at++) {
      at += isName && at < chars.length && Names.isSeparator(chars[at]) ? 1 : 0;
      char c = text.charAt(i);
      if (at >= chars.length || (c < 0x80 ? (chars[at] | 0x20) != (c | 0x20) : chars[at] < 0x80)) {
        return false;
      }
    }
    boolean wordGoesOn =
        at < chars.length && chars[at] >= 'a' && chars[at] <= 'z' && chars[at - 1] < 0x80;
    return !(isName && wordGoesOn);
  }

  private boolean has(int hash) {
    return (grams[(hash >>> BITS) & (HASHES / SYMBOLS - 1)] >>> hash & 1) != 0;
  }

  /** Leaves older characters in the bits above the hash, which {@link #has} ignores. */
  private static int roll(int hash, int next) {
    return hash << BITS | (next & (SYMBOLS - 1));
  }
}
