package dev.aer1.search.index;

import dev.aer1.search.read.TextHash;
import dev.aer1.verify.io.PrivateFiles;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Finds or makes the index's file in {@code .index}.
 *
 * <p>Erasing deletes that folder after it has changed the jobs. A search opens its file before it
 * reads a job, and no name is used twice, so what it read too early goes to a file that is gone.
 *
 * <p>The name also has a hash of the store's own place on its disk. So an index that came along
 * with a copy, and could hide calls from an auditor, is not believed.
 */
record IndexFolder(Path store) {
  /** Returns null if there is no index and none can be made. */
  @Nullable SqliteIndex open() throws IOException {
    if (!store.getFileSystem().equals(FileSystems.getDefault()) || !Files.isDirectory(store)) {
      return null;
    }
    Path folder = store.resolve(".index");
    Object key = Files.readAttributes(store, BasicFileAttributes.class).fileKey();
    String prefix =
        Index.FORMAT
            + Long.toHexString(TextHash.of(String.valueOf(key == null ? store.toRealPath() : key)))
            + "-";
    boolean writable = mayWrite(folder);
    Path file = choose(folder, prefix, writable);
    if (file == null && writable) {
      PrivateFiles.createDirectories(folder);
      String name = prefix + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".db";
      PrivateFiles.open(
              folder.resolve(name), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)
          .close();
      file = choose(folder, prefix, true);
    }
    try {
      return file == null ? null : SqliteIndex.open(file, writable && Files.isWritable(file));
    } catch (Index.DamagedException e) {
      if (writable) {
        Files.deleteIfExists(file);
      }
      throw e;
    }
  }

  /** If several searches each made a file, all settle on the same. */
  private static @Nullable Path choose(Path folder, String prefix, boolean tidy)
      throws IOException {
    if (!Files.isReadable(folder)) {
      return null;
    }
    SortedSet<String> names = new TreeSet<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        names.add(String.valueOf(file.getFileName()));
      }
    }
    String chosen = null;
    for (String name : names) {
      if (chosen == null && name.startsWith(prefix) && name.endsWith(".db")) {
        chosen = name;
      } else if (tidy && !name.equals(chosen + "-journal")) {
        folder.resolve(name).toFile().delete();
      }
    }
    return chosen == null ? null : folder.resolve(chosen);
  }

  /** What root wrote into another user's store, that user could not erase. */
  private boolean mayWrite(Path folder) throws IOException {
    if (!Files.isWritable(store) || (Files.exists(folder) && !Files.isWritable(folder))) {
      return false;
    } else if (!"root".equals(System.getProperty("user.name"))) {
      return true;
    }
    Path locks = store.resolve(".locks");
    return Files.getOwner(Files.exists(locks) ? locks : store).getName().equals("root")
        && Files.getPosixFilePermissions(store).contains(PosixFilePermission.OWNER_WRITE);
  }
}
