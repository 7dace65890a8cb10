package dev.aer1.server.http;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BiConsumer;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.IO;

/**
 * Sends answers without holding a thread while a client is slow.
 *
 * <p>A long answer still holds a connection and memory. When those run short, the one that has
 * waited longest for its client is cut off, so slow readers never keep out a new one.
 */
final class Transfers {
  static final int CHUNK_BYTES = 64 << 10;
  private static final long MEMORY_BYTES = 128 << 20;

  /** With this as each one's least weight, at most 512 long answers are under way. */
  private static final long LEAST_WEIGHT = 256 << 10;

  private final Executor senders;
  private final BiConsumer<String, Throwable> failures;

  /** In the order of their last progress. Guarded by this, as is the weight. */
  private final Set<Transfer> underWay = new LinkedHashSet<>();

  private long weight;

  Transfers(Executor senders, BiConsumer<String, Throwable> failures) {
    this.senders = senders;
    this.failures = failures;
  }

  /** Sends the answer that a route chose, and then completes the callback. */
  void send(Exchange exchange, Callback done) {
    Transfer transfer = new Transfer(exchange, done);
    if (transfer.left > CHUNK_BYTES) {
      admit(transfer).forEach(stalled -> stalled.exchange.disconnect());
    }
    transfer.sendChunk();
  }

  /** Returns the transfers that have to make room. */
  private synchronized List<Transfer> admit(Transfer transfer) {
    List<Transfer> stalled = new ArrayList<>();
    while (weight + transfer.weight > MEMORY_BYTES && !underWay.isEmpty()) {
      Transfer oldest = underWay.iterator().next();
      release(oldest);
      stalled.add(oldest);
    }
    underWay.add(transfer);
    weight += transfer.weight;
    return stalled;
  }

  private synchronized void progressed(Transfer transfer) {
    if (underWay.remove(transfer)) {
      underWay.add(transfer);
    }
  }

  private synchronized void release(Transfer transfer) {
    if (underWay.remove(transfer)) {
      weight -= transfer.weight;
    }
  }

  /** One answer. Each chunk is read when the one before has been written. */
  private final class Transfer implements Callback {
    private final Exchange exchange;
    private final Callback done;
    private final long weight;
    private long left;

    Transfer(Exchange exchange, Callback done) {
      this.exchange = exchange;
      this.done = done;
      this.weight = Math.max(LEAST_WEIGHT, exchange.answer().memory());
      this.left = exchange.method().equals("HEAD") ? 0 : exchange.answer().length();
    }

    void sendChunk() {
      byte[] chunk;
      try {
        chunk = exchange.answer().content().readNBytes((int) Math.min(left, CHUNK_BYTES));
      } catch (IOException | RuntimeException | Error e) {
        failures.accept("a download broke off", e);
        failed(e);
        return;
      }
      left = chunk.length == 0 ? 0 : left - chunk.length;
      exchange.write(left == 0, chunk, this);
    }

    @Override
    public void succeeded() {
      if (left == 0) {
        end();
        done.succeeded();
        return;
      }
      progressed(this);
      try {
        // Long answers take turns on threads of their own, however slow the store is.
        senders.execute(this::sendChunk);
      } catch (RejectedExecutionException stopping) {
        failed(stopping);
      }
    }

    @Override
    public void failed(Throwable cause) {
      end();
      done.failed(cause);
    }

    private void end() {
      release(this);
      IO.close(exchange.answer().content());
    }
  }
}
