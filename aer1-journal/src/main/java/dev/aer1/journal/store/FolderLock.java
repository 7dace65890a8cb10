package dev.aer1.journal.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.aer1.verify.internal.PrivateFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps other threads and processes from writing a job.
 *
 * <p>The lock is not taken on the job's own file: Windows would block its readers, and POSIX drops
 * a process's lock when any of its threads, a reader say, closes that file. For the same reason
 * only one thread of a process may have a lock file open. The monitor that sees to that is an
 * interned string, the one kind of object that copies of this library in separate class loaders
 * share.
 *
 * <p>Jobs are spread over a fixed set of lock files, so none ever has to be deleted.
 */
final class FolderLock {
  static final String FOLDER = ".locks";

  private static final int LOCK_FILES = 64;
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  interface Action<T> {
    T run() throws IOException;
  }

  private FolderLock() {}

  static <T> T hold(Path directory, String jobId, Action<T> action) throws IOException {
    Path locks = directory.resolve(FOLDER);
    if (!Files.isDirectory(locks)) {
      PrivateFiles.createDirectories(locks);
    }
    String name = Integer.toString(Math.floorMod(jobId.hashCode(), LOCK_FILES));
    Path file = locks.toRealPath().resolve(name);
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    synchronized (("dev.aer1 lock " + file).intern()) {
      try (FileChannel channel = PrivateFiles.open(file, CREATE, WRITE)) {
        // A blocking lock has no time limit, and the kernel takes two processes whose threads wait
        // for each other's jobs for a deadlock.
        while (channel.tryLock() == null) {
          if (System.nanoTime() - deadline > 0) {
            throw new IOException("another process has held " + file + " for a minute");
          }
          LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(100_000, 2_000_000));
        }
        return action.run();
      }
    }
  }
}
