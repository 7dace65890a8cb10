package dev.aer1.journal.store;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Enumeration;
import java.util.List;

/** The first so many lines of a list that only grows. */
record MemoryLines(List<byte[]> lines, int count, long size) implements JobLines {
  @Override
  public Version version() {
    return count == 0 ? Version.EMPTY : new Version(count, System.identityHashCode(lines));
  }

  @Override
  public byte[] at(long position) {
    return position < 1 || position > count ? new byte[0] : lines.get((int) position - 1).clone();
  }

  @Override
  public byte[] last() {
    return at(count);
  }

  @Override
  @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing else.
  public InputStream from(long position) {
    return new SequenceInputStream(
        new Enumeration<InputStream>() {
          private long next = Math.max(1, position);

          @Override
          public boolean hasMoreElements() {
            return next <= count;
          }

          @Override
          public InputStream nextElement() {
            return new ByteArrayInputStream(lines.get((int) next++ - 1));
          }
        });
  }

  @Override
  public InputStream lastBytes(long wanted) {
    int skipped = count;
    for (long bytes = 0; skipped > 0 && bytes < wanted; ) {
      bytes += lines.get(--skipped).length;
    }
    return from(skipped + 1L);
  }
}
