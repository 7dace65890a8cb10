package dev.aer1.verify.audit.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.Sha256;
import dev.aer1.verify.chain.ChainEnd;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Optional;

/**
 * Shortens hashes to save memory. The key is random and lasts for one audit, so no one can search
 * beforehand for two values with the same fingerprint.
 */
final class Fingerprints {
  private final byte[] key = new byte[16];

  Fingerprints() {
    new SecureRandom().nextBytes(key);
  }

  /** Returns 96 bits for a job's name within an area. */
  int[] ofName(String area, String name) {
    ByteBuffer hash = hash(name + area);
    return new int[] {hash.getInt(), hash.getInt(), hash.getInt()};
  }

  /** Returns 64 bits for a line's seal, and its root hash if it closes the job. */
  long ofLine(String seal, Optional<String> rootHash) {
    return hash(seal + rootHash.orElse("")).getLong();
  }

  long ofLine(ChainEnd end) {
    return ofLine(end.seal(), end.closed() ? Optional.of(end.digest()) : Optional.empty());
  }

  private ByteBuffer hash(String text) {
    return ByteBuffer.wrap(Sha256.of(key, text.getBytes(UTF_8)));
  }
}
