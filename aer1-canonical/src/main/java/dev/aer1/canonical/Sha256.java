package dev.aer1.canonical;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;

/** SHA-256 and HMAC-SHA-256 from the Java platform. Thread-safe. */
public final class Sha256 {
  private static final int BLOCK_BYTES = 64;
  private static final Spares<MessageDigest> SPARES = new Spares<>();

  private Sha256() {}

  /** Returns the digest of the parts, one after another. */
  public static byte[] of(byte[]... parts) {
    MessageDigest spare = SPARES.take();
    MessageDigest digest = spare == null ? newDigest() : spare;
    for (byte[] part : parts) {
      digest.update(part);
    }
    byte[] hash = digest.digest();
    SPARES.leave(digest, 0);
    return hash;
  }

  /** Returns the digest of the parts in lower-case hex. */
  public static String hex(byte[]... parts) {
    return HexFormat.of().formatHex(of(parts));
  }

  /** Returns {@code sha256:} and the digest in lower-case hex. */
  public static String tagged(byte[] bytes) {
    return "sha256:" + hex(bytes);
  }

  /** Returns the HMAC of the parts, one after another, under a key that is not empty. */
  public static byte[] hmac(byte[] key, byte[]... parts) {
    // RFC 2104. The first use of javax.crypto.Mac would load the platform's other providers and
    // its policy files, which a hook cannot afford.
    if (key.length == 0) {
      throw new IllegalArgumentException("the key is empty");
    }
    byte[] block = Arrays.copyOf(key.length > BLOCK_BYTES ? of(key) : key, BLOCK_BYTES);
    byte[][] inner = new byte[parts.length + 1][];
    inner[0] = xor(block, 0x36);
    System.arraycopy(parts, 0, inner, 1, parts.length);
    return of(xor(block, 0x5c), of(inner));
  }

  private static byte[] xor(byte[] block, int pad) {
    byte[] padded = new byte[block.length];
    for (int i = 0; i < block.length; i++) {
      padded[i] = (byte) (block[i] ^ pad);
    }
    return padded;
  }

  /** Returns a fresh digest, for input that arrives in pieces. */
  public static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("this Java runtime lacks SHA-256", e);
    }
  }
}
