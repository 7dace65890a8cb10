package dev.aer1.cli.gateway;

import dev.aer1.journal.threads.Daemons;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Records the frames of one direction side by side, so that they share fsyncs, and passes them on
 * in the order in which they came. Frames about the same request or task are also recorded in that
 * order. One thread submits.
 */
final class FramePipeline {
  /** A frame takes one, and another for each MiB. With none left, the sender has to wait. */
  private static final int SLOTS = 64;

  private final Executor threads =
      Executors.newCachedThreadPool(task -> Daemons.of("aer1-gateway", task));
  private final Semaphore slots = new Semaphore(SLOTS);
  private final Map<Object, CompletableFuture<Runnable>> latest = new ConcurrentHashMap<>();
  private final Consumer<Throwable> onFault;
  private CompletableFuture<?> passedOn = CompletableFuture.completedFuture(null);

  /** After a fault, nothing more is passed on. */
  FramePipeline(Consumer<Throwable> onFault) {
    this.onFault = onFault;
  }

  /**
   * Takes a frame.
   *
   * @param recorder records it, and returns what passes it on
   */
  @SuppressWarnings("FutureReturnValueIgnored") // A fault comes out at the end of the chain.
  void submit(int size, Set<?> subjects, Supplier<Runnable> recorder) {
    int taken = Math.min(SLOTS, 1 + (size >> 20));
    slots.acquireUninterruptibly(taken);
    CompletableFuture<?>[] earlier =
        subjects.stream()
            .map(latest::get)
            .filter(Objects::nonNull)
            .toArray(CompletableFuture<?>[]::new);
    // Held back until the chain is built, so that this thread never does a frame's work.
    CompletableFuture<Boolean> go = new CompletableFuture<>();
    CompletableFuture<Runnable> recorded =
        go.runAfterBoth(CompletableFuture.allOf(earlier), () -> {})
            .thenApplyAsync(ready -> recorder.get(), threads);
    subjects.forEach(subject -> latest.put(subject, recorded));
    passedOn = recorded.thenAcceptBoth(passedOn, (passOn, previous) -> passOn.run());
    passedOn.whenComplete(
        (done, fault) -> {
          subjects.forEach(subject -> latest.remove(subject, recorded));
          if (fault != null) {
            onFault.accept(Objects.requireNonNullElse(fault.getCause(), fault));
          }
          slots.release(taken);
        });
    go.complete(true);
  }

  /** Waits until every frame has been passed on. */
  void drain() {
    slots.acquireUninterruptibly(SLOTS);
    slots.release(SLOTS);
  }

  boolean isEmpty() {
    return slots.availablePermits() == SLOTS;
  }
}
