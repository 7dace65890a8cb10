package dev.aer1.verify.audit.check;

import java.util.ArrayList;
import java.util.List;

/** Rows of ints that grow without being copied, so that millions fit in a small heap. */
final class IntTable {
  private static final int ROWS_IN_A_CHUNK = 2048;

  private final int columns;
  private final List<int[]> chunks = new ArrayList<>();
  private int size;

  IntTable(int columns) {
    this.columns = columns;
  }

  /** Adds a row with its first values, and returns its number. Rows count from 1. */
  int add(int... values) {
    if (size % ROWS_IN_A_CHUNK == 0) {
      chunks.add(new int[ROWS_IN_A_CHUNK * columns]);
    }
    size = Math.incrementExact(size);
    System.arraycopy(values, 0, chunkOf(size), offsetOf(size), values.length);
    return size;
  }

  int size() {
    return size;
  }

  int get(int row, int column) {
    return chunkOf(row)[offsetOf(row) + column];
  }

  void set(int row, int column, int value) {
    chunkOf(row)[offsetOf(row) + column] = value;
  }

  /** Reads a column and the next as one value. */
  long getLong(int row, int column) {
    return ((long) get(row, column) << Integer.SIZE) | Integer.toUnsignedLong(get(row, column + 1));
  }

  void setLong(int row, int column, long value) {
    set(row, column, (int) (value >> Integer.SIZE));
    set(row, column + 1, (int) value);
  }

  private int[] chunkOf(int row) {
    return chunks.get((row - 1) / ROWS_IN_A_CHUNK);
  }

  private int offsetOf(int row) {
    return (row - 1) % ROWS_IN_A_CHUNK * columns;
  }
}
