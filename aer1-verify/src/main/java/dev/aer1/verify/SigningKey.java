package dev.aer1.verify;

import dev.aer1.canonical.internal.Library;
import dev.aer1.model.FormatException;
import dev.aer1.verify.keyfile.KeyFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/** An Ed25519 private key in memory. Immutable; {@link #toString} shows only its id. */
public final class SigningKey implements Signer {
  private static final String LABEL = "PRIVATE KEY";

  // RFC 8410 fixes all that precedes the seed, but for the length and the version. Those differ
  // when the public key or attributes follow, which we have no need of.
  private static final byte[] PKCS8_PREFIX =
      HexFormat.of().parseHex("302e020100300506032b657004220420");
  private static final int ALGORITHM_AT = 5;

  private final byte[] seed;
  private final VerifyingKey publicKey;
  private final byte[] publicBytes;

  SigningKey(byte[] seed) {
    Library.requireCore();
    this.seed = seed;
    publicKey = new VerifyingKey(Ed25519.generatePublicKey(seed, 0));
    publicBytes = publicKey.toBytes();
  }

  /** Returns a new random key. {@link Identity#create} makes one and saves it. */
  public static SigningKey generate() {
    byte[] seed = new byte[Ed25519.SECRET_KEY_SIZE];
    new SecureRandom().nextBytes(seed);
    return new SigningKey(seed);
  }

  /**
   * Reads an unencrypted PKCS#8 PEM file, as {@code openssl genpkey -algorithm ed25519} writes it.
   *
   * @throws FormatException if it does not hold exactly one such key
   */
  public static SigningKey read(Path file) throws IOException {
    return ofPem(file.toString(), KeyFiles.text(file));
  }

  /** Reads the text of a PKCS#8 PEM file. */
  public static SigningKey ofPem(String pem) {
    return ofPem("the text", pem);
  }

  private static SigningKey ofPem(String source, String pem) {
    byte[] der = KeyFiles.block(source, pem, LABEL);
    int start = PKCS8_PREFIX.length;
    int end = start + Ed25519.SECRET_KEY_SIZE;
    if (der.length < end
        || der[1] != der.length - 2
        || !Arrays.equals(der, ALGORITHM_AT, start, PKCS8_PREFIX, ALGORITHM_AT, start)) {
      throw KeyFiles.fault(source, "holds a key that is damaged or not Ed25519");
    }
    return new SigningKey(Arrays.copyOfRange(der, start, end));
  }

  @Override
  public VerifyingKey publicKey() {
    return publicKey;
  }

  @Override
  public byte[] sign(byte[] message) {
    byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
    Ed25519.sign(seed, 0, publicBytes, 0, message, 0, message.length, signature, 0);
    return signature;
  }

  /** Returns the text of a PKCS#8 PEM file. Whoever reads it can sign as this key. */
  public String toSecretPem() {
    return KeyFiles.pem(LABEL, PKCS8_PREFIX, seed);
  }

  @Override
  public String toString() {
    return "SigningKey " + publicKey.id();
  }
}
