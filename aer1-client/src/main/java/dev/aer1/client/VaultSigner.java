package dev.aer1.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.aer1.client.internal.Dependencies;
import dev.aer1.client.internal.Http;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.Anchors;
import dev.aer1.verify.Signer;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.io.Utf8Input;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Signs with an Ed25519 key of Vault's transit engine, which this process never holds.
 *
 * <pre>{@code
 * VaultSigner signer = VaultSigner.at("https://vault:8200", "transit/receipts").token(token).connect();
 * Journal journal = Journal.builder().store(store).identity(signer, secret).build();
 * }</pre>
 *
 * <p>It moves to the key's newest version when that is rotated, unless one is pinned. A thread
 * renews its token until it is closed. While Vault is sealed or away, signing fails within the
 * time-out, and works again when Vault does. Thread-safe.
 */
public final class VaultSigner implements Signer, AutoCloseable {
  private static final Pattern SIGNATURE =
      Pattern.compile("vault:v(\\d{1,9}):([A-Za-z0-9+/]{86}==)");
  private static final Pattern KEY =
      Pattern.compile("(?:((?:\\w[\\w.-]*/)*\\w[\\w.-]*)/)?(\\w[\\w.-]*)");
  private static final int NEWEST = 0;

  private final VaultSession vault;
  private final String keyPath;
  private final String signPath;
  private final int pinned;
  private final NavigableMap<Integer, VerifyingKey> versions = new ConcurrentSkipListMap<>();
  private final AtomicInteger inUse = new AtomicInteger();

  private VaultSigner(VaultSession vault, Builder settings) throws IOException {
    this.vault = vault;
    this.keyPath = settings.mount + "/keys/" + settings.name;
    this.signPath = settings.mount + "/sign/" + settings.name;
    this.pinned = settings.version;
    readVersions();
    use(pinned == NEWEST ? versions.lastKey() : pinned);
  }

  /**
   * Begins a signer.
   *
   * @param address Vault's URL, which must be {@code https} unless it is on this machine
   * @param key the engine's mount and the key's name, such as {@code transit/receipts}. A bare name
   *     is under {@code transit}
   */
  public static Builder at(String address, String key) {
    return new Builder(address, key);
  }

  @Override
  public VerifyingKey publicKey() {
    return requireNonNull(versions.get(inUse.get()));
  }

  /**
   * Asks Vault for every version of the key, oldest first. If that fails, it returns what it knew.
   */
  @Override
  public List<VerifyingKey> versions() {
    try {
      readVersions();
    } catch (IOException e) {
      // Signing will fail too, and says why.
    }
    return List.copyOf(versions.values());
  }

  /**
   * {@inheritDoc}
   *
   * @throws UncheckedIOException if Vault refuses, or does not answer in time
   */
  @Override
  public byte[] sign(byte[] message) {
    JsonObject request =
        JsonObject.builder()
            .put("input", Base64.getEncoder().encodeToString(message))
            .put("key_version", pinned)
            .build();
    try {
      JsonObject data = vault.call(signPath, request).object("data");
      Matcher signature = SIGNATURE.matcher(data.string("signature").orElse(""));
      if (!signature.matches()) {
        throw new IOException("the answer for " + signPath + " holds no Ed25519 signature");
      }
      use(Integer.parseInt(signature.group(1)));
      return Base64.getDecoder().decode(signature.group(2));
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  /** Stops renewing the token. Close the journal first. */
  @Override
  public void close() {
    vault.close();
  }

  @Override
  public String toString() {
    return "VaultSigner " + keyPath + " v" + inUse;
  }

  private void use(int version) throws IOException {
    if (!versions.containsKey(version)) {
      readVersions();
    }
    if (!versions.containsKey(version)) {
      throw new IOException(keyPath + " has no version " + version);
    }
    inUse.accumulateAndGet(version, Math::max);
  }

  private void readVersions() throws IOException {
    JsonObject data = vault.call(keyPath, null).object("data");
    JsonObject keys = data.object("keys");
    if (!data.string("type").orElse("").equals("ed25519")
        || data.get("derived") == JsonLiteral.TRUE
        || keys.size() == 0) {
      throw new IOException(keyPath + " is no plain Ed25519 key; create one with type=ed25519");
    }
    try {
      for (int i = 0; i < keys.size(); i++) {
        String encoded = keys.object(keys.name(i)).requiredString("public_key");
        versions.computeIfAbsent(
            Integer.parseInt(keys.name(i)),
            version -> VerifyingKey.ofBytes(Base64.getDecoder().decode(encoded)));
      }
    } catch (IllegalArgumentException e) {
      throw new IOException(keyPath + " has a version that cannot be read", e);
    }
  }

  /** The settings of a signer. Only a token is required. */
  public static final class Builder {
    private final HttpUrl address;
    private final String mount;
    private final String name;
    private VaultSession.@Nullable TokenSource token;
    private @Nullable String namespace;
    private @Nullable Path authorities;
    private Duration timeout = Duration.ofSeconds(3);
    private int version = NEWEST;

    private Builder(String address, String key) {
      Dependencies.requireHttp();
      this.address = Secrets.parse(address);
      new Secrets(List.of("the token")).requireSafeAt(this.address);
      Matcher parts = KEY.matcher(key.strip());
      if (!parts.matches()) {
        throw new IllegalArgumentException("a Vault key is named as MOUNT/NAME, or as NAME");
      }
      this.mount = parts.group(1) == null ? "transit" : parts.group(1);
      this.name = parts.group(2);
    }

    /** Uses this token, and renews it for as long as Vault allows. */
    public Builder token(String value) {
      this.token = () -> value;
      return this;
    }

    /** Uses the token in a file, such as Vault Agent's, which is read again when it is refused. */
    public Builder tokenFile(Path file) {
      this.token =
          () -> {
            try (InputStream in = new Utf8Input(Files.newInputStream(file))) {
              return new String(in.readNBytes(1 << 16), UTF_8);
            }
          };
      return this;
    }

    /** Works within a namespace. */
    public Builder namespace(String path) {
      this.namespace = path;
      return this;
    }

    /** Trusts the certificate authorities in a PEM file, in place of the JVM's. */
    public Builder caCertificates(Path file) {
      this.authorities = file;
      return this;
    }

    /** Limits each request, by default to 3 seconds. */
    public Builder timeout(Duration limit) {
      this.timeout = Http.requirePositive("the timeout", limit);
      return this;
    }

    /** Signs with this version alone, so that a rotation waits until others know the new key. */
    public Builder version(int number) {
      if (number < 1) {
        throw new IllegalArgumentException("a key's versions begin at 1, not " + number);
      }
      this.version = number;
      return this;
    }

    /**
     * Reads the key's public half from Vault, and returns the signer.
     *
     * @throws IOException if Vault refuses or does not answer, or the key is of another kind
     */
    public VaultSigner connect() throws IOException {
      if (token == null) {
        throw new IllegalStateException("a Vault signer needs a token or a token file");
      }
      List<X509Certificate> trusted =
          authorities == null ? List.of() : Anchors.readCertificates(authorities);
      VaultSession session =
          new VaultSession(new VaultApi(address, namespace, trusted, timeout), token);
      try {
        return new VaultSigner(session, this);
      } catch (IOException | RuntimeException e) {
        session.close();
        throw e;
      }
    }
  }
}
