package dev.aer1.journal.store.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Deletes files that other processes may be adding and removing meanwhile. */
final class Folders {
  private static final int MOST_TRIES = 100;

  private Folders() {}

  /** Deletes a file, or a folder with all that is in it. No link is followed. */
  static void delete(Path path) throws IOException {
    for (int tries = 1; Files.exists(path, NOFOLLOW_LINKS); tries++) {
      if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
        deleteIn(path, "*");
      }
      try {
        Files.deleteIfExists(path);
        return;
      } catch (DirectoryNotEmptyException addedTo) {
        if (tries == MOST_TRIES) {
          throw addedTo;
        }
      }
    }
  }

  /** Deletes what has a matching name in a folder, which need not exist. */
  static void deleteIn(Path folder, String glob) throws IOException {
    try (DirectoryStream<Path> paths = Files.newDirectoryStream(folder, glob)) {
      for (Path path : paths) {
        delete(path);
      }
    } catch (NoSuchFileException gone) {
      // Then so is all that was in it.
    }
  }
}
