package dev.aer1.journal.store.file;

import dev.aer1.verify.io.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * Drops what a folder has derived from jobs that lose content: their rows in the catalog, and the
 * search index. That comes last, so that nothing is derived from the old lines anew. A mark tells
 * the next removal if a crash came in between.
 */
public record Purges(Path directory, FileCatalog catalog) {
  static final String FOLDER = ".removed";

  private static final String INDEX = ".index";
  private static final String UNFINISHED = ".unfinished";

  /** Takes content out of jobs' files. */
  public interface Removal {
    void run() throws IOException;
  }

  /** Finishes earlier purges, runs a removal from some jobs, and purges them. */
  public void around(Set<String> jobIds, Removal removal) throws IOException {
    Path marks = directory.resolve(FOLDER);
    List<String> unfinished = LineFiles.namesIn(marks, UNFINISHED);
    if (!unfinished.isEmpty()) {
      catalog.forgetAll();
      Folders.delete(directory.resolve(INDEX));
      for (String name : unfinished) {
        Files.deleteIfExists(marks.resolve(name + UNFINISHED));
      }
    }
    if (!jobIds.isEmpty()) {
      Path mark = marks.resolve(UUID.randomUUID() + UNFINISHED);
      Notes.add(mark, "");
      PrivateFiles.syncDirectory(marks);
      removal.run();
      after(jobIds);
      Files.deleteIfExists(mark);
    }
  }

  /** Purges jobs that have just lost content. It needs no room on the disk. */
  public void after(Set<String> jobIds) throws IOException {
    catalog.forget(jobIds);
    Folders.delete(directory.resolve(INDEX));
  }
}
