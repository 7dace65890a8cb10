package dev.aer1.journal.store.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.aer1.verify.io.PrivateFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/**
 * Appends to the catalog's files, with no lock and no fsync. Each note has a line feed on both
 * sides, so that one that was torn spoils no other.
 */
final class Notes {
  private Notes() {}

  static void add(Path file, String note) throws IOException {
    try (FileChannel channel = open(file)) {
      ByteBuffer bytes = ByteBuffer.wrap(("\n" + note + "\n").getBytes(ISO_8859_1));
      channel.write(bytes);
      if (bytes.hasRemaining()) {
        throw new IOException("there is no room to write " + file);
      }
    }
  }

  static void sync(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, WRITE)) {
      channel.force(false);
    }
  }

  private static FileChannel open(Path file) throws IOException {
    try {
      return PrivateFiles.open(file, CREATE, WRITE, APPEND);
    } catch (NoSuchFileException noFolder) {
      PrivateFiles.createDirectories(requireNonNull(file.getParent()));
      return PrivateFiles.open(file, CREATE, WRITE, APPEND);
    }
  }
}
