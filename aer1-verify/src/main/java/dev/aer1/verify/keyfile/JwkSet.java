package dev.aer1.verify.keyfile;

import dev.aer1.canonical.JsonReader;
import dev.aer1.model.FormatException;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.check.TrustedKey;
import dev.aer1.verify.io.Base64Url;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads the Ed25519 keys of a JWK Set, with the two members that a trust file may add. */
public final class JwkSet {
  private static final Set<String> MEMBERS =
      Set.of(
          "kty",
          "crv",
          "x",
          "issuer",
          "revoked",
          "kid",
          "alg",
          "use",
          "key_ops",
          "ext",
          "x5c",
          "x5t",
          "x5t#S256",
          "x5u");

  private JwkSet() {}

  /**
   * Reads a set, its array of keys, or a key that stands alone. Keys of other kinds are passed
   * over, as RFC 7517 asks.
   */
  public static List<TrustedKey> read(String source, String text) {
    List<TrustedKey> keys = new ArrayList<>();
    try {
      for (Json item : itemsOf(JsonReader.read(text))) {
        JsonObject jwk = Syntax.object("keys", item);
        if (jwk.requiredText("kty").equals("OKP") && jwk.requiredText("crv").equals("Ed25519")) {
          keys.add(of(jwk));
        } else if (IntStream.range(0, jwk.size())
            .mapToObj(jwk::name)
            .anyMatch(Restrictions::areIn)) {
          // A slip in kty or crv must not undo a revocation.
          throw KeyFiles.fault("a key", "with a restriction is not OKP Ed25519");
        }
      }
    } catch (FormatException e) {
      throw KeyFiles.fault(source, "is not a usable JWK Set: " + e.getMessage());
    }
    if (keys.isEmpty()) {
      throw KeyFiles.fault(source, "holds no Ed25519 key");
    }
    return keys;
  }

  private static List<Json> itemsOf(Json json) {
    if (json instanceof JsonArray array) {
      return array.items();
    }
    JsonObject set = Syntax.object("keys", json);
    if (set.has("kty")) {
      return List.of(set);
    }
    Restrictions.refuseIn("the set", set, Set.of("keys"));
    return set.array("keys");
  }

  private static boolean isForVerifying(JsonObject jwk) {
    return (!jwk.has("use") || jwk.requiredText("use").equals("sig"))
        && (!jwk.has("alg") || Set.of("EdDSA", "Ed25519").contains(jwk.requiredText("alg")))
        && (!jwk.has("key_ops") || jwk.array("key_ops").contains(new JsonString("verify")));
  }

  private static TrustedKey of(JsonObject jwk) {
    if (jwk.has("d")) {
      throw KeyFiles.fault("a key", "is private; remove its member d");
    }
    Restrictions.refuseIn("a key", jwk, MEMBERS);
    if (!isForVerifying(jwk)) {
      throw KeyFiles.fault("a key", "has a use, key_ops or alg that forbids checking signatures");
    }
    byte[] bytes = Base64Url.decode(jwk.requiredText("x"), 32);
    if (bytes == null) {
      throw KeyFiles.fault("x", "is not 32 bytes in unpadded base64url");
    }
    VerifyingKey key;
    try {
      key = VerifyingKey.ofBytes(bytes);
    } catch (FormatException e) {
      throw KeyFiles.fault("x", "holds a damaged or weak Ed25519 public key");
    }
    return new TrustedKey(
        key,
        jwk.has("issuer") ? Set.of(Syntax.requireIssuer(jwk.requiredText("issuer"))) : Set.of(),
        jwk.has("revoked") && jwk.requiredBoolean("revoked"));
  }
}
