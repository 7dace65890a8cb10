package dev.aer1.server.pages;

import dev.aer1.model.Anchor;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.verify.Report;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.VerifyingKey;
import java.util.Collection;
import java.util.List;

/**
 * What a page embeds for its reader to check: a journal's exact bytes, the signers' keys and any
 * anchors.
 */
@SuppressWarnings("ArrayRecordComponent") // It only carries the bytes to the template.
record EmbeddedJournal(byte[] lines, List<VerifyingKey> keys, List<Anchor> anchors) {
  EmbeddedJournal(byte[] lines, List<VerifyingKey> keys) {
    this(lines, keys, List.of());
  }

  static EmbeddedJournal of(byte[] lines, Collection<VerifyingKey> atHand, Report report) {
    List<String> signers = report.signers().stream().map(Report.Signatory::keyId).toList();
    return new EmbeddedJournal(lines, select(atHand, signers));
  }

  /** A server's other keys would tell a reader who else uses it. */
  static List<VerifyingKey> select(Collection<VerifyingKey> atHand, List<String> keyIds) {
    return atHand.stream().filter(key -> keyIds.contains(key.id())).distinct().toList();
  }

  static Verifier verifier(Collection<VerifyingKey> keys) {
    return keys.isEmpty()
        ? Verifier.keyless()
        : Verifier.trusting(keys.toArray(VerifyingKey[]::new));
  }

  EmbeddedJournal with(List<Anchor> embedded) {
    return new EmbeddedJournal(lines, keys, embedded);
  }

  JsonArray jwks() {
    return new JsonArray(keys.stream().<Json>map(VerifyingKey::toJwk).toList());
  }
}
