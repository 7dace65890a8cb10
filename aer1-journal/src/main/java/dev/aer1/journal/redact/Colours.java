package dev.aer1.journal.redact;

import java.util.BitSet;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Takes a terminal's control sequences out of a text, since they may stand inside any word. */
final class Colours {
  private static final LazyPattern SEQUENCE =
      new LazyPattern("(?:\\e|(?<!\\\\)\\\\++(?:u001[bB]|x1[bB]|033|e))\\[[0-9;?]{0,40}+[A-Za-z]");

  private final String original;
  private final String plain;

  /** The characters of the original that belong to a sequence, if any do. */
  private @Nullable BitSet removed;

  Colours(String original) {
    this.original = original;
    plain = mayHaveColour(original) ? withoutColours() : original;
  }

  static boolean mayHaveColour(String text) {
    for (int i = 0; (i = text.indexOf('[', i + 1)) > 0; ) {
      char before = text.charAt(i - 1);
      if (before == 0x1b
          || text.startsWith("\\e", i - 2)
          || text.startsWith("\\", i - 4)
          || text.startsWith("\\u", i - 6)) {
        return true;
      }
    }
    return false;
  }

  private String withoutColours() {
    BitSet sequences = new BitSet();
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (Matcher sequence = SEQUENCE.matcher(original); sequence.find(); copied = sequence.end()) {
      text.append(original, copied, sequence.start());
      sequences.set(sequence.start(), sequence.end());
    }
    removed = sequences;
    return text.append(original, copied, original.length()).toString();
  }

  String original() {
    return original;
  }

  String plain() {
    return plain;
  }

  /** Moves stretches of the plain text to the original, with the sequences inside them. */
  BitSet inOriginal(BitSet stretches) {
    if (removed == null) {
      return stretches;
    }
    BitSet moved = new BitSet();
    for (int i = 0, previous = -1; i < plain.length(); i++) {
      int at = removed.nextClearBit(previous + 1);
      if (stretches.get(i)) {
        moved.set(i > 0 && stretches.get(i - 1) ? previous : at, at + 1);
      }
      previous = at;
    }
    return moved;
  }
}
