package dev.aer1.server.state;

import dev.aer1.canonical.JsonForm;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.server.Token;
import dev.aer1.verify.Trust;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The stored tokens, by name. Only a hash of each secret is kept. */
public final class TokenTable {
  private static final String NAME = "[a-z0-9][a-z0-9-]{0,31}";
  private static final Pattern NAMES = Pattern.compile(NAME);
  private static final String PREFIX = "aer1t_";
  private static final Pattern SECRETS = Pattern.compile(PREFIX + "(" + NAME + ")_[0-9a-f]+");

  private final StateTable table;

  public TokenTable(JournalStore store) {
    table = new StateTable(store, "tokens");
  }

  /** Returns the new token's secret. */
  public String create(String name) throws IOException {
    if (!NAMES.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "a token's name is at most 32 lower-case letters, digits and hyphens, such as billing-2");
    }
    String secret = newSecret(name);
    table.update(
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

  public String rotate(String name) throws IOException {
    String secret = newSecret(name);
    change(name, token -> withSecret(token, secret));
    return secret;
  }

  public void trust(String name, Trust keys) throws IOException {
    change(name, token -> token.with("keys", keysOf(token).orElse(keys).plus(keys).toJwkSet()));
  }

  public void allowUnpublish(String name, boolean allowed) throws IOException {
    change(
        name, token -> token.with("may_unpublish", allowed ? JsonLiteral.TRUE : JsonLiteral.FALSE));
  }

  public void revoke(String name, boolean hide) throws IOException {
    change(
        name,
        token ->
            (hide ? token.with("hidden", JsonLiteral.TRUE) : token)
                .with("revoked", JsonLiteral.TRUE));
  }

  public List<Token> list() throws IOException {
    List<Token> tokens = new ArrayList<>();
    for (String name : table.keys()) {
      named(name).ifPresent(tokens::add);
    }
    return tokens;
  }

  public Optional<Token> named(String name) throws IOException {
    return stored(name).map(json -> token(name, json));
  }

  public Optional<Token> authenticate(String secret) throws IOException {
    Matcher shape = SECRETS.matcher(secret);
    return shape.matches()
        ? authenticate(shape.group(1), hash -> Secrets.matches(secret, hash))
        : Optional.empty();
  }

  /** Returns a token that is not revoked, if a proof holds for the hash of its present secret. */
  public Optional<Token> authenticate(String name, Predicate<String> proof) throws IOException {
    return stored(name)
        .filter(json -> proof.test(json.requiredText("sha256")))
        .map(json -> token(name, json))
        .filter(token -> !token.revoked());
  }

  private Optional<JsonObject> stored(String name) throws IOException {
    return NAMES.matcher(name).matches() ? table.get(name) : Optional.empty();
  }

  private void change(String name, UnaryOperator<JsonObject> change) throws IOException {
    if (stored(name).isEmpty()) {
      // The text may be the secret, given by mistake for the name, so it is not repeated.
      throw new IllegalArgumentException("there is no token of that name");
    }
    table.update(name, before -> change.apply(before.orElseThrow()));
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
        Instant.parse(json.requiredText("created_at")),
        json.requiredBoolean("revoked"),
        json.requiredBoolean("hidden"),
        keysOf(json),
        json.get("may_unpublish") == JsonLiteral.TRUE);
  }

  private static Optional<Trust> keysOf(JsonObject token) {
    return Optional.ofNullable(token.get("keys")).map(JsonForm.RFC_8785::text).map(Trust::parse);
  }
}
