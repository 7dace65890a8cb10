package dev.aer1.journal.store.file;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.aer1.journal.store.ForwardingStore;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JobLines.Version;
import dev.aer1.journal.store.JournalStore;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * A file store for one job whose fsync fails as Linux's does: the bytes can still be read, but are
 * never written unless they are written again.
 */
final class LossyDisk extends ForwardingStore {
  volatile boolean failing;
  private final Path file;
  private final BitSet dirty = new BitSet();
  private byte[] onDisk = {};

  LossyDisk(Path folder, String jobId) {
    super(JournalStore.files(folder));
    file = JournalStore.files(folder).file(jobId);
  }

  /** Drops the page cache, as a remount or a lack of memory does. */
  synchronized void dropCache() throws IOException {
    Files.write(file, Arrays.copyOf(onDisk, (int) Files.size(file)));
  }

  private synchronized void sync() throws IOException {
    byte[] cached = Files.readAllBytes(file);
    onDisk = Arrays.copyOf(onDisk, cached.length);
    boolean fails = failing;
    dirty.stream()
        .filter(at -> !fails && at < cached.length)
        .forEach(at -> onDisk[at] = cached[at]);
    dirty.clear();
    if (fails) {
      throw new IOException("Input/output error");
    }
  }

  @Override
  public Optional<Version> append(String jobId, Version expected, List<byte[]> lines)
      throws IOException {
    return FolderLock.hold(
        file.getParent(),
        jobId,
        () -> {
          Channel channel = new Channel(FileChannel.open(file, CREATE, READ, WRITE));
          try (JobAppender job = new JobAppender(file, channel)) {
            JobLines before = job.lines();
            return before.version().equals(expected)
                ? job.append(before, lines, true)
                : Optional.empty();
          }
        });
  }

  private final class Channel extends FileChannel {
    private final FileChannel cache;

    Channel(FileChannel cache) {
      this.cache = cache;
    }

    @Override
    public void force(boolean metaData) throws IOException {
      sync();
    }

    @Override
    public int write(ByteBuffer from, long position) throws IOException {
      synchronized (LossyDisk.this) {
        dirty.set((int) position, (int) position + from.remaining());
        return cache.write(from, position);
      }
    }

    @Override
    public int write(ByteBuffer from) {
      throw new UnsupportedOperationException();
    }

    @Override
    public long write(ByteBuffer[] from, int offset, int length) {
      throw new UnsupportedOperationException();
    }

    @Override
    public int read(ByteBuffer into, long position) throws IOException {
      return cache.read(into, position);
    }

    @Override
    public int read(ByteBuffer into) {
      throw new UnsupportedOperationException();
    }

    @Override
    public long read(ByteBuffer[] into, int offset, int length) {
      throw new UnsupportedOperationException();
    }

    @Override
    public long position() {
      throw new UnsupportedOperationException();
    }

    @Override
    public FileChannel position(long position) {
      throw new UnsupportedOperationException();
    }

    @Override
    public long transferTo(long position, long count, WritableByteChannel target) {
      throw new UnsupportedOperationException();
    }

    @Override
    public long transferFrom(ReadableByteChannel source, long position, long count) {
      throw new UnsupportedOperationException();
    }

    @Override
    public MappedByteBuffer map(MapMode mode, long position, long size) {
      throw new UnsupportedOperationException();
    }

    @Override
    public FileLock lock(long position, long size, boolean shared) {
      throw new UnsupportedOperationException();
    }

    @Override
    public FileLock tryLock(long position, long size, boolean shared) {
      throw new UnsupportedOperationException();
    }

    @Override
    public long size() throws IOException {
      return cache.size();
    }

    @Override
    public FileChannel truncate(long size) throws IOException {
      cache.truncate(size);
      return this;
    }

    @Override
    protected void implCloseChannel() throws IOException {
      cache.close();
    }
  }
}
