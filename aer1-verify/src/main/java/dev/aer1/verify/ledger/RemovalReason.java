package dev.aer1.verify.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.Sha256;
import dev.aer1.model.internal.Syntax;
import java.security.SecureRandom;
import java.util.HexFormat;

/**
 * Why something was erased or retired. It lies beside the ledger, whose entry commits to it.
 *
 * @param text the reason
 * @param salt 32 random bytes in hex
 */
public record RemovalReason(String text, String salt) {
  /** Checks the syntax. */
  public RemovalReason {
    Syntax.requireText("reason", text);
    Syntax.requireDigest("salt", salt);
  }

  /** Gives a reason a new salt. */
  public static RemovalReason of(String text) {
    byte[] salt = new byte[32];
    new SecureRandom().nextBytes(salt);
    return new RemovalReason(text, HexFormat.of().formatHex(salt));
  }

  /** Returns what an entry holds as its {@code reason}: 64 hex digits. */
  public String commitment() {
    HexFormat hex = HexFormat.of();
    return hex.formatHex(Sha256.hmac(hex.parseHex(salt), text.getBytes(UTF_8)));
  }
}
