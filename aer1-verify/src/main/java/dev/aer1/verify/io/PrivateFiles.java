package dev.aer1.verify.io;

import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes files and folders that only their owner can read, where there are POSIX permissions. */
public final class PrivateFiles {
  private PrivateFiles() {}

  /** Makes a folder and its missing parents, durably. Those that exist keep their permissions. */
  public static void createDirectories(Path folder) throws IOException {
    Path absolute = folder.toAbsolutePath();
    Path parent = absolute.getParent();
    if (parent != null && !Files.isDirectory(absolute)) {
      createDirectories(parent);
      Files.createDirectories(absolute, permissions(absolute, "rwx------"));
      syncDirectory(parent);
    }
  }

  /** Opens a file. One that exists keeps its permissions. */
  public static FileChannel open(Path file, OpenOption... options) throws IOException {
    return FileChannel.open(file, Set.of(options), permissions(file, "rw-------"));
  }

  /**
   * Makes a folder's list of names durable, where the system can. An interrupt does not stop it,
   * and stays set.
   */
  public static void syncDirectory(Path folder) throws IOException {
    // Windows cannot open a folder and some file systems cannot sync one, but those always fail. A
    // failed sync that then works was a real fault, and the second one proves nothing.
    IOException failure = trySync(folder);
    if (failure != null && trySync(folder) == null) {
      throw failure;
    }
  }

  private static @Nullable IOException trySync(Path folder) {
    boolean interrupted = false;
    try {
      while (true) {
        try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
          channel.force(true);
          return null;
        } catch (ClosedByInterruptException e) {
          interrupted |= Thread.interrupted();
        } catch (IOException | UnsupportedOperationException e) {
          return new IOException("the folder " + folder + " could not be synced", e);
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static FileAttribute<?>[] permissions(Path path, String mode) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))
        }
        : new FileAttribute<?>[0];
  }
}
