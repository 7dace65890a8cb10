package dev.aer1.server.write;

import dev.aer1.journal.Anchoring;
import dev.aer1.journal.Journal;
import dev.aer1.journal.Redaction;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonObject;
import dev.aer1.server.state.StateTable;
import dev.aer1.verify.IssuerSecret;
import dev.aer1.verify.Signer;
import dev.aer1.verify.Trust;
import dev.aer1.verify.read.Disclosure;
import dev.aer1.verify.read.Mark;
import java.io.IOException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The server as the issuer of logged jobs. */
public final class ServerIssuer {
  private final String name;
  private final Signer signer;
  private final IssuerSecret secret;
  private final @Nullable Trust others;
  private final Redaction redaction;

  public ServerIssuer(
      String name,
      Signer signer,
      IssuerSecret secret,
      @Nullable Trust others,
      Redaction redaction) {
    this.name = name;
    this.signer = signer;
    this.secret = secret;
    this.others = others;
    this.redaction = redaction;
    // A revoked key, or a signer that does not work, is better found now than by the first agent.
    journalOn(JournalStore.memory()).build().close();
  }

  /** Returns the keys under which logged jobs verify. */
  public Trust keys() {
    Trust own = Trust.of(signer.publicKey());
    return others == null ? own : own.plus(others);
  }

  public Journal.Builder journalOn(JournalStore area) {
    Journal.Builder journal =
        Journal.builder().store(area).identity(signer, secret).issuer(name).redaction(redaction);
    return others == null ? journal : journal.trust(others);
  }

  Anchoring.Running start(Anchoring anchoring, JournalStore area) {
    return anchoring.start(area, secret, keys(), jobId -> {});
  }

  /** Returns 128 bits that stand for a text and tell nothing of it without the secret. */
  String digest(String purpose, String text) {
    return HexFormat.of().formatHex(secret.pseudonym(purpose, text), 0, 16);
  }

  /** Tells whether a mark of one of the server's receipts commits to this value. */
  boolean isCommittedTo(Receipt receipt, Mark mark, Json value) {
    return mark.commitment().isPresent()
        && !mark.overBytes()
        && Disclosure.of(secret, receipt, mark.pointer()).matches(receipt, value);
  }

  /** A folder that is gone reads as an empty store, so this asks for what every server wrote. */
  public static void requireIntroducedTo(JournalStore store) throws IOException {
    if (settings(store).get("issuer").isEmpty()) {
      throw new IOException("the store has lost the server's state");
    }
  }

  private static StateTable settings(JournalStore store) {
    return new StateTable(store, "settings");
  }

  /**
   * Idempotency keys are stored as pseudonyms, so servers with two secrets would log retries twice.
   */
  public void introduceTo(JournalStore store, boolean replaceSecret) throws IOException {
    JsonObject mine = JsonObject.builder().put("secret_check", digest("server", "")).build();
    if (!settings(store)
        .update("issuer", known -> replaceSecret ? mine : known.orElse(mine))
        .equals(mine)) {
      throw new IllegalStateException(
          "this store is served with another secret, and its servers must share one: copy the first"
              + " server's .secret file beside this key, or if it is lost, use --replace-secret");
    }
  }
}
