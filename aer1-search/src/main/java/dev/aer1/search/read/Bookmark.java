package dev.aer1.search.read;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/**
 * How far a job has been read. It holds nothing of the job's content.
 *
 * @param stamp changes whenever the job does, and is {@link #UNSURE} if it has to be looked at
 *     again
 * @param size the bytes that were read, or {@link #PART} if the reading stopped before their end
 * @param seq that of the last receipt
 * @param last a hash of the last line's receipt id, which survives erasing
 * @param damage the position of the first damaged line, or 0
 */
public record Bookmark(
    String job, long stamp, long size, long seq, long last, boolean closed, long damage) {
  public static final long UNSURE = 0;
  static final long PART = -1;

  static Bookmark before(String job) {
    return new Bookmark(job, UNSURE, 0, 0, 0, false, 0);
  }

  /** Returns the stamp of a file, or {@link #UNSURE} if there is none. */
  public static long stampOf(Path file) {
    return stampOf(file, -1);
  }

  /** As {@link #stampOf(Path)}, but unsure too if a size is given that the file does not have. */
  static long stampOf(Path file, long size) {
    try {
      BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
      long changedAt = now.lastModifiedTime().to(TimeUnit.NANOSECONDS);
      long stamp =
          (changedAt * 1_000_003 + now.size()) * 1_000_003 + Objects.hashCode(now.fileKey());
      return size < 0 || size == now.size() ? stamp : UNSURE;
    } catch (IOException gone) {
      return UNSURE;
    }
  }

  static Bookmark parse(String text) {
    String[] parts = Progress.split(text, "/", 7);
    return new Bookmark(
        parts[0],
        Long.parseLong(parts[1]),
        Long.parseLong(parts[2]),
        Long.parseLong(parts[3]),
        Long.parseLong(parts[4]),
        Boolean.parseBoolean(parts[5]),
        Long.parseLong(parts[6]));
  }

  String text() {
    return job + "/" + stamp + "/" + size + "/" + seq + "/" + last + "/" + closed + "/" + damage;
  }

  /** Tells whether no writer will change the job, and nothing in it awaits repair. */
  public boolean isSettled() {
    return closed && damage == 0 && stamp != UNSURE;
  }
}
