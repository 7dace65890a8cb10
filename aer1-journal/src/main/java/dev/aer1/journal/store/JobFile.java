package dev.aer1.journal.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.aer1.canonical.JsonReader;
import dev.aer1.model.FormatException;
import dev.aer1.verify.internal.PrivateFiles;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/** A job's file, less any torn last line. Whole lines are never taken back. */
final class JobFile implements LockedJob {
  private static final int CHUNK = 1 << 16;

  private final Path file;
  private final UnsyncedMark unsynced;
  private final FileChannel channel;
  private long size;
  private byte[] fragment = {};

  private JobFile(Path file, FileChannel channel) {
    this.file = file;
    this.unsynced = UnsyncedMark.of(file);
    this.channel = channel;
  }

  static JobBytes forReading(Path file) throws IOException {
    return new JobFile(file, FileChannel.open(file, READ)).measure(true);
  }

  static JobFile forWriting(Path file) throws IOException {
    return forWriting(file, PrivateFiles.open(file, CREATE, READ, WRITE));
  }

  static JobFile forWriting(Path file, FileChannel channel) throws IOException {
    return new JobFile(file, channel).measure(false);
  }

  /**
   * Deletes a job and the fragments that were set aside from it, and tells whether it was there.
   */
  static boolean delete(Path file) throws IOException {
    // A fragment lies where a line begins. Trying those places spares a search of the whole folder.
    try (InputStream in = Files.newInputStream(file)) {
      Files.deleteIfExists(aside(file, 0));
      byte[] chunk = new byte[8192];
      long offset = 0;
      for (int count = in.read(chunk); count >= 0; offset += count, count = in.read(chunk)) {
        for (int i = 0; i < count; i++) {
          if (chunk[i] == '\n') {
            Files.deleteIfExists(aside(file, offset + i + 1));
          }
        }
      }
    } catch (NoSuchFileException e) {
      return false;
    }
    Files.delete(file);
    UnsyncedMark.of(file).clear();
    syncFolderOf(file);
    return true;
  }

  private static Path aside(Path file, long offset) {
    return file.resolveSibling(file.getFileName() + ".torn-" + offset);
  }

  private JobFile measure(boolean forReading) throws IOException {
    try {
      size = channel.size();
      long confirmed = Math.min(size, unsynced.offset().orElse(size));
      if (!forReading) {
        recover(confirmed);
      } else if (confirmed < size && Files.isWritable(file)) {
        size = confirmed; // No one will ever confirm the end of a read-only copy, so that is shown.
      } else {
        dropTornLine();
      }
      return this;
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  private void dropTornLine() throws IOException {
    if (lacksLineFeed()) {
      byte[] last = lineAt(size - 1);
      size -= isWhole(last) ? 0 : last.length;
    }
  }

  private boolean lacksLineFeed() throws IOException {
    return size > 0 && read(size - 1, 1)[0] != '\n';
  }

  /** Makes the whole lines durable that an earlier writer left unconfirmed. */
  private void recover(long confirmed) throws IOException {
    long end = size;
    size = endOfReadableLines(confirmed);
    boolean hasHole = size < end;
    dropTornLine();
    fragment = read(size, Math.toIntExact(end - size));
    if (confirmed == end && !lacksLineFeed()) {
      return;
    }
    unsynced.set(confirmed);
    for (long at = confirmed; at < size; at += CHUNK) {
      write(channel, at, read(at, (int) Math.min(CHUNK, size - at)));
    }
    if (lacksLineFeed()) {
      write(channel, size++, new byte[] {'\n'});
    }
    if (hasHole) {
      setAsideFragment();
    }
    confirm();
  }

  /** Bytes that the system has dropped read as NUL, which no line holds. */
  private long endOfReadableLines(long from) throws IOException {
    for (long at = from; at < size; at += CHUNK) {
      byte[] chunk = read(at, (int) Math.min(CHUNK, size - at));
      for (int i = 0; i < chunk.length; i++) {
        if (chunk[i] == 0) {
          return startOfLine(at + i);
        }
      }
    }
    return size;
  }

  private void confirm() throws IOException {
    channel.force(false);
    unsynced.clear();
  }

  private static boolean isWhole(byte[] line) {
    try {
      JsonReader.record(line, 0, line.length);
      return true;
    } catch (FormatException torn) {
      return Lines.isBlank(line);
    }
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public byte[] read(long offset, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    while (bytes.hasRemaining()) {
      if (channel.read(bytes, offset + bytes.position()) < 0) {
        throw new EOFException(file + " was cut short while it was being read");
      }
    }
    return bytes.array();
  }

  // The copy is named by its offset, so that it is found again if this writer dies too before it
  // has recorded the event.
  @Override
  public byte[] setAsideFragment() throws IOException {
    Path aside = aside(file, size);
    if (fragment.length > 0) {
      try (FileChannel copy = PrivateFiles.open(aside, CREATE, WRITE)) {
        long before = copy.size();
        try {
          write(copy, before, fragment);
          copy.force(false);
        } catch (IOException e) {
          copy.truncate(before);
          throw e;
        }
      }
      syncFolderOf(file);
      channel.truncate(size);
      fragment = new byte[0];
    }
    return Files.exists(aside) ? Files.readAllBytes(aside) : new byte[0];
  }

  @Override
  public void append(List<byte[]> lines) throws IOException {
    if (!lines.isEmpty() && fragment.length > 0) {
      setAsideFragment();
    }
    if (size == 0) {
      syncFolderOf(file);
    }
    if (!lines.isEmpty()) {
      unsynced.set(size);
    }
    for (byte[] line : lines) {
      write(channel, size, line);
      size += line.length;
    }
    confirm();
  }

  private static void syncFolderOf(Path file) throws IOException {
    PrivateFiles.syncDirectory(requireNonNull(file.getParent()));
  }

  static void write(FileChannel channel, long offset, byte[] bytes) throws IOException {
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    while (buffer.hasRemaining()) {
      channel.write(buffer, offset + buffer.position());
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
