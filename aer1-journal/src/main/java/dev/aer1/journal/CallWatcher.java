package dev.aer1.journal;

import static java.util.Objects.requireNonNull;

import dev.aer1.journal.async.Promises;
import dev.aer1.journal.write.Listeners;
import dev.aer1.model.Outcome;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Follows a call to its real end: a return, an exception, or the end of what it promised. A method
 * that takes a result throws {@link RecordingException} if the call is read-only and that result
 * could not be written.
 */
final class CallWatcher {
  /** A future can complete with itself. */
  private static final int MOST_NESTED = 8;

  private final ToolCall call;
  private final @Nullable Judge<?> exceptions;

  /** The judge, if there is one, reads what the tool throws. */
  CallWatcher(ToolCall call, @Nullable Judge<?> exceptions) {
    this.call = call;
    this.exceptions = exceptions;
  }

  ToolCall call() {
    return call;
  }

  /** Runs the tool, and ends the call if it throws. */
  <T extends @Nullable Object, E extends Throwable> T run(CheckedFunction<ToolCall, T, E> tool)
      throws E {
    try {
      return call.run(tool);
    } catch (Throwable thrown) {
      threw(thrown);
      throw thrown;
    }
  }

  void threw(Throwable thrown) {
    Judge<?> judge = exceptions;
    call.endQuietly(
        judge == null
            ? Ending.threw(thrown)
            : ask(() -> judge.threw(Ending.unwrapped(thrown)), null));
  }

  /** Ends the call, now or when its result has kept its promise. Returns what the caller gets. */
  <T extends @Nullable Object> T returned(T result) {
    if (result instanceof CompletionStage<?> stage && isReplaceable(stage)) {
      @SuppressWarnings("unchecked") // T cannot be narrower than CompletableFuture here.
      T recorded = (T) after(stage, value -> follow(value, 0));
      return recorded;
    }
    follow(result, 0);
    return result;
  }

  /** Ends the call as a judge reads its result. */
  <T extends @Nullable Object> void returned(T result, Judge<? super T> judge) {
    call.end(ask(() -> judge.returned(result), result));
  }

  /**
   * Returns a future that completes as the stage does, once its ending is taken. If its holder
   * cancels it, that is passed on to the stage.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // Neither callback throws.
  <T extends @Nullable Object> CompletableFuture<T> after(
      CompletionStage<T> stage, Consumer<T> onValue) {
    CompletableFuture<T> recorded = new CompletableFuture<>();
    stage.whenComplete(
        (value, thrown) -> {
          if (thrown != null) {
            threw(thrown);
            recorded.completeExceptionally(thrown);
            return;
          }
          try {
            onValue.accept(value);
            recorded.complete(value);
          } catch (RuntimeException | Error e) {
            recorded.completeExceptionally(e);
          }
        });
    recorded.whenComplete(
        (value, thrown) -> {
          if (thrown instanceof CancellationException) {
            stage.toCompletableFuture().cancel(true);
          }
        });
    return recorded;
  }

  private void follow(@Nullable Object result, int depth) {
    if (result != null
        && depth < MOST_NESTED
        && Promises.isOne(result)
        && Promises.watch(result, (value, thrown) -> promiseEnded(value, thrown, depth + 1))) {
      return;
    }
    if (depth == 0) {
      call.end(Ending.returned(result));
    } else {
      call.endQuietly(Ending.returned(result));
    }
  }

  private void promiseEnded(@Nullable Object value, @Nullable Throwable thrown, int depth) {
    if (thrown == null) {
      follow(value, depth);
    } else {
      threw(thrown);
    }
  }

  /**
   * Tells whether a plain {@link CompletableFuture} can stand in for a stage, whatever type its
   * caller expects. Any other stage has to be handed on as it is.
   */
  private static boolean isReplaceable(CompletionStage<?> stage) {
    ClassLoader loader = stage.getClass().getClassLoader();
    return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
  }

  private static Ending ask(Supplier<@Nullable Ending> judge, @Nullable Object result) {
    try {
      return requireNonNull(judge.get(), "the judge's ending");
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      Listeners.warn("The outcome of a call could not be judged", e);
      return Ending.of(Outcome.UNKNOWN).withOutputs(result);
    }
  }
}
