package dev.aer1.verify;

import static java.util.Objects.requireNonNull;

import dev.aer1.model.FormatException;
import dev.aer1.model.Provenance;
import dev.aer1.model.Receipt;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The keys that a verifier's caller accepts, each perhaps tied to an issuer's name or revoked. No
 * record carries a key, so this is the only source of trust. Immutable, and never empty.
 */
public final class Trust {
  /** What is known of one key. With no issuers, it may sign under any name. */
  private record Grant(VerifyingKey key, Set<String> issuers, boolean revoked) {
    Grant and(Grant other) {
      Set<String> both = new HashSet<>(issuers);
      both.addAll(other.issuers);
      return new Grant(key, Set.copyOf(both), revoked || other.revoked);
    }
  }

  private final Map<String, Grant> grants = new LinkedHashMap<>();

  private Trust(List<Grant> all) {
    if (all.isEmpty()) {
      throw new IllegalArgumentException("trust needs at least one key");
    }
    for (Grant grant : all) {
      Grant earlier = grants.get(grant.key.id());
      grants.put(grant.key.id(), earlier == null ? grant : earlier.and(grant));
    }
  }

  /** Trusts these keys, under whatever issuer's name they sign. */
  public static Trust of(VerifyingKey... keys) {
    List<Grant> all = new ArrayList<>();
    for (VerifyingKey key : keys) {
      all.add(new Grant(key, Set.of(), false));
    }
    return new Trust(all);
  }

  /** Trusts a key only under one issuer's name. */
  public static Trust issuer(String issuer, VerifyingKey key) {
    return new Trust(List.of(new Grant(key, Set.of(Syntax.requireIssuer(issuer)), false)));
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
    List<Grant> all = new ArrayList<>();
    String clean = KeyFiles.clean(text);
    if (clean.startsWith("{") || (clean.contains("\"kty\"") && !clean.contains("-----BEGIN "))) {
      for (Jwk jwk : Jwk.readSet(source, clean)) {
        all.add(new Grant(jwk.key(), jwk.issuers(), jwk.revoked()));
      }
    } else {
      for (byte[] der : KeyFiles.blocks(source, clean, VerifyingKey.LABEL)) {
        all.add(new Grant(VerifyingKey.ofSpki(source, der), Set.of(), false));
      }
    }
    return new Trust(all);
  }

  /**
   * Joins two sets. A key that either revokes is revoked, and a key that either ties to names may
   * sign under those alone.
   */
  public Trust plus(Trust other) {
    List<Grant> all = new ArrayList<>(grants.values());
    all.addAll(other.grants.values());
    return new Trust(all);
  }

  /** Returns a JWK Set that {@link #parse} reads back, with the issuers and the revocations. */
  public JsonObject toJwkSet() {
    List<Json> keys = new ArrayList<>();
    for (Grant grant : grants.values()) {
      JsonObject plain = grant.key.toJwk();
      JsonObject jwk = grant.revoked ? plain.with("revoked", JsonLiteral.TRUE) : plain;
      if (grant.issuers.isEmpty()) {
        keys.add(jwk);
      }
      for (String issuer : new TreeSet<>(grant.issuers)) {
        keys.add(jwk.with("issuer", new JsonString(issuer)));
      }
    }
    return JsonObject.builder().put("keys", new JsonArray(keys)).build();
  }

  /** Returns a copy in which all that a key ever signed fails. */
  public Trust revoking(VerifyingKey key) {
    return plus(new Trust(List.of(new Grant(key, Set.of(), true))));
  }

  /**
   * Says why one line's signature, key, issuer or payload hash is not acceptable, or nothing if
   * they are. It does not look at the line's place in its job.
   */
  public Optional<String> fault(Receipt receipt) {
    Settings settings = new Settings();
    settings.trust = this;
    Examined examined = new ReceiptCheck(settings).examine(receipt.toJson(), 0);
    if (examined.fault != null) {
      return Optional.of(Findings.reason(examined.fault));
    }
    Signed signed = requireNonNull(examined.signed);
    return signed.isBy(require(signed.keyId()))
        ? Optional.empty()
        : Optional.of(Findings.reason(signed.mismatch()));
  }

  /** Returns the keys that are not revoked. */
  public List<VerifyingKey> keys() {
    return grants.values().stream().filter(grant -> !grant.revoked).map(Grant::key).toList();
  }

  boolean accepts(String keyId) {
    Grant grant = grants.get(keyId);
    return grant != null && !grant.revoked;
  }

  /** Returns the key with this id, which must be known and not revoked. */
  VerifyingKey require(String keyId) {
    Grant grant = grants.get(keyId);
    if (grant == null) {
      throw new FormatException(
          "unknown_key", "signed by key " + keyId + ", which is not among the trusted keys");
    }
    if (grant.revoked) {
      throw new FormatException("revoked_key", "signed by key " + keyId + ", which is revoked");
    }
    return grant.key;
  }

  /** Returns the names that a key is tied to. */
  Set<String> issuersOf(String keyId) {
    Grant grant = grants.get(keyId);
    return grant == null ? Set.of() : grant.issuers;
  }

  /** Requires that a key may use a name: the payload's, or if that is withheld, the badge's. */
  void requireIssuer(String keyId, @Nullable String issuer, Provenance badge) {
    Set<String> allowed = issuersOf(keyId);
    boolean fits = allowed.isEmpty() || (issuer == null && !(badge instanceof Provenance.Executed));
    for (String name : allowed) {
      fits |= issuer == null ? Provenance.executedBy(name).equals(badge) : name.equals(issuer);
    }
    if (!fits) {
      throw new FormatException(
          "issuer",
          "key "
              + keyId
              + " is trusted only for "
              + String.join(" and ", new TreeSet<>(allowed))
              + ", and this receipt names another issuer");
    }
  }

  @Override
  public String toString() {
    return "Trust " + grants.keySet();
  }
}
