package dev.aer1.journal.chain;

import dev.aer1.model.Members;
import dev.aer1.model.Receipt;
import dev.aer1.verify.Signer;
import dev.aer1.verify.Trust;
import dev.aer1.verify.VerifyingKey;
import org.jspecify.annotations.Nullable;

/**
 * The keys whose lines a writer extends: those it was given, and every version of its signer's key,
 * which may gain one while it runs. Thread-safe.
 */
public final class WriterTrust {
  private final Signer signer;
  private volatile Trust known;

  public WriterTrust(Signer signer, @Nullable Trust given) {
    this.signer = signer;
    Trust own = versionsOf(signer);
    this.known = given == null ? own : own.plus(given);
  }

  /** Returns the keys as last seen. */
  public Trust known() {
    return known;
  }

  /** Asks the signer for its versions, and returns the keys with those. */
  public Trust latest() {
    Trust own = versionsOf(signer);
    synchronized (this) {
      known = known.plus(own);
      return known;
    }
  }

  /** Returns the keys to check a line with, and asks the signer only if its key is new. */
  public Trust toCheck(Receipt line) {
    String keyId = line.toJson().object(Members.SIGNATURE).string(Members.KEY_ID).orElse("");
    Trust trust = known;
    for (VerifyingKey key : trust.keys()) {
      if (key.id().equals(keyId)) {
        return trust;
      }
    }
    return latest();
  }

  private static Trust versionsOf(Signer signer) {
    return Trust.of(signer.versions().toArray(new VerifyingKey[0]));
  }
}
