package dev.aer1.journal.store.file;

import dev.aer1.model.Limits;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Optional;
import java.util.function.Function;

/** The first so many bytes of a file, in which a line is found at a cost that is its own length. */
record TextFile(FileChannel channel, long size) {
  private static final int CHUNK = 4096;
  private static final int LONGEST = Limits.RECORD_BYTES + "\r\n".length();

  static void write(FileChannel channel, long offset, byte[] bytes) throws IOException {
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    while (buffer.hasRemaining()) {
      channel.write(buffer, offset + buffer.position());
    }
  }

  static boolean isBlank(byte[] line) {
    for (byte b : line) {
      if (b != ' ' && b != '\t' && b != '\r' && b != '\n') {
        return false;
      }
    }
    return true;
  }

  TextFile upTo(long end) {
    return new TextFile(channel, end);
  }

  byte[] read(long from, long to) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(to - from));
    while (bytes.hasRemaining()) {
      if (channel.read(bytes, from + bytes.position()) < 0) {
        throw new EOFException("the file was cut short while it was being read");
      }
    }
    return bytes.array();
  }

  InputStream stream(long offset) {
    InputStream bytes =
        new InputStream() {
          private long position = offset;

          @Override
          public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
          }

          @Override
          public int read(byte[] buffer, int start, int length) throws IOException {
            int count = (int) Math.min(length, size - position);
            if (count <= 0) {
              return length == 0 ? 0 : -1;
            }
            byte[] chunk = TextFile.this.read(position, position + count);
            System.arraycopy(chunk, 0, buffer, start, count);
            position += count;
            return count;
          }
        };
    return new BufferedInputStream(bytes, (int) Math.max(1, Math.min(1 << 16, size - offset)));
  }

  boolean lacksLineFeed() throws IOException {
    return size > 0 && read(size - 1, size)[0] != '\n';
  }

  /** Returns the line in which an offset lies, with its LF. */
  byte[] lineAt(long offset) throws IOException {
    long start = startOfLine(offset);
    long end = offset == size - 1 ? size : endOfLine(offset);
    requireWithinLimit(end - start);
    return read(start, end);
  }

  /** Returns the first line from an offset on that is not blank, or no bytes. */
  byte[] firstLine(long from) throws IOException {
    for (long start = from; start < size; ) {
      byte[] line = lineAt(start);
      if (!isBlank(line)) {
        return line;
      }
      start += line.length;
    }
    return new byte[0];
  }

  /** Returns the last line that is not blank, or no bytes. */
  byte[] lastLine() throws IOException {
    for (long end = size; end > 0; ) {
      byte[] line = upTo(end).lineAt(end - 1);
      if (!isBlank(line)) {
        return line;
      }
      end -= line.length;
    }
    return new byte[0];
  }

  long startOfLine(long offset) throws IOException {
    for (long end = offset; end > 0; end -= CHUNK) {
      requireWithinLimit(offset - end);
      long start = Math.max(0, end - CHUNK);
      byte[] chunk = read(start, end);
      for (int i = chunk.length; i > 0; i--) {
        if (chunk[i - 1] == '\n') {
          return start + i;
        }
      }
    }
    return 0;
  }

  long endOfLine(long offset) throws IOException {
    for (long start = offset; start < size; start += CHUNK) {
      requireWithinLimit(start - offset);
      byte[] chunk = read(start, Math.min(start + CHUNK, size));
      for (int i = 0; i < chunk.length; i++) {
        if (chunk[i] == '\n') {
          return start + i + 1;
        }
      }
    }
    return size;
  }

  /**
   * Returns where the first line begins whose key is not below the wanted one, among sorted lines
   * from an offset on. Lines that have no key are passed over.
   */
  <K extends Comparable<K>> long bisect(long from, K wanted, Function<byte[], Optional<K>> keyOf)
      throws IOException {
    long low = from;
    long high = size;
    while (low < high) {
      long middle = startOfLine((low + high) >>> 1);
      long end = middle;
      Optional<K> found = Optional.empty();
      while (found.isEmpty() && end < high) {
        byte[] line = lineAt(end);
        found = keyOf.apply(line);
        end += line.length;
      }
      if (found.orElse(wanted).compareTo(wanted) < 0) {
        low = end;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static void requireWithinLimit(long length) throws IOException {
    if (length > LONGEST) {
      throw new IOException("a line is longer than the limit of " + Limits.RECORD_BYTES + " bytes");
    }
  }
}
