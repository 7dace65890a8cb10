package dev.aer1.verify;

import dev.aer1.model.FormatException;
import dev.aer1.model.Receipt;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.verify.check.Options;
import dev.aer1.verify.check.ReceiptCheck;
import dev.aer1.verify.check.TrustedKey;
import dev.aer1.verify.keyfile.JwkSet;
import dev.aer1.verify.keyfile.KeyFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * The keys that a verifier's caller accepts, each perhaps tied to an issuer's name or revoked. No
 * record carries a key, so this is the only source of trust. Immutable, and never empty.
 *
 * <p>A trust file is refused if it holds a private key, a damaged entry, or a weak key for which
 * anyone could sign. It is also refused if it seems to restrict a key in a way that would be
 * ignored: a JWK member that is neither standard nor a plain remark, a {@code use} other than
 * {@code sig}, PEM and JSON in one file, a key that is commented out, or a comment such as {@code #
 * revoked}. Comments are checked only for common English words. A key's id is its RFC 7638
 * thumbprint; a JWK's {@code kid} is ignored.
 */
public final class Trust {
  private final Map<String, TrustedKey> grants = new LinkedHashMap<>();

  private Trust(List<TrustedKey> all) {
    if (all.isEmpty()) {
      throw new IllegalArgumentException("trust needs at least one key");
    }
    for (TrustedKey grant : all) {
      TrustedKey earlier = grants.get(grant.key().id());
      grants.put(grant.key().id(), earlier == null ? grant : earlier.and(grant));
    }
  }

  /** Trusts these keys, under whatever issuer's name they sign. */
  public static Trust of(VerifyingKey... keys) {
    List<TrustedKey> all = new ArrayList<>();
    for (VerifyingKey key : keys) {
      all.add(new TrustedKey(key, Set.of(), false));
    }
    return new Trust(all);
  }

  /** Trusts a key only under one issuer's name. */
  public static Trust issuer(String issuer, VerifyingKey key) {
    return new Trust(List.of(new TrustedKey(key, Set.of(Syntax.requireIssuer(issuer)), false)));
  }

  /**
   * Reads one or more SPKI PEM keys, or a JWK Set whose keys may add {@code issuer} and {@code
   * revoked: true}.
   *
   * @throws FormatException if the file is damaged, holds no Ed25519 public key, or has anything
   *     else that looks like a restriction
   */
  public static Trust read(Path file) throws IOException {
    return parse(file.toString(), KeyFiles.text(file));
  }

  /** Reads the text of a trust file. */
  public static Trust parse(String text) {
    return parse("the text", text);
  }

  private static Trust parse(String source, String text) {
    List<TrustedKey> all = new ArrayList<>();
    String clean = KeyFiles.clean(text);
    if (clean.startsWith("{") || (clean.contains("\"kty\"") && !clean.contains("-----BEGIN "))) {
      all.addAll(JwkSet.read(source, clean));
    } else {
      for (byte[] der : KeyFiles.blocks(source, clean, KeyFiles.PUBLIC_KEY)) {
        all.add(new TrustedKey(VerifyingKey.ofSpki(source, der), Set.of(), false));
      }
    }
    return new Trust(all);
  }

  /**
   * Joins two sets. A key that either revokes is revoked, and a key that either ties to names may
   * sign under those alone.
   */
  public Trust plus(Trust other) {
    List<TrustedKey> all = new ArrayList<>(grants.values());
    all.addAll(other.grants.values());
    return new Trust(all);
  }

  /** Returns a JWK Set that {@link #parse} reads back, with the issuers and the revocations. */
  public JsonObject toJwkSet() {
    List<Json> keys = new ArrayList<>();
    for (TrustedKey grant : grants.values()) {
      JsonObject plain = grant.key().toJwk();
      JsonObject jwk = grant.revoked() ? plain.with("revoked", JsonLiteral.TRUE) : plain;
      if (grant.issuers().isEmpty()) {
        keys.add(jwk);
      }
      for (String issuer : new TreeSet<>(grant.issuers())) {
        keys.add(jwk.with("issuer", new JsonString(issuer)));
      }
    }
    return JsonObject.builder().put("keys", new JsonArray(keys)).build();
  }

  /** Returns a copy in which all that a key ever signed fails. */
  public Trust revoking(VerifyingKey key) {
    return plus(new Trust(List.of(new TrustedKey(key, Set.of(), true))));
  }

  /**
   * Says why one line's signature, key, issuer or payload hash is not acceptable, or nothing if
   * they are. It does not look at the line's place in its job.
   */
  public Optional<String> fault(Receipt receipt) {
    return Optional.ofNullable(ReceiptCheck.fault(receipt.toJson(), grants)).map(Finding::reason);
  }

  /** Returns the keys that are not revoked. */
  public List<VerifyingKey> keys() {
    return grants.values().stream().filter(grant -> !grant.revoked()).map(TrustedKey::key).toList();
  }

  /** Returns the keys that are not revoked, and may sign under an issuer's name. */
  public List<VerifyingKey> keysOf(String issuer) {
    List<VerifyingKey> keys = new ArrayList<>();
    for (TrustedKey grant : grants.values()) {
      if (!grant.revoked() && (grant.issuers().isEmpty() || grant.issuers().contains(issuer))) {
        keys.add(grant.key());
      }
    }
    return keys;
  }

  Options options() {
    return Options.trusting(Map.copyOf(grants));
  }

  @Override
  public String toString() {
    return "Trust " + grants.keySet();
  }
}
