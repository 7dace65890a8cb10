package dev.aer1.journal.chain;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Runs a step at the store in spite of interrupts, which close a file channel and fail a pooled
 * connection. The flag is put aside and restored, and a step that an interrupt broke is run again.
 */
public final class Uninterruptibly {
  private static final int MOST_TRIES = 100;

  /** Work that can safely be repeated. */
  public interface Step<T extends @Nullable Object> {
    /** Does it. */
    T run() throws IOException;
  }

  private Uninterruptibly() {}

  /** Returns what the step returns. */
  public static <T extends @Nullable Object> T run(Step<T> step) throws IOException {
    boolean interrupted = false;
    try {
      for (int tries = 1; ; tries++) {
        interrupted |= Thread.interrupted();
        try {
          return step.run();
        } catch (IOException | RuntimeException | Error e) {
          if (!Thread.currentThread().isInterrupted() || tries == MOST_TRIES) {
            throw e;
          }
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
