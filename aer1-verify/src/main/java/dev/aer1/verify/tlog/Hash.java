package dev.aer1.verify.tlog;

import dev.aer1.canonical.Sha256;
import dev.aer1.model.FormatException;
import dev.aer1.verify.tlog.protocol.Text;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The hash of a leaf, a node or a whole RFC 6962 tree. Immutable. */
public final class Hash {
  /** The length of a hash in bytes. */
  public static final int LENGTH = 32;

  /** The root of a tree with no leaves. */
  public static final Hash EMPTY = new Hash(Sha256.of());

  private static final byte[] LEAF = {0};
  private static final byte[] NODE = {1};

  private final byte[] bytes;

  private Hash(byte[] bytes) {
    this.bytes = bytes;
  }

  /** Returns the hash of the leaf that holds an entry. */
  public static Hash leaf(byte[] entry) {
    return new Hash(Sha256.of(LEAF, entry));
  }

  /** Returns the hash of the node above two others. */
  public static Hash node(Hash left, Hash right) {
    return new Hash(Sha256.of(NODE, left.bytes, right.bytes));
  }

  /**
   * Reads what {@link #toString} wrote.
   *
   * @throws FormatException if it is not 32 bytes in base64
   */
  public static Hash parse(String base64) {
    byte[] bytes = Text.bytes(base64, "a hash");
    if (bytes.length != LENGTH) {
      throw Text.fault("a hash has " + bytes.length + " bytes, not " + LENGTH);
    }
    return new Hash(bytes);
  }

  /** Returns a copy of the 32 bytes. */
  public byte[] toBytes() {
    return bytes.clone();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Hash that && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }

  /** Returns the hash in base64. */
  @Override
  public String toString() {
    return Text.base64(bytes);
  }
}
