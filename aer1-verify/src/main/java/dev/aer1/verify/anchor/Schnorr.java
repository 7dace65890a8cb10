package dev.aer1.verify.anchor;

import java.math.BigInteger;
import java.security.SecureRandom;
import org.bouncycastle.crypto.params.ECDomainParameters;
import org.bouncycastle.crypto.params.ECPrivateKeyParameters;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.crypto.params.ParametersWithRandom;
import org.bouncycastle.crypto.signers.BIP340Signer;

/** A BIP-340 key. Under a bcprov that lacks the scheme, any use throws a {@link LinkageError}. */
public final class Schnorr {
  private final ECPrivateKeyParameters key;

  /** Takes 32 secret bytes as the scalar, modulo the curve's order. */
  public Schnorr(byte[] secret) {
    ECDomainParameters curve = BIP340Signer.getDomain();
    key = new ECPrivateKeyParameters(new BigInteger(1, secret).mod(curve.getN()), curve);
  }

  /** Returns the 32 bytes of the public key. */
  public byte[] publicKey() {
    return key.getParameters()
        .getG()
        .multiply(key.getD())
        .normalize()
        .getAffineXCoord()
        .getEncoded();
  }

  /** Returns the 64 bytes of a signature. */
  public byte[] sign(byte[] message, SecureRandom auxiliary) {
    BIP340Signer signer = new BIP340Signer();
    signer.init(true, new ParametersWithRandom(key, auxiliary));
    signer.update(message, 0, message.length);
    return signer.generateSignature();
  }

  /** Tells whether a signature holds. A key that is not on the curve signs nothing. */
  public static boolean verify(byte[] publicKey, byte[] message, byte[] signature) {
    ECPublicKeyParameters point = BIP340Signer.decodePublicKey(publicKey);
    if (point == null) {
      return false;
    }
    BIP340Signer signer = new BIP340Signer();
    signer.init(false, point);
    signer.update(message, 0, message.length);
    return signer.verifySignature(signature);
  }
}
