package dev.aer1.server.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.model.Anchor;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.verify.Report;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.VerifyingKey;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * What a page embeds for its reader to check: a journal's exact bytes, the signers' keys and any
 * anchors.
 */
@SuppressWarnings("ArrayRecordComponent") // It only carries the bytes to the template.
record EmbeddedJournal(byte[] lines, List<VerifyingKey> keys, List<Anchor> anchors) {
  /** A longer journal is compressed, so that its report can be mailed and opens quickly. */
  private static final int MOST_PLAIN_BYTES = 5 << 20;

  /** How base64 begins if it holds gzip. */
  private static final String GZIP = "H4sI";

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

  static Stream<String> linesOf(byte[] journal) {
    return new BufferedReader(new InputStreamReader(new ByteArrayInputStream(journal), UTF_8))
        .lines();
  }

  /** Returns the lines as a page holds them. */
  String encoded() {
    if (lines.length <= MOST_PLAIN_BYTES) {
      return Base64.getEncoder().encodeToString(lines);
    }
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed, 1 << 16)) {
      out.write(lines);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Base64.getEncoder().encodeToString(packed.toByteArray());
  }

  /** Undoes {@link #encoded}. */
  static InputStream decode(String base64) throws IOException {
    InputStream bytes = new ByteArrayInputStream(Syntax.base64("the embedded journal", base64));
    return base64.startsWith(GZIP) ? new GZIPInputStream(bytes, 1 << 16) : bytes;
  }

  JsonArray jwks() {
    return new JsonArray(keys.stream().<Json>map(VerifyingKey::toJwk).toList());
  }
}
