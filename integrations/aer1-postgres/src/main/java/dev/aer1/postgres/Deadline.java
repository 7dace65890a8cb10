package dev.aer1.postgres;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The end of a wait. An interrupt neither cuts the wait short nor is lost. */
record Deadline(long nanoTime) {
  /** Waits at most so long, and tells whether the thing has happened. */
  interface Wait {
    boolean atMost(long nanos) throws InterruptedException;
  }

  static Deadline after(Duration timeout) {
    return new Deadline(System.nanoTime() + timeout.toNanos());
  }

  boolean hasPassed() {
    return System.nanoTime() - nanoTime >= 0;
  }

  boolean await(Wait wait) {
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return wait.atMost(nanoTime - System.nanoTime());
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Tells whether the future was done in time. */
  boolean awaitDone(CompletableFuture<?> future) {
    return await(
        nanos -> {
          try {
            future.get(nanos, TimeUnit.NANOSECONDS);
            return true;
          } catch (ExecutionException | TimeoutException e) {
            return future.isDone();
          }
        });
  }

  void sleep() {
    awaitDone(new CompletableFuture<>());
  }

  /** Returns the result of a future that is done, or throws what it failed with. */
  static <T> T resultOf(CompletableFuture<T> done) throws IOException {
    try {
      return done.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof IOException failure) {
        // Callers share a batch's failure, so each gets one of its own, with its own stack.
        throw new IOException(failure.getMessage(), failure.getCause());
      } else if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException thrown ? thrown : e;
    }
  }
}
