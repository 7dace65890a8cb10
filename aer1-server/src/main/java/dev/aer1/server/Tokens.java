package dev.aer1.server;

import dev.aer1.canonical.JsonForm;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.verify.Trust;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The tokens of the servers that share a store. A change holds for every running server from its
 * next request on. Only a hash of each secret is stored. Thread-safe.
 *
 * <p>Each method throws {@link IllegalArgumentException} if no token has the name that it is given.
 */
public final class Tokens {
  private static final String NAME = "[a-z0-9][a-z0-9-]{0,31}";
  private static final Pattern NAMES = Pattern.compile(NAME);
  private static final String MAY_UNPUBLISH = "may_unpublish";
  private static final String PREFIX = "aer1t_";
  private static final Pattern SECRETS = Pattern.compile(PREFIX + "(" + NAME + ")_[0-9a-f]+");

  private final Records records;

  private Tokens(JournalStore store) {
    records = new Records(store, "tokens");
  }

  /** Returns the tokens that a store keeps. */
  public static Tokens in(JournalStore store) {
    return new Tokens(store);
  }

  /**
   * Makes a token that can log, and returns its secret, which cannot be read again.
   *
   * @param name at most 32 lower-case letters, digits and hyphens, and not in use
   */
  public String create(String name) throws IOException {
    if (!NAMES.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "a token's name is at most 32 lower-case letters, digits and hyphens, such as billing-2");
    }
    String secret = newSecret(name);
    records.update(
        name,
        before -> {
          if (before.isPresent()) {
            throw new IllegalArgumentException(
                "the token " + name + " exists; rotate it to get a new secret for its jobs");
          }
          String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
          return withSecret(JsonObject.builder().put("created_at", now).build(), secret);
        });
    return secret;
  }

  /** Makes a token that can also publish what these keys signed. */
  public String create(String name, Trust keys) throws IOException {
    String secret = create(name);
    trust(name, keys);
    return secret;
  }

  /** Adds to a token's keys, as {@link Trust#plus} does: a revoked key stays revoked. */
  public void trust(String name, Trust keys) throws IOException {
    change(name, token -> token.with("keys", keysOf(token).orElse(keys).plus(keys).toJwkSet()));
  }

  /**
   * Gives or takes away the right to delete published jobs. A token lacks it at first, so that an
   * agent cannot destroy the evidence of what it did.
   */
  public void allowUnpublish(String name, boolean allowed) throws IOException {
    change(
        name, token -> token.with(MAY_UNPUBLISH, allowed ? JsonLiteral.TRUE : JsonLiteral.FALSE));
  }

  /**
   * Replaces a token's secret, and returns the new one. The token keeps its jobs, keys and rights,
   * and is no longer revoked or hidden.
   */
  public String rotate(String name) throws IOException {
    String secret = newSecret(name);
    change(name, token -> withSecret(token, secret));
    return secret;
  }

  /** Refuses a token's secret from now on. What it has shared stays readable. */
  public void revoke(String name) throws IOException {
    change(name, token -> token.with("revoked", JsonLiteral.TRUE));
  }

  /** Revokes a token, and takes down its share links and public jobs. Nothing is deleted. */
  public void revokeAndHide(String name) throws IOException {
    change(name, token -> token.with("revoked", JsonLiteral.TRUE).with("hidden", JsonLiteral.TRUE));
  }

  /** Returns the tokens by name, the revoked ones too. */
  public List<Token> list() throws IOException {
    List<Token> tokens = new ArrayList<>();
    for (String name : records.keys()) {
      named(name).ifPresent(tokens::add);
    }
    return tokens;
  }

  Optional<Token> named(String name) throws IOException {
    return stored(name).map(json -> token(name, json));
  }

  Optional<Token> authenticate(String secret) throws IOException {
    Matcher shape = SECRETS.matcher(secret);
    if (!shape.matches()) {
      return Optional.empty();
    }
    String name = shape.group(1);
    return stored(name)
        .filter(json -> Secrets.matches(secret, Syntax.text(json, "sha256")))
        .map(json -> token(name, json))
        .filter(token -> !token.revoked());
  }

  private Optional<JsonObject> stored(String name) throws IOException {
    return NAMES.matcher(name).matches() ? records.latest(name) : Optional.empty();
  }

  private void change(String name, UnaryOperator<JsonObject> change) throws IOException {
    if (stored(name).isEmpty()) {
      // The text may be the secret, given by mistake for the name, so it is not repeated.
      throw new IllegalArgumentException("there is no token of that name");
    }
    records.update(name, before -> change.apply(before.orElseThrow()));
  }

  private static String newSecret(String name) {
    return Secrets.create(PREFIX + name + "_");
  }

  private static JsonObject withSecret(JsonObject token, String secret) {
    return token
        .with("sha256", new JsonString(Secrets.hash(secret)))
        .with("revoked", JsonLiteral.FALSE)
        .with("hidden", JsonLiteral.FALSE);
  }

  private static Token token(String name, JsonObject json) {
    return new Token(
        name,
        Instant.parse(Syntax.text(json, "created_at")),
        Syntax.flag(json, "revoked"),
        Syntax.flag(json, "hidden"),
        keysOf(json),
        json.get(MAY_UNPUBLISH) == JsonLiteral.TRUE);
  }

  private static Optional<Trust> keysOf(JsonObject token) {
    return Optional.ofNullable(token.get("keys")).map(JsonForm.RFC_8785::text).map(Trust::parse);
  }
}
