package dev.aer1.verify;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.aer1.canonical.Sha256;
import dev.aer1.canonical.internal.Library;
import dev.aer1.model.FormatException;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.io.Base64Url;
import dev.aer1.verify.keyfile.KeyFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.security.PublicKey;
import java.util.Arrays;
import java.util.HexFormat;
import org.bouncycastle.math.ec.rfc8032.Ed25519;
import org.jspecify.annotations.Nullable;

/**
 * An Ed25519 public key. It is always a point of prime order, so never one of the weak keys for
 * which anyone can sign. Immutable.
 */
public final class VerifyingKey {
  // RFC 8410 leaves an Ed25519 key's SPKI no freedom, so reading one needs no ASN.1 parser.
  private static final byte[] SPKI_PREFIX = HexFormat.of().parseHex("302a300506032b6570032100");

  private final Ed25519.PublicPoint point;
  private final byte[] bytes = new byte[Ed25519.PUBLIC_KEY_SIZE];
  private final String id;

  VerifyingKey(Ed25519.PublicPoint point) {
    this.point = point;
    Ed25519.encodePublicPoint(point, bytes, 0);
    String jwk = "{\"crv\":\"Ed25519\",\"kty\":\"OKP\",\"x\":\"" + Base64Url.encode(bytes) + "\"}";
    id = Base64Url.encode(Sha256.of(jwk.getBytes(US_ASCII)));
  }

  /**
   * Reads an SPKI PEM file, as {@code openssl pkey -pubout} writes it.
   *
   * @throws FormatException if it does not hold exactly one sound Ed25519 public key
   */
  public static VerifyingKey read(Path file) throws IOException {
    return ofSpki(
        file.toString(), KeyFiles.block(file.toString(), KeyFiles.text(file), KeyFiles.PUBLIC_KEY));
  }

  /** Reads the text of an SPKI PEM file. */
  public static VerifyingKey ofPem(String pem) {
    return ofSpki("the text", KeyFiles.block("the text", pem, KeyFiles.PUBLIC_KEY));
  }

  /** Converts a JCA key. */
  public static VerifyingKey of(PublicKey key) {
    return ofSpki("the JCA key", key.getEncoded());
  }

  /** Reads the 32 bytes of RFC 8032. */
  public static VerifyingKey ofBytes(byte[] bytes) {
    return ofBytes("the array", bytes);
  }

  static VerifyingKey ofSpki(String source, byte[] der) {
    int start = SPKI_PREFIX.length;
    if (der.length < start || !Arrays.equals(der, 0, start, SPKI_PREFIX, 0, start)) {
      throw KeyFiles.fault(source, "holds a key that is not Ed25519");
    }
    return ofBytes(source, Arrays.copyOfRange(der, start, der.length));
  }

  private static VerifyingKey ofBytes(String source, byte[] bytes) {
    Library.requireCore();
    Ed25519.PublicPoint point =
        bytes.length == Ed25519.PUBLIC_KEY_SIZE
            ? Ed25519.validatePublicKeyFullExport(bytes, 0)
            : null;
    if (point == null) {
      throw KeyFiles.fault(source, "holds a damaged or weak Ed25519 public key");
    }
    return new VerifyingKey(point);
  }

  /** Returns the RFC 7638 thumbprint, which records give as {@code key_id}. */
  public String id() {
    return id;
  }

  /** Tells whether this key signed a message. A signature in any but its one encoding fails. */
  public boolean verify(byte[] message, byte[] signature) {
    return signature.length == Ed25519.SIGNATURE_SIZE
        && Ed25519.verify(signature, 0, point, message, 0, message.length);
  }

  /** Returns a copy of the 32 bytes of RFC 8032. */
  public byte[] toBytes() {
    return bytes.clone();
  }

  /** Returns the text of an SPKI PEM file. */
  public String toPem() {
    return KeyFiles.pem(KeyFiles.PUBLIC_KEY, SPKI_PREFIX, bytes);
  }

  /** Returns the key as a member of a JWK Set. */
  public JsonObject toJwk() {
    return JsonObject.builder()
        .put("crv", "Ed25519")
        .put("kid", id)
        .put("kty", "OKP")
        .put("x", Base64Url.encode(bytes))
        .build();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof VerifyingKey that && id.equals(that.id);
  }

  @Override
  public int hashCode() {
    return id.hashCode();
  }

  @Override
  public String toString() {
    return "VerifyingKey " + id;
  }
}
