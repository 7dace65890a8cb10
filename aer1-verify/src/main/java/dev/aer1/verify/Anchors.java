package dev.aer1.verify;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonStream;
import dev.aer1.model.Anchor;
import dev.aer1.model.FormatException;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.anchor.TimestampToken;
import dev.aer1.verify.check.Code;
import dev.aer1.verify.io.Utf8Input;
import dev.aer1.verify.keyfile.KeyFiles;
import java.io.ByteArrayInputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Reads and writes anchor files, and reads the certificates of timestamp authorities.
 *
 * <p>An anchor fixes each line's payload, id, badge and tool name. A line's time and tool version
 * are fixed through its payload, so in a copy that withholds payloads they rest on the signature
 * alone. Deleting a job's file leaves its anchors, and another job under that id fails against
 * them. The Nostr anchor inside a hosted receipt or a handover bundle is reported like any other,
 * but never fails its receipt.
 */
public final class Anchors {
  /** The DER of id-ct-TSTInfo, which every token holds. */
  private static final String TST_INFO =
      new String(HexFormat.of().parseHex("060b2a864886f70d0109100104"), ISO_8859_1);

  private Anchors() {}

  /**
   * Reads an anchor file.
   *
   * @throws FormatException if it holds no anchor, or something else
   */
  public static List<Anchor> read(Path file) throws IOException {
    Code.ANCHOR.require(!Files.isDirectory(file), file + " is a folder, not an anchor file");
    try (InputStream in = Files.newInputStream(file)) {
      List<Anchor> anchors = read(in);
      Code.EMPTY.require(!anchors.isEmpty(), "there is no anchor in it");
      return anchors;
    } catch (FormatException e) {
      throw new FormatException(e.rule(), file + " is not an anchor file: " + e.getMessage());
    }
  }

  /**
   * Reads anchors to the end of a stream, and leaves it open. Of the lines for one Nostr event, the
   * last counts.
   *
   * @throws FormatException if it holds something else
   */
  public static List<Anchor> read(InputStream in) throws IOException {
    try {
      return read(JsonStream.of(new Utf8Input(in)));
    } catch (CharConversionException e) {
      throw new FormatException("unicode", String.valueOf(e.getMessage()));
    }
  }

  private static List<Anchor> read(JsonStream stream) throws IOException {
    Map<Anchor, Anchor> latest = new LinkedHashMap<>();
    for (Json value = stream.next(); value != null; value = stream.next()) {
      try {
        Anchor anchor = Anchor.of(value instanceof JsonObject line ? line : JsonObject.EMPTY);
        latest.put(withoutAnswers(anchor), anchor);
      } catch (FormatException e) {
        throw new FormatException(e.rule(), "line " + stream.line() + ": " + e.getMessage());
      }
    }
    return List.copyOf(latest.values());
  }

  /** Returns an anchor's line, with its line feed. */
  public static byte[] line(Anchor anchor) {
    return (JsonForm.RFC_8785.text(anchor.toJson()) + "\n").getBytes(UTF_8);
  }

  /**
   * Reads a token as other programs save it, for {@link Verifier#withTimestamps}: an authority's
   * response ({@code .tsr}) or the token alone, in DER. It needs bcpkix.
   *
   * @return nothing if the file is not in DER, as an anchor file is not
   * @throws FormatException if it is in DER, and holds no token for a SHA-256 digest
   */
  public static Optional<Anchor.Timestamp> readTimestamp(Path file) throws IOException {
    if (!isDer(file)) {
      return Optional.empty();
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] token = TimestampToken.unwrap(in.readNBytes(TimestampToken.MAX_BYTES + 1));
      TimestampToken.of(token).digest();
      return Optional.of(new Anchor.Timestamp("", Base64.getEncoder().encodeToString(token)));
    } catch (FormatException e) {
      throw new FormatException(e.rule(), file + " is not a usable timestamp: " + e.getMessage());
    }
  }

  /**
   * Reads certificates in PEM, DER or binary PKCS#7, for {@link Verifier#withAuthorities}.
   *
   * @throws FormatException if the file holds none, or something else
   */
  public static List<X509Certificate> readCertificates(Path file) throws IOException {
    List<X509Certificate> certificates = new ArrayList<>();
    try {
      CertificateFactory factory = CertificateFactory.getInstance("X.509");
      for (byte[] der : certificateBlocks(file)) {
        factory
            .generateCertificates(new ByteArrayInputStream(der))
            .forEach(certificate -> certificates.add((X509Certificate) certificate));
      }
    } catch (CertificateException e) {
      throw KeyFiles.fault(file.toString(), "holds a damaged certificate, or something else");
    }
    if (certificates.isEmpty()) {
      throw KeyFiles.fault(file.toString(), "holds no certificate");
    }
    return certificates;
  }

  private static List<byte[]> certificateBlocks(Path file) throws IOException {
    if (!isDer(file)) {
      return KeyFiles.blocks(file.toString(), KeyFiles.text(file), "CERTIFICATE");
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] der = in.readNBytes(KeyFiles.MAX_BYTES);
      // A token is PKCS#7 too, and to trust the certificates in it would let it vouch for itself.
      if (new String(der, ISO_8859_1).contains(TST_INFO)) {
        throw KeyFiles.fault(file.toString(), "is a timestamp, not its authority's certificate");
      }
      return List.of(der);
    }
  }

  /**
   * Looks for the tag and the length of a sequence. A pipe cannot be read twice, so it counts as
   * text.
   */
  private static boolean isDer(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      boolean sequence = in.read() == 0x30;
      int length = in.read();
      return sequence && (length >= 0x80 || length + 2L == Files.size(file));
    }
  }

  private static Anchor withoutAnswers(Anchor anchor) {
    return anchor.proof() instanceof Anchor.Nostr nostr
        ? new Anchor(anchor.subject(), new Anchor.Nostr(nostr.event(), List.of()))
        : anchor;
  }
}
