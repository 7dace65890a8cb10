package dev.aer1.journal.store.file;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.aer1.verify.io.PrivateFiles;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps other threads and processes from writing a job, for the moment that one write takes.
 *
 * <p>The lock is not taken on the job's own file: Windows would block its readers, and POSIX drops
 * a process's lock when any of its threads, a reader say, closes that file. For the same reason
 * only one thread of a process may have a lock file open. Copies of this library in separate class
 * loaders see to that with the one kind of monitor that they share, an interned string.
 *
 * <p>Jobs are spread over 65,536 lock files, made as needed, so that none ever has to be deleted.
 */
final class FolderLock {
  static final String FOLDER = ".locks";

  private static final int FOLDERS = 64;
  private static final int FILES_IN_A_FOLDER = 1024;
  private static final Duration TIMEOUT = Duration.ofSeconds(30);
  private static final Set<String> HELD = ConcurrentHashMap.newKeySet();

  interface Action<T> {
    T run() throws IOException;
  }

  private FolderLock() {}

  static <T> T hold(Path directory, String jobId, Action<T> action) throws IOException {
    return holdBy(directory, jobId, System.nanoTime() + TIMEOUT.toNanos(), action);
  }

  /** As {@link #hold}, but throws at once if another writer has the lock. */
  static <T> T holdIfFree(Path directory, String jobId, Action<T> action) throws IOException {
    return holdBy(directory, jobId, System.nanoTime(), action);
  }

  private static <T> T holdBy(Path directory, String jobId, long deadline, Action<T> action)
      throws IOException {
    int hash = jobId.hashCode();
    Path folder = directory.resolve(FOLDER).resolve(String.valueOf(Math.floorMod(hash, FOLDERS)));
    if (!Files.isDirectory(folder)) {
      create(folder, deadline);
    }
    Path file = folder.resolve(String.valueOf(Math.floorMod(hash >> 6, FILES_IN_A_FOLDER)));
    Object key = Files.readAttributes(folder, BasicFileAttributes.class).fileKey();
    String name = (key == null ? folder.toRealPath() : key) + "/" + file.getFileName();
    return hold(file, name, deadline, action);
  }

  private static <T> T hold(Path file, String name, long deadline, Action<T> action)
      throws IOException {
    while (!HELD.add(name)) {
      pause(file, deadline);
    }
    try {
      synchronized (("dev.aer1 lock " + name).intern()) {
        try (FileChannel channel = PrivateFiles.open(file, CREATE, WRITE)) {
          // A blocking lock has no time limit, and the kernel takes two processes whose threads
          // wait for each other's jobs for a deadlock.
          while (channel.tryLock() == null) {
            pause(file, deadline);
          }
          return action.run();
        }
      }
    } finally {
      HELD.remove(name);
    }
  }

  /**
   * Version 0.1.0 locks a file of this folder's name. Once that is replaced, such a writer fails
   * where it would otherwise fork a job.
   */
  private static void create(Path folder, long deadline) throws IOException {
    try {
      if (Files.isRegularFile(folder)) {
        hold(folder, folder.toString(), deadline, () -> Files.deleteIfExists(folder));
      }
      PrivateFiles.createDirectories(folder);
    } catch (IOException e) {
      if (!Files.isDirectory(folder)) { // Else another writer was quicker.
        throw e;
      }
    }
  }

  private static void pause(Path file, long deadline) throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("interrupted while waiting for " + file);
    } else if (System.nanoTime() - deadline > 0) {
      throw new IOException(
          "another writer has held " + file + " for " + TIMEOUT.toSeconds() + " seconds");
    }
    LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(100_000, 2_000_000));
  }
}
