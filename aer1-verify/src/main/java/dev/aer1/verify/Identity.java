package dev.aer1.verify;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.aer1.model.FormatException;
import dev.aer1.verify.io.PrivateFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * What an issuer keeps to itself: a signing key, and the secret behind its salts. On disk they are
 * {@code NAME.key} and {@code NAME.secret}, beside the public {@code NAME.pub}.
 */
public record Identity(SigningKey key, IssuerSecret secret) {
  private static final String KEY = ".key";
  private static final String PUBLIC = ".pub";
  private static final String SECRET = ".secret";

  // A file lock does not exclude the threads of one JVM. A literal is the same object in every
  // class loader, so this excludes other copies of the library too.
  private static final Object CREATION = "dev.aer1.verify.Identity";

  /** Refuses null. */
  public Identity {
    requireNonNull(key);
    requireNonNull(secret);
  }

  /** Returns a new identity that is saved nowhere. */
  public static Identity generate() {
    return new Identity(SigningKey.generate(), IssuerSecret.generate());
  }

  /**
   * Makes an identity and writes its three files, owner-only and durably.
   *
   * @param name the files' path, with or without {@code .key}
   * @throws FileAlreadyExistsException if one of them exists; nothing is then changed
   */
  public static Identity create(Path name) throws IOException {
    for (String ending : List.of(KEY, SECRET, PUBLIC)) {
      Path file = beside(name, ending);
      if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
        throw new FileAlreadyExistsException(
            file.toString(), null, "exists already, and is never overwritten");
      }
    }
    Identity identity = generate();
    PrivateFiles.createDirectories(folder(name));
    write(beside(name, SECRET), identity.secret.toSecretHex());
    write(beside(name, KEY), identity.key.toSecretPem());
    write(beside(name, PUBLIC), identity.key.publicKey().toPem());
    PrivateFiles.syncDirectory(folder(name));
    return identity;
  }

  /**
   * Reads a key, and the secret beside it.
   *
   * @throws NoSuchFileException if either is missing
   * @throws FormatException if either is damaged
   */
  public static Identity read(Path keyFile) throws IOException {
    if (Files.notExists(keyFile)) {
      throw new NoSuchFileException(
          keyFile.toString(), null, "no such key; `aer1 keygen NAME` makes one");
    }
    SigningKey key = SigningKey.read(keyFile);
    Path secretFile = beside(keyFile, SECRET);
    if (Files.notExists(secretFile)) {
      throw new NoSuchFileException(
          secretFile.toString(),
          null,
          "the issuer's secret is missing; restore it, or for a new issuer write 64 random hex digits to it (`openssl rand -hex 32`)");
    }
    return new Identity(key, IssuerSecret.read(secretFile));
  }

  /**
   * Reads an identity, after making it if there is none. Threads and processes that race get the
   * same one, and one that dies half way leaves nothing in the next one's way.
   *
   * @throws NoSuchFileException if a key was here and is gone, or its secret is: a new one in its
   *     place would go unnoticed
   */
  public static Identity readOrCreate(Path keyFile) throws IOException {
    // The public key is written last, so it marks a finished set. A read-only mount may lack it.
    boolean ready =
        Files.exists(keyFile)
            && (Files.exists(publicKeyFile(keyFile)) || !Files.isWritable(folder(keyFile)));
    if (!ready) {
      PrivateFiles.createDirectories(folder(keyFile));
      synchronized (CREATION) {
        try (FileChannel lock = PrivateFiles.open(beside(keyFile, ".lock"), CREATE, WRITE)) {
          lock.lock();
          complete(keyFile);
        }
      }
    }
    return read(keyFile);
  }

  /** Returns where the public half of a key file is kept. */
  public static Path publicKeyFile(Path keyFile) {
    return beside(keyFile, PUBLIC);
  }

  private static void complete(Path keyFile) throws IOException {
    Path publicFile = publicKeyFile(keyFile);
    if (!Files.exists(keyFile)) {
      if (Files.exists(publicFile)) {
        throw new NoSuchFileException(
            keyFile.toString(),
            null,
            "the key is gone; restore it, or move " + publicFile + " away to start with a new key");
      }
      if (!Files.exists(beside(keyFile, SECRET))) {
        publish(beside(keyFile, SECRET), IssuerSecret.generate().toSecretHex());
      }
      publish(keyFile, SigningKey.generate().toSecretPem());
    }
    if (!Files.exists(publicFile)) {
      publish(publicFile, SigningKey.read(keyFile).publicKey().toPem());
    }
  }

  /** Makes a file appear whole or not at all. The caller holds the lock. */
  private static void publish(Path file, String text) throws IOException {
    Path draft = file.resolveSibling(file.getFileName() + ".new");
    Files.deleteIfExists(draft);
    write(draft, text);
    Files.move(draft, file);
    PrivateFiles.syncDirectory(folder(file));
  }

  private static void write(Path file, String text) throws IOException {
    try (FileChannel channel = PrivateFiles.open(file, CREATE_NEW, WRITE)) {
      ByteBuffer bytes = ByteBuffer.wrap(text.getBytes(US_ASCII));
      while (bytes.hasRemaining()) {
        channel.write(bytes);
      }
      channel.force(true);
    }
  }

  private static Path beside(Path keyFile, String ending) {
    String name = String.valueOf(keyFile.getFileName());
    return keyFile.resolveSibling(
        name.substring(0, name.length() - (name.endsWith(KEY) ? KEY.length() : 0)) + ending);
  }

  private static Path folder(Path file) {
    Path absolute = file.toAbsolutePath();
    return Objects.requireNonNullElse(absolute.getParent(), absolute);
  }
}
