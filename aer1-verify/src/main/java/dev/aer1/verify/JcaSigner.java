package dev.aer1.verify;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Provider;
import java.security.Signature;
import java.security.SignatureException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** See {@link Signer#jca}. */
final class JcaSigner implements Signer {
  private final PrivateKey key;
  private final VerifyingKey publicKey;
  private final Provider provider;

  /** Whether the key lies elsewhere, as in a token, where another may take its place. */
  private final boolean isHandle;

  // An engine serves one thread at a time, and preparing one can cost as much as a signature.
  private final Queue<Signature> idle = new ConcurrentLinkedQueue<>();

  private JcaSigner(PrivateKey key, VerifyingKey publicKey, Provider provider) {
    this.key = requireNonNull(key);
    this.publicKey = requireNonNull(publicKey);
    this.provider = requireNonNull(provider);
    this.isHandle = key.getFormat() == null;
  }

  static Signer of(PrivateKey key, VerifyingKey publicKey, Provider provider) {
    JcaSigner signer = new JcaSigner(key, publicKey, provider);
    byte[] probe = "aer1-key-check".getBytes(US_ASCII);
    try {
      if (!publicKey.verify(probe, signer.signOrThrow(probe))) {
        throw new IllegalArgumentException(
            "the private key does not belong to the public key " + publicKey.id());
      }
    } catch (GeneralSecurityException e) {
      throw new IllegalArgumentException(
          provider.getName() + " cannot make Ed25519 signatures with this key", e);
    }
    return signer;
  }

  @Override
  public VerifyingKey publicKey() {
    return publicKey;
  }

  @Override
  public byte[] sign(byte[] message) {
    try {
      byte[] signature = signOrThrow(message);
      if (isHandle && !publicKey.verify(message, signature)) {
        throw new SignatureException("the signature is not that of key " + publicKey.id());
      }
      return signature;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(provider.getName() + " could not sign", e);
    }
  }

  private byte[] signOrThrow(byte[] message) throws GeneralSecurityException {
    Signature engine = idle.poll();
    if (engine == null) {
      engine = Signature.getInstance("Ed25519", provider);
      engine.initSign(key);
    }
    engine.update(message);
    byte[] signature = engine.sign();
    idle.add(engine);
    return signature;
  }
}
