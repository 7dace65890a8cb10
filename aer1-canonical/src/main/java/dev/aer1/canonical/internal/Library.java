package dev.aer1.canonical.internal;

/**
 * The libraries that an application may bring in a version of its own, each with the oldest that
 * works.
 *
 * <p>A version is recognised by a class that came with it. That holds in a shaded jar too, which
 * has no manifests, and loads next to nothing that the work would not load anyway.
 */
@SuppressWarnings("ImmutableEnumChecker") // It remembers only that its check has passed.
public enum Library {
  JACKSON_CORE("jackson-core", "2.15", "com.fasterxml.jackson.core.StreamReadConstraints"),
  JACKSON_DATABIND("jackson-databind", "2.15", "com.fasterxml.jackson.databind.EnumNamingStrategy"),
  ED25519("bcprov-jdk18on", "1.73", "org.bouncycastle.math.ec.rfc8032.Ed25519$PublicPoint"),
  SCHNORR("bcprov-jdk18on", "1.85", "org.bouncycastle.crypto.signers.BIP340Signer"),
  OKHTTP("okhttp", "4.12", "okhttp3.internal.connection.RealCall");

  private final String artifact;
  private final String oldest;
  private final String marker;
  private volatile boolean found;

  Library(String artifact, String oldest, String marker) {
    this.artifact = artifact;
    this.oldest = oldest;
    this.marker = marker;
  }

  /** Checks what every journal and verifier needs. */
  public static void requireCore() {
    JACKSON_CORE.require();
    JACKSON_DATABIND.require();
    ED25519.require();
  }

  /**
   * Checks this library.
   *
   * @throws IllegalStateException if it is missing or too old
   */
  public void require() {
    if (found) {
      return;
    }
    try {
      Class.forName(marker, false, Library.class.getClassLoader());
      found = true;
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(
          "AER-1 needs %s %s or later, and the application has an older version or none. Raise it in your build."
              .formatted(artifact, oldest),
          e);
    }
  }
}
