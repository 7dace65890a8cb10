package dev.aer1.journal.store.file;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JobLines.Version;
import dev.aer1.verify.io.PrivateFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Extends a job's file under its lock, after any failure. Whole lines are never taken back. */
final class JobAppender implements Closeable {
  private static final int CHUNK = 1 << 16;

  private final Path file;
  private final FileChannel channel;
  private final UnsyncedMark unsynced;
  private boolean recovered;

  JobAppender(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
    this.unsynced = UnsyncedMark.of(file);
  }

  static JobAppender open(Path file) throws IOException {
    return new JobAppender(file, PrivateFiles.open(file, CREATE, READ, WRITE));
  }

  /**
   * Deletes a job and the fragments that were set aside from it, and tells whether it was there.
   */
  static boolean delete(Path file) throws IOException {
    boolean found = JobRemoval.delete(file);
    if (found) {
      syncFolderOf(file);
    }
    return found;
  }

  /** Returns the job as it is now, for as long as this is open. */
  JobLines lines() throws IOException {
    return new JobFile(file, recover());
  }

  /** Tells whether {@link #lines} had to confirm what a failed writer had left. */
  boolean hasRecovered() {
    return recovered;
  }

  /**
   * Appends to the job as {@link #lines} gave it, unless a torn line has to be set aside first.
   *
   * @param goesOn whether more lines are likely to follow soon
   */
  Optional<Version> append(JobLines whole, List<byte[]> lines, boolean goesOn) throws IOException {
    if (whole.size() < channel.size()) {
      setAsideFrom(whole.size());
      return Optional.empty(); // The writer has yet to learn of the fragment.
    }
    if (lines.isEmpty()) {
      return Optional.of(whole.version());
    }
    long size = whole.size();
    if (size == 0) {
      syncFolderOf(file);
    }
    unsynced.set(size);
    for (byte[] line : lines) {
      TextFile.write(channel, size, line);
      size += line.length;
    }
    channel.force(false);
    if (goesOn) {
      unsynced.clear();
    } else {
      unsynced.delete();
    }
    return Optional.of(JobFile.versionOf(size, lines.get(lines.size() - 1), 0));
  }

  /** Makes the whole lines durable that an earlier writer left unconfirmed, and returns them. */
  private TextFile recover() throws IOException {
    TextFile all = new TextFile(channel, channel.size());
    OptionalLong mark = unsynced.offset();
    if (mark.isEmpty() && !all.lacksLineFeed()) {
      return all;
    }
    long confirmed = Math.min(all.size(), mark.orElse(all.size()));
    TextFile readable = upToHole(all, confirmed);
    TextFile whole = JobFile.wholeLines(readable);
    for (long at = confirmed; at < whole.size(); at += CHUNK) {
      TextFile.write(channel, at, whole.read(at, Math.min(at + CHUNK, whole.size())));
    }
    if (whole.lacksLineFeed()) {
      unsynced.set(confirmed);
      TextFile.write(channel, whole.size(), new byte[] {'\n'});
      whole = whole.upTo(whole.size() + 1);
    }
    if (readable.size() < all.size()) {
      setAsideFrom(whole.size());
    }
    channel.force(false);
    unsynced.delete();
    recovered = mark.isPresent();
    return whole;
  }

  /** Bytes that the system has dropped read as NUL, which no line holds. */
  private static TextFile upToHole(TextFile text, long from) throws IOException {
    InputStream in = text.stream(from);
    for (long at = from; at < text.size(); at++) {
      if (in.read() == 0) {
        return text.upTo(text.startOfLine(at));
      }
    }
    return text;
  }

  private void setAsideFrom(long offset) throws IOException {
    byte[] fragment = new TextFile(channel, channel.size()).read(offset, channel.size());
    try (FileChannel copy = PrivateFiles.open(JobFile.aside(file, offset), CREATE, WRITE)) {
      long before = copy.size();
      try {
        TextFile.write(copy, before, fragment);
        copy.force(false);
      } catch (IOException e) {
        copy.truncate(before);
        throw e;
      }
    }
    syncFolderOf(file);
    channel.truncate(offset);
  }

  private static void syncFolderOf(Path file) throws IOException {
    PrivateFiles.syncDirectory(requireNonNull(file.getParent()));
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
