package dev.aer1.journal.capture;

/**
 * Bounds the reading of one value. More is read than can be stored, as the rest still gets a
 * commitment. Once that allowance is spent, only the parts that are too large to store are given
 * up.
 */
final class Budget {
  /** 2,000,000 values or 128 million characters. */
  private static final long ALLOWANCE = 2_000_000L * Weights.VALUE;

  /** What a part that cannot be stored adds to the size of the container around it. */
  private static final int LEFT_OUT = Weights.LIMIT / 256;

  /** All that was read, with each repetition of a shared part. */
  private long spent;

  /** How much of that could be stored. It is never more than its weight in a payload. */
  private long size;

  static long costOf(long characters) {
    return Math.max(Weights.VALUE, characters / 4);
  }

  /** Tells whether there is room for a part that has yet to be read. */
  boolean allows(long cost) {
    return cost <= Weights.LIMIT / 4 || spent + cost <= ALLOWANCE;
  }

  void spend(long cost) {
    spent += cost;
    size += cost > Weights.LIMIT / 4 ? LEFT_OUT : cost;
  }

  long spent() {
    return spent;
  }

  /** Returns the size so far, which marks where a container begins. */
  long size() {
    return size;
  }

  /** Tells whether to go on with a container. */
  boolean allowsMore(long start) {
    return spent <= ALLOWANCE || size - start <= Weights.LIMIT;
  }

  /** Ends a container. */
  void close(long start) {
    if (size - start > Weights.LIMIT) {
      size = start + LEFT_OUT;
    }
  }

  /** Tells whether to open a container. A value without end is cut ever closer to its root. */
  boolean allowsContainer(int count, int depth) {
    long cost = (long) count * Weights.VALUE;
    return (cost <= Weights.LIMIT || allows(cost))
        && (spent <= ALLOWANCE * 5 / 4 || (depth <= 4 && spent <= ALLOWANCE * 3 / 2));
  }
}
