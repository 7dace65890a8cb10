package dev.aer1.journal.store.file;

import dev.aer1.journal.store.FileNames;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JobLines.Version;
import dev.aer1.journal.store.JobVisitor;
import dev.aer1.journal.store.LineStore;
import dev.aer1.verify.io.PrivateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** A folder with one file of lines for each job. */
public final class LineFiles implements LineStore {
  private static final String ENDING = ".jsonl";

  /** Hears of lines that are durable, while their job is still locked. It never throws. */
  public interface Listener {
    /** Takes at least the last of the lines, and the size of the file. */
    void appended(String jobId, List<byte[]> lines, long size);

    /** Hears that lines are about to be written. */
    default void appending(String jobId) {}

    /** Tells whether more lines are likely to follow these soon. */
    default boolean goesOn(String jobId, List<byte[]> lines) {
      return false;
    }
  }

  private final Path directory;
  private final Listener listener;

  /** Takes a folder, which need not exist. */
  public LineFiles(Path directory, Listener listener) {
    this.directory = directory;
    this.listener = listener;
  }

  /** Returns what the names in a folder stand for, of those with an ending. */
  public static List<String> namesIn(Path folder, String ending) throws IOException {
    if (Files.notExists(folder)) {
      return List.of();
    }
    List<String> names = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        String name = String.valueOf(file.getFileName());
        if (name.endsWith(ending)) {
          FileNames.decode(name.substring(0, name.length() - ending.length()))
              .ifPresent(names::add);
        }
      }
    }
    return names;
  }

  /** Returns the file in which a job lies, or will lie. */
  public Path file(String jobId) {
    return directory.resolve(FileNames.encode(jobId) + ENDING);
  }

  @Override
  public List<String> jobIds() throws IOException {
    return namesIn(directory, ENDING);
  }

  /** A journal that was saved under a name that stands for no id is given under that name. */
  @Override
  public void forEachJob(JobVisitor visitor) throws IOException {
    if (Files.notExists(directory)) {
      return;
    }
    try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, FileNames::isJournal)) {
      for (Path file : files) {
        String name = String.valueOf(file.getFileName());
        String stem = name.substring(0, name.length() - ENDING.length());
        visitor.visit(FileNames.decode(stem).orElse(name), () -> openRegular(file));
      }
    } catch (DirectoryIteratorException e) {
      throw new IOException("cannot list " + directory, e);
    }
  }

  /** To open a named pipe would wait for ever. */
  private static InputStream openRegular(Path file) throws IOException {
    if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()) {
      throw new NoSuchFileException(file.toString(), null, "it is no regular file");
    }
    return Files.newInputStream(file);
  }

  @Override
  public JobLines open(String jobId) throws IOException {
    Path file = file(jobId);
    if (UnsyncedMark.of(file).isStale() && Files.isWritable(file)) {
      try {
        settle(jobId);
      } catch (IOException stillFailing) {
        // The reader gets the lines before the mark.
      }
    }
    try {
      return JobFile.forReading(file);
    } catch (NoSuchFileException e) {
      return JobLines.NONE;
    }
  }

  @Override
  public Optional<Version> append(String jobId, Version expected, List<byte[]> lines)
      throws IOException {
    Path file = file(jobId);
    return FolderLock.hold(
        directory,
        jobId,
        () -> {
          boolean creates = expected.end() == 0 && !lines.isEmpty();
          if (!creates && Files.notExists(file)) {
            return Optional.of(Version.EMPTY).filter(expected::equals);
          }
          try (JobAppender job = JobAppender.open(file)) {
            JobLines before = recover(jobId, job);
            if (!before.version().equals(expected)) {
              return Optional.empty();
            } else if (!lines.isEmpty()) {
              listener.appending(jobId);
            }
            Optional<Version> version = job.append(before, lines, listener.goesOn(jobId, lines));
            if (version.isPresent() && !lines.isEmpty()) {
              listener.appended(jobId, lines, version.get().end());
            }
            return version;
          }
        });
  }

  /** Confirms what a failed writer left, if one did, and deletes the job's mark. */
  void settle(String jobId) throws IOException {
    // Whoever has the lock is alive, but may be suspended, and no reader should wait for that.
    FolderLock.holdIfFree(directory, jobId, () -> settle(jobId, file(jobId)));
  }

  private boolean settle(String jobId, Path file) throws IOException {
    UnsyncedMark mark = UnsyncedMark.of(file);
    if (mark.isSet() && Files.exists(file)) {
      try (JobAppender job = JobAppender.open(file)) {
        recover(jobId, job);
      }
    }
    mark.delete();
    return true;
  }

  /** Returns a job's lines, having confirmed and told of those that a failed writer left. */
  private JobLines recover(String jobId, JobAppender job) throws IOException {
    JobLines lines = job.lines();
    if (job.hasRecovered()) {
      listener.appended(jobId, List.of(lines.last()), lines.size());
    }
    return lines;
  }

  @Override
  public void delete(String jobId) throws IOException {
    Path file = file(jobId);
    if (Files.exists(file)) {
      FolderLock.hold(directory, jobId, () -> JobAppender.delete(file));
    }
  }

  /** Deletes some jobs, with one sync for them all. */
  public void deleteAll(Collection<String> jobIds) throws IOException {
    for (String jobId : jobIds) {
      Path file = file(jobId);
      if (Files.exists(file)) {
        FolderLock.hold(directory, jobId, () -> JobRemoval.delete(file));
      }
    }
    PrivateFiles.syncDirectory(directory);
  }

  /** Turns some lines of a job into their withheld form. */
  public void withhold(String jobId, BitSet positions) throws IOException {
    Path file = file(jobId);
    FolderLock.hold(
        directory,
        jobId,
        () -> {
          settle(jobId, file);
          JobRemoval.withhold(jobId, file, positions);
          listener.appended(jobId, List.of(), Files.size(file));
          return true;
        });
  }
}
