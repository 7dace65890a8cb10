package dev.aer1.journal.store.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.READ;

import dev.aer1.canonical.Sha256;
import dev.aer1.journal.store.FileNames;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A note for each write: the job's name and its file's size then. The first note is a random name
 * for the feed, and a cursor holds a hash of that and of the notes just before it. So a cursor is
 * known as stale once the feed has been deleted, or restored from a backup.
 */
record Feed(Path file) {
  private static final Pattern NOTE = Pattern.compile("(\\S+) (-?\\d{1,18})");
  private static final int BLOCK = 1 << 16;
  private static final Pattern CURSOR = Pattern.compile("[0-9a-f]{16}:(\\d{1,18})");
  private static final int HASHED_BYTES = 1024;

  /**
   * Some notes.
   *
   * @param restarted whether they are from the beginning, as the cursor was not this feed's
   * @param sizes the latest noted size of each job, by id
   */
  record Slice(boolean restarted, Map<String, Long> sizes, String cursor) {}

  boolean exists() {
    return Files.exists(file);
  }

  void add(Map<String, Long> sizes) throws IOException {
    if (!exists() || Files.size(file) == 0) {
      Notes.add(file, "#" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    }
    StringJoiner notes = new StringJoiner("\n");
    sizes.forEach((jobId, size) -> notes.add(FileNames.encode(jobId) + " " + size));
    Notes.add(file, notes.toString());
  }

  Slice read(String cursor, int most) throws IOException {
    if (!Files.isReadable(file)) {
      return new Slice(true, Map.of(), "-");
    }
    try (FileChannel channel = FileChannel.open(file, READ)) {
      TextFile all = new TextFile(channel, channel.size());
      if (Files.isWritable(file)) {
        channel.force(false); // A cursor must not outlast the notes before it.
      }
      Matcher parts = CURSOR.matcher(cursor);
      long offset = parts.matches() ? Long.parseLong(parts.group(1)) : Long.MAX_VALUE;
      boolean restarted = offset > all.size() || !cursor.equals(cursorAt(all, offset));
      long at = restarted ? 0 : offset;
      long end = all.startOfLine(all.size());
      Map<String, Long> sizes = new LinkedHashMap<>();
      while (at < end && sizes.size() < most) {
        long to = all.endOfLine(Math.min(at + BLOCK, end) - 1);
        for (String note : new String(all.read(at, to), ISO_8859_1).split("\n", -1)) {
          if (at < to && sizes.size() < most) {
            at += note.length() + 1;
            take(note, sizes);
          }
        }
      }
      return new Slice(restarted, sizes, cursorAt(all, at));
    }
  }

  private static String cursorAt(TextFile feed, long offset) throws IOException {
    byte[] hash =
        Sha256.of(feed.firstLine(0), feed.read(Math.max(0, offset - HASHED_BYTES), offset));
    return HexFormat.of().formatHex(hash, 0, 8) + ":" + offset;
  }

  private static void take(String note, Map<String, Long> sizes) {
    Matcher parts = NOTE.matcher(note);
    if (parts.matches()) {
      FileNames.decode(parts.group(1))
          .ifPresent(jobId -> sizes.put(jobId, Long.parseLong(parts.group(2))));
    }
  }
}
