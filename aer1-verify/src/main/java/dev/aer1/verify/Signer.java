package dev.aer1.verify;

import java.security.PrivateKey;
import java.security.Provider;
import java.util.List;

/**
 * Signs with one Ed25519 key, wherever that key is kept. Implement it to sign in a KMS.
 * Implementations are thread-safe.
 *
 * <p>A journal verifies each signature before it stores the line, unless the signer is a JCA key
 * whose bytes are in this process. Signatures are always verified with Bouncy Castle, so no verdict
 * depends on the installed providers. A signer may be asked more than once for one receipt. The
 * journal puts no time limit on it, so give it a time-out of its own.
 */
public interface Signer {
  /**
   * Returns the key that checks this signer's signatures. If that changes during {@link #sign}, as
   * when a KMS has rotated it, a journal signs again under the new key.
   */
  VerifyingKey publicKey();

  /** Returns each version of the key that there is now. A journal extends what any has signed. */
  default List<VerifyingKey> versions() {
    return List.of(publicKey());
  }

  /** Returns the 64-byte RFC 8032 signature of a message: plain Ed25519, with no pre-hash. */
  byte[] sign(byte[] message);

  /**
   * Returns a signer on a JCA provider, such as a native one or a hardware token. It signs once, to
   * learn that the two keys are a pair.
   *
   * @throws IllegalArgumentException if the provider cannot use the key, or the keys are no pair
   */
  static Signer jca(PrivateKey key, VerifyingKey publicKey, Provider provider) {
    return JcaSigner.of(key, publicKey, provider);
  }
}
