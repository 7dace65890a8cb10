package dev.aer1.journal.store.file;

import static java.nio.file.StandardOpenOption.READ;

import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.store.JobLines;
import dev.aer1.model.FormatException;
import dev.aer1.model.Members;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.CRC32C;

/** The whole lines of a job's file that an fsync has confirmed. */
record JobFile(Path path, TextFile text) implements JobLines {
  private static final int MOST_TRIES = 100;

  static JobFile forReading(Path path) throws IOException {
    FileChannel channel = FileChannel.open(path, READ);
    try {
      TextFile all = wholeLinesOf(channel);
      long confirmed = UnsyncedMark.of(path).offset().orElse(all.size());
      // No one will ever confirm the end of a read-only copy, so that is shown.
      boolean hidesEnd = confirmed < all.size() && Files.isWritable(path);
      return new JobFile(path, hidesEnd ? wholeLines(all.upTo(confirmed)) : all);
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  /** A reader holds no lock, so a writer may take away a torn line while it is being looked at. */
  private static TextFile wholeLinesOf(FileChannel channel) throws IOException {
    for (int tries = 1; ; tries++) {
      try {
        return wholeLines(new TextFile(channel, channel.size()));
      } catch (EOFException setAside) {
        if (tries == MOST_TRIES) {
          throw setAside;
        }
      }
    }
  }

  /** Leaves out a torn last line. A record that lacks only its LF is whole. */
  static TextFile wholeLines(TextFile text) throws IOException {
    if (!text.lacksLineFeed()) {
      return text;
    }
    byte[] last = text.lineAt(text.size() - 1);
    try {
      JsonReader.record(last, 0, last.length);
      return text;
    } catch (FormatException torn) {
      return TextFile.isBlank(last) ? text : text.upTo(text.size() - last.length);
    }
  }

  /** A fragment is named by its offset, so that it is found again until a line has told of it. */
  static Path aside(Path file, long offset) {
    return file.resolveSibling(file.getFileName() + ".torn-" + offset);
  }

  static Version versionOf(long size, byte[] lastLine, long fragmentSize) {
    CRC32C checksum = new CRC32C();
    checksum.update(lastLine);
    return new Version(size, fragmentSize << 32 | checksum.getValue());
  }

  @Override
  public Version version() throws IOException {
    Path aside = aside(path, size());
    return versionOf(size(), last(), Files.exists(aside) ? Files.size(aside) : 0);
  }

  @Override
  public long size() {
    return text.size();
  }

  @Override
  public byte[] at(long position) throws IOException {
    return text.firstLine(offsetOf(position));
  }

  @Override
  public byte[] last() throws IOException {
    return text.lastLine();
  }

  @Override
  public InputStream from(long position) throws IOException {
    return text.stream(offsetOf(position));
  }

  @Override
  public InputStream lastBytes(long count) throws IOException {
    return text.stream(text.startOfLine(Math.max(0, size() - count)));
  }

  @Override
  public byte[] fragment() throws IOException {
    Path aside = aside(path, size());
    return Files.exists(aside) ? Files.readAllBytes(aside) : new byte[0];
  }

  @Override
  public void close() throws IOException {
    text.channel().close();
  }

  private long offsetOf(long position) throws IOException {
    return position > 1 ? text.bisect(0, position, JobFile::seqOf) : 0;
  }

  private static Optional<Long> seqOf(byte[] line) {
    try {
      return JsonReader.record(line).object(Members.CHAIN).integer(Members.SEQ).stream()
          .boxed()
          .findAny();
    } catch (FormatException damaged) {
      return Optional.empty();
    }
  }
}
