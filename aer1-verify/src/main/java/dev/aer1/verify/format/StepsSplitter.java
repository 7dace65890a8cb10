package dev.aer1.verify.format;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.aer1.model.Limits;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * Parts the bytes of a long object into its {@code steps} array, which it streams, and the rest,
 * which it keeps. It only counts brackets: a strict parser reads both parts afterwards.
 */
final class StepsSplitter extends InputStream {
  private static final byte[] NAME = "\"steps\"".getBytes(US_ASCII);

  private final InputStream in;
  private final ByteArrayOutputStream rest = new ByteArrayOutputStream();
  private final byte[] buffer = new byte[8192];
  private int at;
  private int end;
  private int depth;
  private boolean inString;
  private boolean escaped;
  private boolean opened;

  StepsSplitter(InputStream in) {
    this.in = in;
  }

  /** Keeps all up to the array, and tells whether there is one. */
  boolean findSteps() throws IOException {
    int matched = 0;
    while (rest.size() <= Limits.RECORD_BYTES && hasMore()) {
      boolean between = !inString && depth == 1;
      byte b = buffer[at];
      if (matched == NAME.length && b == '[') {
        rest.write('[');
        rest.write(']');
        return true;
      }
      if (matched < NAME.length) {
        matched = b == NAME[matched] && (matched > 0 || between) ? matched + 1 : 0;
      } else if (b > ' ' && b != ':') {
        matched = 0;
      }
      rest.write(take());
    }
    return false;
  }

  @Override
  public int read() throws IOException {
    if ((opened && depth == 1) || !hasMore()) {
      return -1;
    }
    opened = true;
    return take();
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    for (int count = 0; count < length; count++) {
      int b = read();
      if (b < 0) {
        return count == 0 ? -1 : count;
      }
      target[offset + count] = (byte) b;
    }
    return length;
  }

  /** Returns the object with an empty array for its steps, cut just past the limit of a record. */
  byte[] rest() throws IOException {
    while (rest.size() <= Limits.RECORD_BYTES && hasMore()) {
      rest.write(take());
    }
    return rest.toByteArray();
  }

  private boolean hasMore() throws IOException {
    if (at == end) {
      at = 0;
      end = in.readNBytes(buffer, 0, buffer.length);
    }
    return at < end;
  }

  private int take() {
    int b = buffer[at++] & 0xff;
    if (inString) {
      inString = escaped || b != '"';
      escaped = !escaped && b == '\\';
    } else if (b == '"') {
      inString = true;
    } else if (b == '[' || b == '{') {
      depth++;
    } else if (b == ']' || b == '}') {
      depth--;
    }
    return b;
  }
}
