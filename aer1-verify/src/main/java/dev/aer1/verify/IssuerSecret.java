package dev.aer1.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.Sha256;
import dev.aer1.model.FormatException;
import dev.aer1.verify.keyfile.KeyFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;

/**
 * The 32 random bytes from which an issuer's salts and pseudonyms come. It is in no receipt, and
 * outlives key rotation: without it, no commitment can be disclosed. Immutable.
 */
public final class IssuerSecret {
  private static final int BYTES = 32;

  private final byte[] bytes;

  private IssuerSecret(byte[] bytes) {
    this.bytes = bytes;
  }

  /** Returns a new random secret. */
  public static IssuerSecret generate() {
    byte[] bytes = new byte[BYTES];
    new SecureRandom().nextBytes(bytes);
    return new IssuerSecret(bytes);
  }

  /**
   * Reads a {@code .secret} file.
   *
   * @throws FormatException if it does not hold 64 hex digits
   */
  public static IssuerSecret read(Path file) throws IOException {
    return ofHex(file.toString(), KeyFiles.text(file));
  }

  /** Reads the text of a {@code .secret} file. */
  public static IssuerSecret ofHex(String hex) {
    return ofHex("the text", hex);
  }

  private static IssuerSecret ofHex(String source, String text) {
    String hex = KeyFiles.clean(text);
    boolean valid = hex.length() == 2 * BYTES;
    for (int i = 0; valid && i < hex.length(); i++) {
      valid = HexFormat.isHexDigit(hex.charAt(i));
    }
    if (!valid) {
      throw KeyFiles.fault(source, "is not an issuer's secret, which is 64 hex digits");
    }
    return new IssuerSecret(HexFormat.of().parseHex(hex));
  }

  /** Returns the salt of one value in one receipt. Disclosing it tells nothing of the others. */
  public byte[] salt(String receiptId, String pointer) {
    return Sha256.hmac(bytes, ("aer1-salt-v1\0" + receiptId + "\0" + pointer).getBytes(UTF_8));
  }

  /** Returns 32 bytes that stand for a text: opaque, and the same for one secret and purpose. */
  public byte[] pseudonym(String purpose, String text) {
    // A charset would put a substitute for half a surrogate pair, and so give two texts one name.
    ByteBuffer units = ByteBuffer.allocate(2 * text.length());
    units.asCharBuffer().put(text);
    return Sha256.hmac(bytes, ("aer1-id-v1\0" + purpose + "\0").getBytes(UTF_8), units.array());
  }

  /** Returns the pseudonym under which receipts know a caller or an approver of this name. */
  public String callerId(String name) {
    return "hmac-sha256:" + HexFormat.of().formatHex(pseudonym("caller", name));
  }

  /**
   * Returns the text of a {@code .secret} file. Whoever reads it can test guesses at withheld
   * values.
   */
  public String toSecretHex() {
    return HexFormat.of().formatHex(bytes) + "\n";
  }

  @Override
  public String toString() {
    return "IssuerSecret";
  }
}
