package dev.aer1.journal.removal;

import dev.aer1.verify.audit.LineRange;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Sets of a job's lines, as a store takes them and as a ledger has them. */
public final class Positions {
  private Positions() {}

  /** Returns the lines in some ranges, up to a last one. */
  public static BitSet of(List<LineRange> ranges, long last) {
    BitSet lines = new BitSet();
    long most = Math.min(last, Integer.MAX_VALUE - 1);
    for (LineRange range : ranges) {
      if (range.first() <= most) {
        lines.set((int) range.first(), (int) Math.min(range.last(), most) + 1);
      }
    }
    return lines;
  }

  public static List<LineRange> ranges(BitSet lines) {
    List<LineRange> ranges = new ArrayList<>();
    for (int first = lines.nextSetBit(0); first >= 0; ) {
      int end = lines.nextClearBit(first);
      ranges.add(new LineRange(first, end - 1L));
      first = lines.nextSetBit(end);
    }
    return ranges;
  }

  public static BitSet without(BitSet lines, BitSet others) {
    BitSet rest = (BitSet) lines.clone();
    rest.andNot(others);
    return rest;
  }
}
