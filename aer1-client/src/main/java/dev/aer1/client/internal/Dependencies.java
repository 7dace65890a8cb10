package dev.aer1.client.internal;

import dev.aer1.canonical.internal.Library;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import okhttp3.OkHttpClient;

/** Checks at set-up that the application's libraries can do what would otherwise fail later. */
public final class Dependencies {
  private Dependencies() {}

  /** Checks what every request needs. */
  @SuppressWarnings("ReturnValueIgnored") // The calls are made only to see that they link.
  public static void requireHttp() {
    Library.requireCore();
    Library.OKHTTP.require();
    try {
      // This links the types of Okio that a connection uses, which are else first met in a call.
      Class.forName(
              "okhttp3.internal.connection.RealConnection",
              false,
              OkHttpClient.class.getClassLoader())
          .getDeclaredFields();
      Http.client(Duration.ofSeconds(1));
    } catch (ClassNotFoundException movedInALaterVersion) {
      return;
    } catch (LinkageError e) {
      throw new IllegalStateException(
          "AER-1 needs okio and kotlin-stdlib in the versions that the application's okhttp asks for. Raise them in your build.",
          e);
    }
  }

  /** Checks what an RFC 3161 timestamp needs: bcpkix uses all that its own bcprov has. */
  public static void requireTimestamps() {
    Optional<String> provider = version("org/bouncycastle/asn1/ASN1Object.class");
    Optional<String> pkix = version("org/bouncycastle/tsp/TSPException.class");
    if (provider.isPresent() && pkix.isPresent() && isOlder(provider.get(), pkix.get())) {
      throw new IllegalStateException(
          "AER-1 needs Bouncy Castle in one version, and the application has bcprov %s with bcpkix %s. Set both in your build."
              .formatted(provider.get(), pkix.get()));
    }
  }

  private static boolean isOlder(String version, String other) {
    return Arrays.compare(majorAndMinor(version), majorAndMinor(other)) < 0;
  }

  private static int[] majorAndMinor(String version) {
    return Stream.of(version.split("\\D+")).limit(2).mapToInt(Integer::parseInt).toArray();
  }

  /** Returns the version of the jar that holds a class, if that tells. */
  private static Optional<String> version(String classFile) {
    URL file = Dependencies.class.getClassLoader().getResource(classFile);
    try {
      Manifest manifest =
          file != null && file.openConnection() instanceof JarURLConnection jar
              ? jar.getManifest()
              : null;
      return Optional.ofNullable(manifest)
          .map(found -> found.getMainAttributes().getValue("Bundle-Version"));
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }
}
