package dev.aer1.journal.redact;

import java.util.BitSet;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A string literal, such as a file inside JSON, which is read as a text of its own. */
final class Embedded {
  final Text inner;

  private final Text outer;

  /** For each character of the inner text, and for its end, the index in the outer one. */
  private final int[] origins;

  private Embedded(Text outer, int start, int end) {
    this.outer = outer;

    origins = new int[end - start + 1];
    StringBuilder chars = new StringBuilder();
    for (int i = start; i < end; i++) {
      origins[chars.length()] = i;
      int escape = outer.at(i) == '\\' && i + 1 < end ? "nrt\"'\\/".indexOf(outer.at(i + 1)) : -1;
      if (escape >= 0) {
        chars.append("\n\r\t\"'\\/".charAt(escape));
        i++;
      } else if (outer.has(i, "\\u")
          && i + 6 <= end
          && outer.skip(i + 2, "0123456789abcdefABCDEF") >= i + 6) {
        chars.append((char) HexFormat.fromHexDigits(outer.chars, i + 2, i + 6));
        i += 5;
      } else {
        chars.append(outer.at(i));
      }
    }
    origins[chars.length()] = end;
    inner = new Text(chars.toString());
  }

  /**
   * Returns the literal that a quote opens, if it has an escape or a space and stands where values
   * do.
   */
  static @Nullable Embedded at(Text text, int open, int close) {
    boolean isValue =
        text.isAt(text.skipBack(open, " b") - 1, ":,[(=\n")
            && (close >= text.length() || text.closesString(close));
    String content = isValue ? text.subSequence(open, close) : "";
    return content.contains("\\") || content.contains(" ")
        ? new Embedded(text, open + 1, close)
        : null;
  }

  /** Tells whether the outer text spells it otherwise, and so is no good for reading it. */
  boolean hasEscapes() {
    return inner.length() + 1 < origins.length;
  }

  /** Hides in the outer text what was hidden in the inner one. */
  void passOn() {
    BitSet hidden = inner.hiddenInOriginal();
    for (int i = hidden.nextSetBit(0); i >= 0; i = hidden.nextSetBit(i + 1)) {
      outer.hide(origins[i], origins[i + 1]);
    }
    outer.found.addAll(inner.found);
  }
}
