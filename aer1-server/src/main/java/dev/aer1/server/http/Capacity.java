package dev.aer1.server.http;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Bounds how much of something requests hold at once. Those that cannot get it soon get a 503. */
public final class Capacity {
  /** Work that may fail on the store or on the connection. */
  public interface Work {
    void run() throws IOException;
  }

  /** Work with a result. */
  public interface Task<T> {
    T run() throws IOException;
  }

  private final Semaphore free;
  private final Duration patience;

  public Capacity(int amount, Duration patience) {
    this.free = new Semaphore(amount, true);
    this.patience = patience;
  }

  public void using(int amount, Work work) throws IOException {
    compute(
        amount,
        () -> {
          work.run();
          return work;
        });
  }

  public <T> T compute(int amount, Task<T> task) throws IOException {
    try {
      if (!free.tryAcquire(amount, patience.toMillis(), TimeUnit.MILLISECONDS)) {
        throw ApiException.unavailable();
      }
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
      throw ApiException.unavailable();
    }
    try {
      return task.run();
    } finally {
      free.release(amount);
    }
  }
}
