package dev.aer1.springai.boot;

import static dev.aer1.springai.boot.SettingException.applying;

import dev.aer1.verify.Identity;
import dev.aer1.verify.IssuerSecret;
import dev.aer1.verify.Signer;
import dev.aer1.verify.SigningKey;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The signer and the issuer's secret, from beans or properties. No message quotes either. */
record ConfiguredKey(Signer signer, IssuerSecret secret) {
  private static final String ADVICE =
      "Set aer1.key to a file made by 'aer1 keygen NAME' or to that file's text, or add aer1.create-key=true to have the file made.";

  /** Finds a key in hex or base64 where a path is due. */
  private static final Pattern ENCODED = Pattern.compile("[\\w+/=\\\\\\s-]{40,}");

  /** Takes the application's beans, each of which stands in for a property. */
  static ConfiguredKey of(
      Aer1Properties properties, @Nullable Signer signerBean, @Nullable IssuerSecret secretBean) {
    String key = Objects.toString(properties.key(), "");
    IssuerSecret secret = secretBean == null ? secretOf(properties) : secretBean;
    if (signerBean != null && secret != null) {
      return new ConfiguredKey(signerBean, secret);
    } else if (signerBean == null && key.isBlank()) {
      throw new SettingException("No key is named to sign receipts with.", ADVICE);
    } else if (key.isBlank() || isPem(key)) {
      if (secret == null) {
        throw new SettingException(
            "The key is not a file, so the issuer's secret does not lie beside it.",
            "Set aer1.secret to the 64 hex digits of NAME.secret. For a new issuer, make them with 'openssl rand -hex 32'.");
      }
      return new ConfiguredKey(applying("aer1.key", () -> SigningKey.ofPem(key)), secret);
    }
    Path file = fileOf(properties, key);
    if (secret != null && Files.exists(file)) {
      return new ConfiguredKey(applying("aer1.key", () -> SigningKey.read(file)), secret);
    }
    Identity identity =
        applying(
            "aer1.key",
            () -> properties.createKey() ? Identity.readOrCreate(file) : Identity.read(file));
    return new ConfiguredKey(
        signerBean == null ? identity.key() : signerBean,
        secret == null ? identity.secret() : secret);
  }

  static boolean isPem(String key) {
    return key.contains("-----") || key.contains("PRIVATE KEY");
  }

  private static @Nullable IssuerSecret secretOf(Aer1Properties properties) {
    String secret = properties.secret();
    return secret == null ? null : applying("aer1.secret", () -> IssuerSecret.ofHex(secret));
  }

  /**
   * A key made unasked, in a container say, would vanish with it and leave receipts no one can
   * check.
   */
  private static Path fileOf(Aer1Properties properties, String key) {
    boolean isPath = !ENCODED.matcher(key).matches() || (key.startsWith("/") && !key.endsWith("="));
    if (!isPath && !new File(key).exists()) {
      throw new SettingException("aer1.key is neither a file nor the text of a PEM key.", ADVICE);
    }
    Path file = absolute(key);
    String dir = properties.dir();
    if (dir != null && !dir.isBlank() && file.startsWith(absolute(dir))) {
      throw new SettingException(
          "aer1.key lies in aer1.dir, and would be handed out with the receipts.",
          "Keep the key in another folder.");
    }
    if (!properties.createKey() && !Files.exists(file)) {
      String name = ENCODED.matcher(key).matches() ? "a file" : file.toString();
      throw new SettingException("aer1.key names " + name + ", which does not exist.", ADVICE);
    }
    return file;
  }

  private static Path absolute(String path) {
    return Path.of(path).toAbsolutePath().normalize();
  }
}
