package dev.aer1.cli.gateway;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import okio.BufferedSource;
import okio.Okio;
import org.jspecify.annotations.Nullable;

/** Cuts a stream of bytes into lines, and holds no more than a frame's worth of one. */
final class LineSplitter {
  private static final int CHUNK = 1 << 16;

  private final BufferedSource source;

  LineSplitter(InputStream in) {
    this.source = Okio.buffer(Okio.source(in));
  }

  boolean hasNext() throws IOException {
    return !source.exhausted();
  }

  /** Returns a line with its ending, or null if it is too long: then read {@link #longLine}. */
  byte @Nullable [] next() throws IOException {
    long end = source.indexOf((byte) '\n', 0, Gateway.FRAME_BYTES + 1L);
    if (end >= 0) {
      return source.readByteArray(end + 1);
    }
    return source.getBuffer().size() > Gateway.FRAME_BYTES ? null : source.readByteArray();
  }

  /** Streams the next line with its ending. Closing the stream skips what is left of the line. */
  InputStream longLine() {
    return new InputStream() {
      private boolean ended;

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        if (ended || source.exhausted()) {
          return -1;
        }
        long end = source.getBuffer().indexOf((byte) '\n', 0, Math.min(length, CHUNK));
        int count = source.read(bytes, offset, end < 0 ? Math.min(length, CHUNK) : (int) end + 1);
        ended = end >= 0 && count == end + 1;
        return count;
      }

      @Override
      public void close() throws IOException {
        transferTo(OutputStream.nullOutputStream());
      }
    };
  }

  static byte[] withoutEnding(byte[] line) {
    int length = line.length;
    if (length > 0 && line[length - 1] == '\n') {
      length -= length > 1 && line[length - 2] == '\r' ? 2 : 1;
    }
    return Arrays.copyOf(line, length);
  }
}
