package dev.aer1.journal.store;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * The whole lines of one job, as they were when it was opened. A line's position is its {@code
 * seq}. Nothing is verified, so in a damaged job another line may lie there. Not thread-safe.
 */
public interface JobLines extends Closeable {
  /** The lines of a job that does not exist. */
  JobLines NONE =
      new JobLines() {
        @Override
        public Version version() {
          return Version.EMPTY;
        }

        @Override
        public long size() {
          return 0;
        }

        @Override
        public byte[] at(long position) {
          return new byte[0];
        }

        @Override
        public byte[] last() {
          return new byte[0];
        }

        @Override
        public InputStream from(long position) {
          return InputStream.nullInputStream();
        }

        @Override
        public InputStream lastBytes(long count) {
          return InputStream.nullInputStream();
        }
      };

  /** Stands for the state of a job's end. What the numbers mean is up to the store. */
  record Version(long end, long checksum) {
    /** The version of a job that has no line. */
    public static final Version EMPTY = new Version(0, 0);

    // A record's own equals takes a new JVM, such as a hook's, a tenth of its time to link.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Version that && end == that.end && checksum == that.checksum;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(31 * end + checksum);
    }
  }

  /** Returns what {@link LineStore#append} expects in order to extend these lines. */
  Version version() throws IOException;

  /** Returns the count of bytes. */
  long size();

  /** Tells whether there are no lines. */
  default boolean isEmpty() {
    return size() == 0;
  }

  /** Returns the line at a position, from 1, or no bytes if the job is shorter. */
  byte[] at(long position) throws IOException;

  /** Returns the last line that is not blank, or no bytes if there is none. */
  byte[] last() throws IOException;

  /** Streams the lines from a position on, for as long as this is open. */
  InputStream from(long position) throws IOException;

  /** Streams the fewest last lines that have so many bytes, for as long as this is open. */
  InputStream lastBytes(long count) throws IOException;

  /**
   * Returns what a dead writer left after the last line, once an append has set it aside. A store
   * whose writes are atomic has none.
   */
  default byte[] fragment() throws IOException {
    return new byte[0];
  }

  @Override
  default void close() throws IOException {}
}
