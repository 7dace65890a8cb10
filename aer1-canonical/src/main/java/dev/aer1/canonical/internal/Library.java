package dev.aer1.canonical.internal;

import java.lang.reflect.Method;

/**
 * The libraries that an application may bring in a version of its own, each with the oldest that
 * works.
 *
 * <p>A version is recognised by a class or method that came with it. That holds in a shaded jar
 * too, which has no manifests, and loads next to nothing that the work would not load anyway.
 */
@SuppressWarnings("ImmutableEnumChecker") // It remembers only that its check has passed.
public enum Library {
  JACKSON_CORE("jackson-core", "2.15", "com.fasterxml.jackson.core.StreamReadConstraints"),
  JACKSON_DATABIND("jackson-databind", "2.15", "com.fasterxml.jackson.databind.EnumNamingStrategy"),
  ED25519("bcprov-jdk18on", "1.73", "org.bouncycastle.math.ec.rfc8032.Ed25519#encodePublicPoint"),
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
    JacksonModules.requireCompatible();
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
      String[] names = marker.split("#", -1);
      Class<?> type = Class.forName(names[0], false, Library.class.getClassLoader());
      if (names.length > 1) {
        requireMethod(type, names[1]);
      }
      found = true;
    } catch (ReflectiveOperationException | LinkageError | SecurityException e) {
      throw new IllegalStateException(
          "AER-1 needs %s %s or later, and the application has an older version or none. Raise it in your build."
              .formatted(artifact, oldest),
          e);
    }
  }

  /** An old jar of another name, such as bcprov-jdk15on, hides only the classes that it has. */
  private static void requireMethod(Class<?> type, String name) throws NoSuchMethodException {
    for (Method method : type.getDeclaredMethods()) {
      if (method.getName().equals(name)) {
        return;
      }
    }
    throw new NoSuchMethodException(name);
  }
}
