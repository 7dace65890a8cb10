package dev.aer1.server.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.Sha256;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;

/** Makes tokens and share links. They are too random to guess, so a plain hash hides them. */
public final class Secrets {
  private static final int BYTES = 20;
  private static final SecureRandom RANDOM = new SecureRandom();

  private Secrets() {}

  /** The prefix lets redaction, and any other scanner, recognize the secret. */
  public static String create(String prefix) {
    byte[] bytes = new byte[BYTES];
    RANDOM.nextBytes(bytes);
    return prefix + HexFormat.of().formatHex(bytes);
  }

  public static String hash(String secret) {
    return Sha256.hex(secret.getBytes(UTF_8));
  }

  public static boolean matches(String secret, String hash) {
    return MessageDigest.isEqual(hash(secret).getBytes(UTF_8), hash.getBytes(UTF_8));
  }
}
