package dev.aer1.verify.keyfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.model.FormatException;
import dev.aer1.verify.io.Bounded;
import dev.aer1.verify.io.Utf8Input;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.bouncycastle.util.encoders.DecoderException;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;

/** The text of key files. No message quotes it, since it may be a secret. */
public final class KeyFiles {
  public static final String PUBLIC_KEY = "PUBLIC KEY";
  public static final int MAX_BYTES = 8 << 20;

  private KeyFiles() {}

  /** Reads a small text file. */
  public static String text(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw fault(file.toString(), "is a folder, not a file");
    }
    byte[] bytes;
    try (InputStream in = new Utf8Input(Files.newInputStream(file))) {
      bytes =
          Bounded.read(
              in,
              MAX_BYTES,
              () -> fault(file.toString(), "is larger than 8 MiB, so it is no key file"));
    } catch (CharConversionException e) {
      throw fault(file.toString(), "begins as UTF-16, but is damaged or cut short");
    }
    String text = new String(bytes, UTF_8);
    if (text.indexOf(0) >= 0) {
      throw fault(
          file.toString(),
          "is binary, or has UTF-16 without a byte-order mark; save it as UTF-8 text");
    }
    return text;
  }

  /** Returns a text without its byte-order marks, of which joined files have several. */
  public static String clean(String text) {
    return text.replace("\uFEFF", "").strip();
  }

  /** Returns the content of every PEM block. There is at least one, and all have this label. */
  public static List<byte[]> blocks(String source, String text, String label) {
    List<byte[]> blocks = new ArrayList<>();
    // Joined files, and keys that passed through a variable or JSON, lose or escape line breaks.
    String lines =
        clean(text)
            .replace("\\r", "")
            .replace("\\n", "\n")
            .replace("-----BEGIN ", "\n-----BEGIN ")
            .replace("-----END ", "\n-----END ")
            .replace(label + "-----", label + "-----\n");
    try (PemReader reader = new PemReader(new StringReader(lines))) {
      for (PemObject block = reader.readPemObject();
          block != null;
          block = reader.readPemObject()) {
        if (!block.getType().equals(label)) {
          throw fault(
              source, "holds " + describe(block.getType()) + " where a PEM " + label + " is due");
        }
        blocks.add(block.getContent());
      }
    } catch (IOException | DecoderException e) {
      throw fault(source, "has a PEM block that is damaged or cut short");
    }
    if (blocks.isEmpty()) {
      throw fault(
          source,
          "holds no "
              + (label.endsWith("KEY") ? "key" : "certificate")
              + ": it has no line -----BEGIN "
              + label
              + "-----");
    }
    if (label.equals(PUBLIC_KEY)) {
      Restrictions.refuseAroundPem(source, clean(text).replace("\\n", "\n"));
    }
    return blocks;
  }

  /** Returns the content of the only PEM block. */
  public static byte[] block(String source, String text, String label) {
    List<byte[]> blocks = blocks(source, text, label);
    if (blocks.size() > 1) {
      throw fault(source, "holds " + blocks.size() + " keys where one is due");
    }
    return blocks.get(0);
  }

  /** Returns the PEM of a key, whose DER is a fixed prefix and the key's bytes. */
  public static String pem(String label, byte[] prefix, byte[] key) {
    byte[] der = ByteBuffer.allocate(prefix.length + key.length).put(prefix).put(key).array();
    return "-----BEGIN "
        + label
        + "-----\n"
        + Base64.getEncoder().encodeToString(der)
        + "\n-----END "
        + label
        + "-----\n";
  }

  public static FormatException fault(String source, String problem) {
    return new FormatException("key", source + " " + problem);
  }

  private static String describe(String label) {
    return switch (label) {
      case PUBLIC_KEY -> "a public key";
      case "PRIVATE KEY" -> "a private key";
      case "ENCRYPTED PRIVATE KEY" -> "an encrypted private key";
      case "OPENSSH PRIVATE KEY" -> "an OpenSSH key";
      case "CERTIFICATE" -> "a certificate";
      default -> "another kind of PEM block";
    };
  }
}
