package dev.aer1.journal.capture;

import dev.aer1.canonical.internal.Surrogates;
import java.util.Arrays;

/** Measures what a value takes of a payload, in bytes, with a floor for each JSON value. */
final class Weights {
  /** The most that one captured value and its marks may weigh. */
  static final int LIMIT = 1 << 20;

  /**
   * The least that a JSON value weighs, so that a call's inputs, outputs and attributes together
   * stay within {@code Limits.RECORD_VALUES}.
   */
  static final int VALUE = 16;

  /** How many bytes more than one each ASCII character takes in a JSON string. */
  private static final byte[] ESCAPE_BYTES = new byte[0x80];

  static {
    Arrays.fill(ESCAPE_BYTES, 0, ' ', (byte) 5);
    for (char c : "\"\\\n\r\t".toCharArray()) {
      ESCAPE_BYTES[c] = 1;
    }
  }

  /**
   * What one pass over a string finds.
   *
   * @param weight its size in RFC 8785 form, with its quotes and a separator
   * @param wellFormed whether it is free of halves of surrogate pairs
   */
  record Weighed(long weight, boolean wellFormed) {}

  private Weights() {}

  /** Returns the most that so many characters can weigh. */
  static long atMost(long characters) {
    return Math.max(6 * characters + 3, VALUE);
  }

  /** Returns an upper bound, which is much quicker to find than the weight. */
  static Weighed roughly(String text) {
    return new Weighed(atMost(text.length()), !Surrogates.hasLone(text));
  }

  static Weighed of(String text) {
    boolean hasSurrogate = false;
    int length = text.length();
    long size = length + 3L;
    for (int i = 0; i < length; i++) {
      char c = text.charAt(i);
      if (c < ESCAPE_BYTES.length) {
        size += ESCAPE_BYTES[c];
      } else {
        hasSurrogate |= Character.isSurrogate(c);
        size += c < 0x800 || Character.isSurrogate(c) ? 1 : 2;
      }
    }
    boolean wellFormed = !hasSurrogate || !Surrogates.hasLone(text);
    return new Weighed(Math.max(size, VALUE), wellFormed);
  }
}
