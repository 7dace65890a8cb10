package dev.aer1.journal.store.file;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.aer1.verify.io.PrivateFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;

/**
 * Says from which offset a job's file has bytes that no fsync has confirmed.
 *
 * <p>After a failed fsync the system may go on showing such bytes and never write them, and the
 * next fsync succeeds without them. So a writer sets this mark before it writes, and clears it
 * after its fsync. The mark itself need not be durable: after a restart, what can be read is on the
 * disk.
 *
 * <p>A job that goes on keeps the mark's file, with a negative offset, since to make and delete a
 * file can cost more than the write that it guards. {@link NotedWrites} deletes it once it is idle.
 */
record UnsyncedMark(Path file) {
  private static final Duration USUAL_WRITE = Duration.ofSeconds(2);
  private static final long CLEAR = -1;

  static UnsyncedMark of(Path job) {
    return new UnsyncedMark(
        job.resolveSibling(FolderLock.FOLDER).resolve(job.getFileName() + ".unsynced"));
  }

  static List<String> jobIdsIn(Path directory) throws IOException {
    return LineFiles.namesIn(directory.resolve(FolderLock.FOLDER), ".jsonl.unsynced");
  }

  boolean isSet() {
    try {
      return offset().isPresent();
    } catch (IOException inDoubt) {
      return true;
    }
  }

  OptionalLong offset() throws IOException {
    try {
      byte[] bytes = Files.isReadable(file) ? Files.readAllBytes(file) : new byte[0];
      long offset = bytes.length == Long.BYTES ? ByteBuffer.wrap(bytes).getLong() : CLEAR;
      return offset < 0 ? OptionalLong.empty() : OptionalLong.of(offset);
    } catch (NoSuchFileException justCleared) {
      return OptionalLong.empty();
    }
  }

  /** Tells whether the mark has been there so long that its writer has likely failed or died. */
  boolean isStale() throws IOException {
    return isOlderThan(USUAL_WRITE) && isSet();
  }

  boolean isOlderThan(Duration age) throws IOException {
    try {
      Instant set =
          Files.exists(file) ? Files.getLastModifiedTime(file).toInstant() : Instant.now();
      return Duration.between(set, Instant.now()).abs().compareTo(age) > 0;
    } catch (NoSuchFileException cleared) {
      return false;
    }
  }

  void set(long offset) throws IOException {
    try (FileChannel channel = PrivateFiles.open(file, CREATE, WRITE)) {
      TextFile.write(channel, 0, ByteBuffer.allocate(Long.BYTES).putLong(offset).array());
    }
  }

  void clear() throws IOException {
    set(CLEAR);
  }

  void delete() throws IOException {
    Files.deleteIfExists(file);
  }
}
