package dev.aer1.journal.store.file;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.aer1.verify.io.PrivateFiles;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.ThreadLocalRandom;

/** Replaces a file durably and in one step, so that a reader gets the old content or the new. */
final class AtomicFile {
  static final String DRAFT = ".tmp";

  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private AtomicFile() {}

  static void replace(Path file, Content content) throws IOException {
    String name = "." + ThreadLocalRandom.current().nextLong(1L << 62) + DRAFT;
    replace(file, file.resolveSibling(name), content);
  }

  /** Writes the content to a draft that does not exist yet, beside the file. */
  static void replace(Path file, Path draft, Content content) throws IOException {
    Path folder = requireNonNull(file.getParent());
    PrivateFiles.createDirectories(folder);
    try {
      try (FileChannel channel = PrivateFiles.open(draft, CREATE_NEW, WRITE)) {
        OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16);
        content.writeTo(out);
        out.flush();
        channel.force(false);
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
      PrivateFiles.syncDirectory(folder);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
