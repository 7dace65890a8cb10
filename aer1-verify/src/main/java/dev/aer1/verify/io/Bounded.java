package dev.aer1.verify.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Reads a stream whole, within a limit. */
public final class Bounded {
  private static final int PIECE = 64 << 10;

  private Bounded() {}

  /**
   * Returns all of a stream, or throws the refusal. {@code readNBytes} would need twice the limit
   * in memory before it could tell, and a small heap would end that with the wrong message.
   */
  public static byte[] read(InputStream in, int limit, Supplier<RuntimeException> refusal)
      throws IOException {
    List<byte[]> pieces = new ArrayList<>();
    int size = 0;
    for (byte[] piece = in.readNBytes(PIECE); piece.length > 0; piece = in.readNBytes(PIECE)) {
      if (piece.length > limit - size) {
        throw refusal.get();
      }
      pieces.add(piece);
      size += piece.length;
    }
    ByteBuffer all = ByteBuffer.allocate(size);
    for (byte[] piece : pieces) {
      all.put(piece);
    }
    return all.array();
  }
}
