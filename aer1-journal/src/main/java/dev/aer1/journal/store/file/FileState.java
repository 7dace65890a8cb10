package dev.aer1.journal.store.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.KeyedState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps each key in a file of lines, the last of which is its value. */
public final class FileState implements KeyedState {
  /** A file that has grown past this is replaced by its last line. */
  private static final int LONGEST = 1 << 16;

  private final Path directory;
  private final LineFiles files;

  /** Takes a folder, which need not exist. */
  public FileState(Path directory) {
    this.directory = directory;
    this.files = new LineFiles(directory, (key, lines, size) -> {});
  }

  @Override
  public List<String> keys() throws IOException {
    return files.jobIds();
  }

  @Override
  public Optional<String> get(String key) throws IOException {
    try (JobLines lines = files.open(key)) {
      return valueOf(lines.last());
    }
  }

  @Override
  public boolean compareAndSet(String key, @Nullable String expected, @Nullable String value)
      throws IOException {
    if (value != null && (value.isBlank() || value.lines().count() > 1 || value.contains("\0"))) {
      throw new IllegalArgumentException("a value is one line of text");
    }
    Path file = files.file(key);
    return FolderLock.hold(directory, key, () -> replace(file, expected, value));
  }

  private static boolean replace(Path file, @Nullable String expected, @Nullable String value)
      throws IOException {
    if (Files.notExists(file) && (expected != null || value == null)) {
      return expected == null;
    }
    byte[] line = (value + "\n").getBytes(UTF_8);
    try (JobAppender appender = JobAppender.open(file)) {
      JobLines lines = appender.lines();
      if (!valueOf(lines.last()).equals(Optional.ofNullable(expected))) {
        return false;
      }
      if (value != null && lines.size() < LONGEST) {
        while (appender.append(lines, List.of(line), false).isEmpty()) {
          lines = appender.lines(); // A torn line was set aside.
        }
        return true;
      }
    }
    if (value == null) {
      JobAppender.delete(file);
    } else {
      AtomicFile.replace(file, out -> out.write(line));
    }
    return true;
  }

  private static Optional<String> valueOf(byte[] line) {
    String text = new String(line, UTF_8);
    return text.lines().findFirst();
  }
}
