package dev.aer1.journal.store;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps each job in one JSON Lines file of a folder, which threads and processes of one machine may
 * share. A file is opened by its name for each write, so none stays open and a file that was
 * replaced is noticed.
 */
public final class FileStore implements JournalStore {
  private static final String ENDING = ".jsonl";

  private final Path directory;

  FileStore(Path directory) {
    this.directory = directory.toAbsolutePath();
  }

  /** Returns the file in which a job lies, or will lie. */
  public Path file(String jobId) {
    return directory.resolve(FileNames.encode(jobId) + ENDING);
  }

  @Override
  public List<String> jobIds() throws IOException {
    if (Files.notExists(directory)) {
      return List.of();
    }
    List<String> ids = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, "*" + ENDING)) {
      for (Path file : files) {
        String name = String.valueOf(file.getFileName());
        FileNames.decode(name.substring(0, name.length() - ENDING.length())).ifPresent(ids::add);
      }
    }
    return ids;
  }

  @Override
  public JobBytes open(String jobId) throws IOException {
    Path file = file(jobId);
    if (UnsyncedMark.of(file).isStale() && Files.isWritable(file)) {
      try {
        withLock(jobId, JobBytes::size); // Writes again what a writer left unconfirmed.
      } catch (IOException stillFailing) {
        // The reader gets the lines before the mark.
      }
    }
    try {
      return JobFile.forReading(file);
    } catch (NoSuchFileException e) {
      return new AbsentFile(file);
    }
  }

  @Override
  public <T> T withLock(String jobId, Update<T> update) throws IOException {
    Path file = file(jobId);
    return FolderLock.hold(
        directory,
        jobId,
        () -> {
          try (LockedJob job =
              Files.notExists(file) ? new AbsentFile(file) : JobFile.forWriting(file)) {
            return update.apply(job);
          }
        });
  }

  @Override
  public void delete(String jobId) throws IOException {
    Path file = file(jobId);
    if (Files.notExists(file)) {
      return;
    }
    FolderLock.hold(directory, jobId, () -> JobFile.delete(file));
  }

  @Override
  public JournalStore area(String name) {
    return new FileStore(directory.resolve(".areas").resolve(FileNames.encode(name) + ".d"));
  }
}
