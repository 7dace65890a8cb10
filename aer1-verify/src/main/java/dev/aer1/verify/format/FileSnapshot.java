package dev.aer1.verify.format;

import dev.aer1.verify.check.Findings;
import dev.aer1.verify.check.Result;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;

/**
 * A file as far as it reached when it was opened, so that a busy writer cannot keep a reader going.
 */
public final class FileSnapshot {
  private final Path file;
  private @Nullable BasicFileAttributes opened;

  public FileSnapshot(Path file) {
    this.file = file;
  }

  /** Opens the file and checks its content. */
  public Result check(InputCheck input) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      opened = attributes;
      if (attributes.isDirectory()) {
        throw new IOException("it is a folder, not a file");
      }
      try (InputStream in = Files.newInputStream(file)) {
        // A pipe has no size.
        return input.check(
            new Prefix(in, attributes.isRegularFile() ? attributes.size() : Long.MAX_VALUE));
      }
    } catch (IOException e) {
      return Result.of(Findings.ofTrouble(e));
    }
  }

  /** Tells whether the file was written to since it was opened. */
  public boolean isStale() {
    try {
      return opened != null
          && opened.isRegularFile()
          && (Files.size(file) != opened.size()
              || !Files.getLastModifiedTime(file).equals(opened.lastModifiedTime()));
    } catch (IOException gone) {
      return false;
    }
  }

  private static final class Prefix extends InputStream {
    private final InputStream in;
    private long left;

    Prefix(InputStream in, long length) {
      this.in = in;
      left = length;
    }

    @Override
    public int read() throws IOException {
      return left-- > 0 ? in.read() : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      if (length == 0) {
        return 0;
      }
      int count = left > 0 ? in.read(target, offset, (int) Math.min(length, left)) : -1;
      left -= Math.max(count, 0);
      return count;
    }
  }
}
