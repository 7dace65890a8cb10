package dev.aer1.journal.ledger.write;

import dev.aer1.journal.chain.WriterTrust;
import dev.aer1.model.FormatException;
import dev.aer1.model.Members;
import dev.aer1.model.Provenance;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.IssuerSecret;
import dev.aer1.verify.Signer;
import dev.aer1.verify.SigningKey;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.line.Payloads;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.Frontier;
import java.io.IOException;
import java.time.Clock;
import java.util.HexFormat;

/** Whose ledger it is, and what that issuer signs and authenticates with. */
public record LedgerIssuer(
    String name, Signer signer, IssuerSecret secret, WriterTrust trust, Clock clock) {
  /** The count of hex digits that stand for a hash where it only has to tell things apart. */
  static final int SHORT = 16;

  /** Returns what stands for this issuer in the names of its logs. */
  String key() {
    return pseudonym("ledger", name).substring(0, SHORT);
  }

  /** Returns what stands for a job's id in the index. */
  String keyOf(String jobId) {
    return idOf(jobId).substring(0, SHORT);
  }

  /** Returns what stands for a job's id in the entry that retires it. */
  String idOf(String jobId) {
    return pseudonym("job", jobId);
  }

  String pseudonym(String purpose, String text) {
    return HexFormat.of().formatHex(secret.pseudonym(purpose, text));
  }

  /** Tells whether this issuer wrote a job's line 1. Without its payload, the badge must do. */
  boolean opened(Receipt first) {
    JsonObject payload = Payloads.read(first).orElse(null);
    return payload == null
        ? first.provenance().equals(Provenance.executedBy(name))
        : name.equals(payload.object(Members.ISSUER_CLAIMS).string(Members.ISSUER).orElse(""));
  }

  /** Tells whether it wrote a job's line 1, with a key that is trusted. */
  boolean signed(Receipt first) {
    return opened(first) && trust.toCheck(first).fault(first).isEmpty();
  }

  boolean trusts(Checkpoint checkpoint) {
    try {
      return checkpoint.signer(trust.known().keysOf(name)).isPresent()
          || checkpoint.signer(trust.latest().keysOf(name)).isPresent();
    } catch (FormatException forged) {
      return false;
    }
  }

  /** A bad signature would stall the ledger, so a signer from outside is not believed. */
  Checkpoint sign(String origin, Frontier tree) throws IOException {
    Checkpoint checkpoint;
    try {
      VerifyingKey key = signer.publicKey();
      checkpoint = Checkpoint.sign(origin, tree, signer);
      if (!key.equals(signer.publicKey())) {
        checkpoint = Checkpoint.sign(origin, tree, signer);
      }
    } catch (Exception | LinkageError e) {
      throw new IOException("the ledger's checkpoint could not be signed: " + e, e);
    }
    if (!(signer instanceof SigningKey) && !trusts(checkpoint)) {
      throw new IOException("the signer gave the ledger's checkpoint a false signature");
    }
    return checkpoint;
  }
}
