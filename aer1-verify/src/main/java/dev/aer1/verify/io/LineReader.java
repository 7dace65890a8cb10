package dev.aer1.verify.io;

import dev.aer1.model.FormatException;
import dev.aer1.model.Limits;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts a stream into the lines that are not blank, without decoding them. */
public final class LineReader {
  /**
   * A line without the white space around it.
   *
   * @param ended whether a line feed follows it
   */
  @SuppressWarnings("ArrayRecordComponent") // It only carries the bytes to their parser.
  public record Line(long number, byte[] bytes, boolean ended) {
    /** Tells whether a fault in parsing it can be that of a write which did not finish. */
    public boolean isTorn(FormatException fault) {
      return !ended && (fault.rule().equals("json_syntax") || fault.rule().equals("unicode"));
    }
  }

  private static final int LONGEST = Limits.RECORD_BYTES + 4096;
  private static final int USUAL_BUFFER = 64 << 10;

  /** Most jobs are short, and an audit reads a great many. */
  private static final int FIRST_BUFFER = 16 << 10;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final InputStream in;
  private byte[] buffer = new byte[FIRST_BUFFER];
  private int start;
  private int end;
  private long number;
  private boolean exhausted;

  /** Reads ahead, and never closes the stream. */
  public LineReader(InputStream in) {
    this.in = in;
  }

  /**
   * Returns the next line, or null at the end. A line far past the limit is cut, and is the last.
   */
  public @Nullable Line next() throws IOException {
    int searched = 0;
    while (true) {
      int feed = endOfLine(buffer, start + searched, end);
      if (feed == end && !exhausted) {
        searched = end - start;
        fill();
        continue;
      }
      if (start == end) {
        return null;
      }
      number++;
      boolean cut = feed - start >= LONGEST;
      int from = cut ? start : skipBlank(buffer, start, feed);
      int to = cut ? feed : trimBlank(buffer, from, feed);
      boolean ended = feed < end;
      start = ended ? feed + 1 : end;
      searched = 0;
      if (from < to) {
        Line line = new Line(number, Arrays.copyOfRange(buffer, from, to), ended);
        if (buffer.length > USUAL_BUFFER && end - start < USUAL_BUFFER) {
          moveTo(new byte[USUAL_BUFFER]);
        }
        return line;
      }
    }
  }

  private void fill() throws IOException {
    if (end - start >= LONGEST) {
      exhausted = true;
      return;
    }
    if (end == buffer.length) {
      if (buffer.length < USUAL_BUFFER) {
        moveTo(new byte[USUAL_BUFFER]);
      } else {
        moveTo(start > 0 ? buffer : new byte[Math.min(4 * buffer.length, LONGEST)]);
      }
    }
    int count = in.read(buffer, end, Math.min(buffer.length - end, USUAL_BUFFER));
    exhausted = count < 0;
    end += Math.max(count, 0);
  }

  private void moveTo(byte[] target) {
    System.arraycopy(buffer, start, target, 0, end - start);
    buffer = target;
    end -= start;
    start = 0;
  }

  /** Returns the index of the next line feed, or {@code end}. */
  public static int endOfLine(byte[] bytes, int start, int end) {
    int at = start;
    // Eight bytes at a time: one thread cuts the lines for all that examine them.
    for (; at + Long.BYTES <= end; at += Long.BYTES) {
      long zeroWhereFeed = (long) WORDS.get(bytes, at) ^ 0x0a0a0a0a0a0a0a0aL;
      if (((zeroWhereFeed - 0x0101010101010101L) & ~zeroWhereFeed & 0x8080808080808080L) != 0) {
        break;
      }
    }
    while (at < end && bytes[at] != '\n') {
      at++;
    }
    return at;
  }

  /** Returns the first index past any byte-order mark and white space. */
  public static int skipBlank(byte[] bytes, int start, int end) {
    boolean marked =
        end - start >= 3
            && bytes[start] == (byte) 0xef
            && bytes[start + 1] == (byte) 0xbb
            && bytes[start + 2] == (byte) 0xbf;
    int at = marked ? start + 3 : start;
    while (at < end && isBlank(bytes[at])) {
      at++;
    }
    return at;
  }

  /** Returns the end of a range without its trailing white space. */
  public static int trimBlank(byte[] bytes, int start, int end) {
    int at = end;
    while (at > start && isBlank(bytes[at - 1])) {
      at--;
    }
    return at;
  }

  /** Shields a caller's stream from readers that close what they have finished. */
  public static InputStream keptOpen(InputStream in) {
    return new FilterInputStream(in) {
      @Override
      public void close() {}
    };
  }

  private static boolean isBlank(byte b) {
    return b == ' ' || b == '\n' || b == '\r' || b == '\t';
  }
}
