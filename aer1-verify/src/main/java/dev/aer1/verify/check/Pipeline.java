package dev.aer1.verify.check;

import dev.aer1.verify.io.LineReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Checks lines on several threads and hands on the results in order, on the calling thread.
 *
 * <p>Batches are offered to the common pool, and the caller does any that no one has taken. So a
 * busy pool only slows it. A few small batches are in flight at a time, and a long line is checked
 * with nothing else in memory.
 */
final class Pipeline {
  private static final int BATCH_BYTES = 128 << 10;
  private static final int BATCH_LINES = 256;
  private static final int LONG_LINE = 256 << 10;
  private static final int IN_FLIGHT = Math.min(12, 4 * Runtime.getRuntime().availableProcessors());

  private final Function<LineReader.Line, CheckedRecord> check;
  private final Consumer<CheckedRecord> sink;
  private final Deque<Batch> inFlight = new ArrayDeque<>();
  private Batch filling = new Batch();

  Pipeline(Function<LineReader.Line, CheckedRecord> check, Consumer<CheckedRecord> sink) {
    this.check = check;
    this.sink = sink;
  }

  void add(LineReader.Line line) {
    if (line.bytes().length > LONG_LINE) {
      drain();
      sink.accept(check.apply(line));
      return;
    }
    filling.lines.add(line);
    filling.bytes += line.bytes().length;
    if (filling.bytes >= BATCH_BYTES || filling.lines.size() == BATCH_LINES) {
      ForkJoinPool.commonPool().execute(enqueue());
      if (inFlight.size() > IN_FLIGHT) {
        finishOldest();
      }
    }
  }

  /** Returns once every line so far has been handed on. */
  void drain() {
    enqueue();
    while (!inFlight.isEmpty()) {
      finishOldest();
    }
  }

  private Batch enqueue() {
    Batch batch = filling;
    inFlight.add(batch);
    filling = new Batch();
    return batch;
  }

  private void finishOldest() {
    Batch oldest = inFlight.element();
    for (Iterator<Batch> batches = inFlight.iterator();
        batches.hasNext() && !oldest.done.isDone(); ) {
      batches.next().run();
    }
    inFlight.remove();
    oldest.done.join();
    oldest.results.forEach(sink);
    // The pool's queue may still hold the batch.
    oldest.results.clear();
  }

  private final class Batch implements Runnable {
    final List<LineReader.Line> lines = new ArrayList<>();
    final List<CheckedRecord> results = new ArrayList<>();
    final CompletableFuture<Boolean> done = new CompletableFuture<>();
    private final AtomicBoolean taken = new AtomicBoolean();
    int bytes;

    @Override
    public void run() {
      if (taken.getAndSet(true)) {
        return;
      }
      try {
        for (LineReader.Line line : lines) {
          results.add(check.apply(line));
        }
        lines.clear();
        done.complete(true);
      } catch (RuntimeException | Error e) {
        done.completeExceptionally(e);
      }
    }
  }
}
