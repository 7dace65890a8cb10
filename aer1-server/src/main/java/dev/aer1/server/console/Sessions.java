package dev.aer1.server.console;

import dev.aer1.server.Token;
import dev.aer1.server.state.Secrets;
import dev.aer1.server.state.TokenTable;
import dev.aer1.verify.IssuerSecret;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Optional;

/**
 * What stands for a token in a browser. It can only read, and ends when the token is revoked or
 * rotated. Nothing is stored, so every server of a store knows every session.
 *
 * <p>A session is a cookie and a random key in the path, and neither works alone. So a view's URL
 * can be passed on, and the cookie, which is tied to that path, is not sent to whatever else
 * listens on the host.
 */
final class Sessions {
  static final Duration LIFETIME = Duration.ofHours(12);

  record Session(String key, String cookie) {}

  private final TokenTable tokens;
  private final IssuerSecret secret;

  Sessions(TokenTable tokens, IssuerSecret secret) {
    this.tokens = tokens;
    this.secret = secret;
  }

  Optional<Session> begin(String tokenSecret, Instant now) throws IOException {
    String key = Secrets.create("");
    long end = now.plus(LIFETIME).getEpochSecond();
    return tokens
        .authenticate(tokenSecret)
        .map(token -> new Session(key, cookie(token.name(), end, key, Secrets.hash(tokenSecret))));
  }

  Optional<Token> token(Session session, Instant now) throws IOException {
    if (!session.cookie.matches("[^.]+\\.[0-9]{1,12}\\.[^.]+")) {
      return Optional.empty();
    }
    String[] parts = session.cookie.split("\\.", -1);
    long end = Long.parseLong(parts[1]);
    String given = Secrets.hash(session.cookie);
    return now.getEpochSecond() >= end
        ? Optional.empty()
        : tokens.authenticate(
            parts[0], hash -> Secrets.matches(cookie(parts[0], end, session.key, hash), given));
  }

  private String cookie(String name, long end, String key, String tokenHash) {
    String claim = name + "." + end + ".";
    byte[] proof = secret.pseudonym("console-session", claim + tokenHash + "." + key);
    return claim + HexFormat.of().formatHex(proof);
  }
}
