package dev.aer1.mcp;

import static java.util.Objects.requireNonNull;

import dev.aer1.journal.Ending;
import dev.aer1.journal.Tool;
import dev.aer1.journal.ToolCall;
import dev.aer1.mcp.wire.CallPlace;
import dev.aer1.model.Outcome;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;
import reactor.util.context.Context;

/** One executed call of a reactive handler. Thread-safe. */
final class ReactiveCall {
  private final Executor writer;
  private final AtomicBoolean over = new AtomicBoolean();
  private final CompletableFuture<Ending> ending = new CompletableFuture<>();
  private final CompletableFuture<Boolean> recorded = new CompletableFuture<>();
  private volatile @Nullable ToolCall call;

  /** The writer runs each step that waits for the store. */
  ReactiveCall(Executor writer) {
    this.writer = writer;
  }

  /**
   * Records the start, and then subscribes to the handler. An error or a cancellation ends the
   * call; any other ending is the handler's to tell.
   */
  <T> Mono<T> run(Supplier<CallPlace> where, Tool tool, Object inputs, Supplier<Mono<T>> handler) {
    return Mono.create(
        sink -> {
          Disposable.Swap running = Disposables.swap();
          sink.onCancel(
              () -> {
                cancel();
                running.dispose();
              });
          Runnable body = () -> running.update(subscribe(handler, sink));
          writer.execute(() -> begin(where, tool, inputs, body, sink));
        });
  }

  /** Returns the call, to a handler that is running. */
  ToolCall call() {
    return requireNonNull(call);
  }

  /**
   * Records the ending, unless there was one, and completes once it is written. It fails if the
   * tool is read-only and the write did.
   */
  <T> Mono<T> end(Ending how) {
    return Mono.defer(
        () -> {
          tell(how);
          return Mono.fromFuture(recorded, true).then(Mono.empty());
        });
  }

  /** Records that the handler gave no result. */
  <T> Mono<T> endEmpty() {
    return end(noResult());
  }

  /** Records an error, and passes it on. */
  <T> Mono<T> fail(Throwable thrown) {
    return end(Ending.threw(thrown)).onErrorComplete().then(Mono.error(thrown));
  }

  void cancel() {
    tell(Ending.of(Outcome.CANCELLED));
  }

  static Ending noResult() {
    return Ending.of(Outcome.UNKNOWN).withError("the handler ended without a result");
  }

  private void tell(Ending how) {
    if (over.compareAndSet(false, true)) {
      writer.execute(() -> ending.complete(how));
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback does not throw.
  private void begin(
      Supplier<CallPlace> where, Tool tool, Object inputs, Runnable body, MonoSink<?> sink) {
    CallPlace place = null;
    try {
      place = where.get();
      Runnable onEnd = place.onEnd();
      place
          .tools()
          .recordAsync(tool, inputs, started -> start(started, body), how -> how)
          .whenComplete((how, unwritten) -> finish(onEnd, unwritten));
    } catch (RuntimeException | Error e) {
      if (place != null) {
        place.onEnd().run();
      }
      sink.error(e);
    }
  }

  private CompletableFuture<Ending> start(ToolCall started, Runnable body) {
    call = started;
    if (!over.get()) {
      body.run();
    }
    return ending;
  }

  private <T> Disposable subscribe(Supplier<Mono<T>> handler, MonoSink<T> sink) {
    return Mono.defer(handler)
        .onErrorResume(this::fail)
        .subscribe(sink::success, sink::error, sink::success, Context.of(sink.contextView()));
  }

  private void finish(Runnable onEnd, @Nullable Throwable unwritten) {
    onEnd.run();
    if (unwritten == null) {
      recorded.complete(true);
    } else {
      recorded.completeExceptionally(unwritten);
    }
  }
}
