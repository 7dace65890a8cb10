package dev.aer1.canonical;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.internal.Surrogates;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing buffer of JSON text in UTF-8. */
final class JsonOutput {
  private static final int USUAL_SIZE = 1024;
  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;
  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** Marks the characters that stand for themselves in a string of any form. */
  private static final boolean[] PLAIN = new boolean[256];

  /** The letter after the backslash, for the characters that have one. */
  private static final byte[] SHORT_ESCAPES = new byte[128];

  static {
    String escaped = "\"\\\b\t\n\f\r";
    for (int i = 0; i < escaped.length(); i++) {
      SHORT_ESCAPES[escaped.charAt(i)] = (byte) "\"\\btnfr".charAt(i);
    }
    for (char c = ' '; c <= '~'; c++) {
      PLAIN[c] = c != '"' && c != '\\';
    }
  }

  private static final Spares<byte[]> SPARES = new Spares<>();

  private byte[] buffer;
  private int size;

  JsonOutput() {
    byte[] spare = SPARES.take();
    buffer = spare != null ? spare : new byte[USUAL_SIZE];
  }

  void ascii(char c) {
    reserve(1);
    buffer[size++] = (byte) c;
  }

  @SuppressWarnings("deprecation") // It copies the low byte of each unit, which suits ASCII.
  void ascii(String text) {
    reserve(text.length());
    text.getBytes(0, text.length(), buffer, size);
    size += text.length();
  }

  /** Writes a string with its quotes if all of it is plain, and else nothing. */
  boolean plainString(String text) {
    int length = text.length();
    reserve(length + 2);
    byte[] target = buffer;
    int start = size + 1;
    for (int i = 0; i < length; i++) {
      char c = text.charAt(i);
      if (c >= PLAIN.length || !PLAIN[c]) {
        return false;
      }
      target[start + i] = (byte) c;
    }
    target[start - 1] = '"';
    target[start + length] = '"';
    size = start + length + 1;
    return true;
  }

  /** Copies printable ASCII that needs no escape, and returns the index of the first other unit. */
  int plainRun(String text, int from) {
    reserve(text.length() - from);
    byte[] target = buffer;
    int shift = size - from;
    int i = from;
    for (; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= PLAIN.length || !PLAIN[c]) {
        break;
      }
      target[shift + i] = (byte) c;
    }
    size = shift + i;
    return i;
  }

  /**
   * Writes the inside of a string of at least eight units as RFC 8785 does, a word at a time. If
   * the text has half a surrogate pair, it writes nothing and returns false.
   */
  boolean bulk(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    int start = size;
    boolean questionMark = false; // This is what the encoder makes of half a pair.
    for (int i = copyPlainWords(utf8, 0); i < utf8.length; i = copyPlainWords(utf8, i + 1)) {
      char c = (char) utf8[i];
      if (c == '?') {
        questionMark = true;
        ascii(c);
      } else {
        escape(c);
      }
    }
    if (questionMark && Surrogates.hasLone(text)) {
      size = start;
      return false;
    }
    return true;
  }

  /** Copies up to the next quote, backslash, control or question mark, and returns its index. */
  private int copyPlainWords(byte[] utf8, int from) {
    int end = plainEnd(utf8, from);
    reserve(end - from);
    System.arraycopy(utf8, from, buffer, size, end - from);
    size += end - from;
    return end;
  }

  private static int plainEnd(byte[] utf8, int from) {
    int last = utf8.length - Long.BYTES;
    int i = from;
    for (; i < last; i += Long.BYTES) {
      long special = special((long) WORDS.get(utf8, i));
      if (special != 0) {
        return i + Long.numberOfTrailingZeros(special) / Byte.SIZE;
      }
    }
    // The zeros that the shift brings in count as controls, so this stops at the end.
    long word = i == utf8.length ? 0 : (long) WORDS.get(utf8, last) >>> ((i - last) * Byte.SIZE);
    return i + Long.numberOfTrailingZeros(special(word)) / Byte.SIZE;
  }

  /** Sets the top bit of the first byte that cannot just be copied, and of none before. */
  private static long special(long word) {
    // A byte under its bound borrows. With its second bit flipped, a quote follows the controls.
    long borrows =
        ((word ^ (EACH_BYTE * 2)) - EACH_BYTE * (' ' + 1))
            | ((word ^ (EACH_BYTE * '\\')) - EACH_BYTE)
            | ((word ^ (EACH_BYTE * '?')) - EACH_BYTE);
    return borrows & ~word & (EACH_BYTE << 7);
  }

  /** Writes a code point other than a surrogate. */
  void utf8(int codePoint) {
    reserve(4);
    if (codePoint < 0x80) {
      buffer[size++] = (byte) codePoint;
      return;
    }
    if (codePoint < 0x800) {
      buffer[size++] = (byte) (0xc0 | codePoint >> 6);
    } else {
      if (codePoint < 0x10000) {
        buffer[size++] = (byte) (0xe0 | codePoint >> 12);
      } else {
        buffer[size++] = (byte) (0xf0 | codePoint >> 18);
        buffer[size++] = continuation(codePoint >> 12);
      }
      buffer[size++] = continuation(codePoint >> 6);
    }
    buffer[size++] = continuation(codePoint);
  }

  private static byte continuation(int bits) {
    return (byte) (0x80 | (bits & 0x3f));
  }

  /** Writes a unit's short escape if it has one, and else four lower-case hex digits. */
  void escape(char unit) {
    reserve(6);
    byte letter = unit < SHORT_ESCAPES.length ? SHORT_ESCAPES[unit] : 0;
    buffer[size] = '\\';
    buffer[size + 1] = letter == 0 ? (byte) 'u' : letter;
    size += 2;
    for (int shift = 12; letter == 0 && shift >= 0; shift -= 4) {
      buffer[size++] = (byte) Character.forDigit((unit >> shift) & 0xf, 16);
    }
  }

  private void reserve(int count) {
    if (count > buffer.length - size) {
      grow((long) size + count);
    }
  }

  private void grow(long needed) {
    if (needed > LARGEST_ARRAY) {
      throw new JsonException("limit", "the JSON is larger than 2 GiB", "");
    }
    buffer = Arrays.copyOf(buffer, (int) Math.min(needed * 2, LARGEST_ARRAY));
  }

  /** Ends the output. */
  byte[] bytes() {
    byte[] bytes = Arrays.copyOf(buffer, size);
    SPARES.leave(buffer, buffer.length);
    return bytes;
  }

  /** Ends the output. */
  String text() {
    String text = new String(buffer, 0, size, UTF_8);
    SPARES.leave(buffer, buffer.length);
    return text;
  }
}
