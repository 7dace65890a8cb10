package dev.aer1.benchmarks;

import dev.aer1.benchmarks.harness.Contender;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/** So many threads that make calls at once. */
record Crowd(ExecutorService threads, int size) implements AutoCloseable {
  /** Makes one call on the thread with this number. */
  @FunctionalInterface
  interface Caller {
    void make(int thread, Call call) throws Exception;
  }

  /** Returns a contender in whose turn each thread makes all the calls. It is timed per call. */
  Contender making(List<Call> calls, Caller caller) {
    List<Callable<Integer>> shares = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      int thread = i;
      shares.add(
          () -> {
            for (Call call : calls) {
              caller.make(thread, call);
            }
            return calls.size();
          });
    }
    return Contender.once(
            () -> {
              int done = 0;
              for (Future<Integer> share : threads.invokeAll(shares)) {
                done += share.get();
              }
              return done;
            })
        .per((double) size * calls.size());
  }

  @Override
  public void close() {
    threads.shutdown();
  }
}
