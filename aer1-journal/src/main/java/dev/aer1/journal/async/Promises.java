package dev.aer1.journal.async;

import static java.util.Objects.requireNonNull;

import dev.aer1.journal.capture.inspect.Kind;
import dev.aer1.journal.write.Listeners;
import dev.aer1.model.json.Json;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Knows the results that only promise work, and which of them can be watched unnoticed. */
public final class Promises {
  private static final int MOST_ITEMS = 1000;
  private static final String JOB = "kotlinx.coroutines.Job";
  private static final String DEFERRED = "kotlinx.coroutines.Deferred";
  private static final String LISTENABLE = "com.google.common.util.concurrent.ListenableFuture";

  private static final Set<String> TYPES =
      Set.of(
          "java.lang.Process",
          "java.lang.Runnable",
          "java.util.concurrent.Callable",
          "java.util.concurrent.CompletionStage",
          "java.util.concurrent.Flow$Publisher",
          "java.util.concurrent.Future",
          "java.util.function.Supplier",
          "java.util.stream.BaseStream",
          "org.reactivestreams.Publisher",
          KotlinCoroutines.SUSPENDED,
          "kotlin.Function",
          "kotlin.sequences.Sequence",
          JOB,
          "kotlinx.coroutines.channels.ReceiveChannel",
          "kotlinx.coroutines.flow.Flow",
          "io.reactivex.CompletableSource",
          "io.reactivex.MaybeSource",
          "io.reactivex.ObservableSource",
          "io.reactivex.SingleSource",
          "io.reactivex.rxjava3.core.CompletableSource",
          "io.reactivex.rxjava3.core.MaybeSource",
          "io.reactivex.rxjava3.core.ObservableSource",
          "io.reactivex.rxjava3.core.SingleSource",
          "io.smallrye.mutiny.Uni",
          "io.vertx.core.Future",
          "okhttp3.Call",
          "retrofit2.Call",
          "scala.concurrent.Future",
          "dev.langchain4j.service.TokenStream",
          "org.springframework.web.context.request.async.DeferredResult",
          "org.springframework.web.context.request.async.WebAsyncTask");

  private static final ClassValue<Boolean> IS_PROMISE =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return !Collections.disjoint(TYPES, OptionalTypes.supertypes(type).keySet());
        }
      };

  /** Hears of a promise's end. It must not throw. */
  public interface Watcher {
    void ended(@Nullable Object value, @Nullable Throwable thrown);
  }

  private Promises() {}

  public static boolean isOne(@Nullable Object value) {
    return value != null && IS_PROMISE.get(value.getClass());
  }

  /** Tells a promise, or an optional, an array, a collection or a map that has one in it. */
  public static boolean holdsOne(@Nullable Object value) {
    if (value instanceof Json) {
      return false;
    }
    Object content = value instanceof Optional<?> optional ? optional.orElse(null) : value;
    return isOne(content) || (content != null && Kind.holds(content, Promises::isOne, MOST_ITEMS));
  }

  /**
   * Has a watcher told of a promise's end, now or later.
   *
   * @return false if that would start the work, consume its result or take a waiting thread
   */
  @SuppressWarnings("FutureReturnValueIgnored") // The watcher does not throw.
  public static boolean watch(Object promise, Watcher watcher) {
    try {
      if (promise instanceof CompletionStage<?> stage) {
        stage.whenComplete(watcher::ended);
        return true;
      }
      Map<String, Class<?>> types = OptionalTypes.supertypes(promise.getClass());
      Class<?> job = types.get(JOB);
      if (job != null) {
        return watchJob(promise, job, types.get(DEFERRED), watcher);
      }
      return promise instanceof Future<?> future
          && watchFuture(future, types.get(LISTENABLE), watcher);
    } catch (ReflectiveOperationException | RuntimeException e) {
      Listeners.warn("A tool's result could not be watched; its outcome will be unknown", e);
      return false;
    }
  }

  private static boolean watchFuture(
      Future<?> future, @Nullable Class<?> listenable, Watcher watcher)
      throws ReflectiveOperationException {
    Runnable read = () -> read(future, watcher);
    if (listenable != null) {
      Executor direct = Runnable::run;
      listenable
          .getMethod("addListener", Runnable.class, Executor.class)
          .invoke(future, read, direct);
      return true;
    }
    // Another kind of future may do its work in get().
    boolean readable =
        (future instanceof FutureTask || future instanceof ForkJoinTask) && future.isDone();
    if (readable) {
      read.run();
    }
    return readable;
  }

  /** Reads a future that is done. Some refuse that to a thread which is interrupted. */
  private static void read(Future<?> done, Watcher watcher) {
    boolean interrupted = Thread.interrupted();
    Object value = null;
    Throwable thrown = null;
    try {
      value = done.get();
    } catch (ExecutionException e) {
      thrown = e.getCause() == null ? e : e.getCause();
    } catch (CancellationException e) {
      thrown = e;
    } catch (InterruptedException e) {
      interrupted = true;
      value = done;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
    watcher.ended(value, thrown);
  }

  private static boolean watchJob(
      Object promise, Class<?> job, @Nullable Class<?> deferred, Watcher watcher)
      throws ReflectiveOperationException {
    if (!is(promise, job, "isActive")
        && !is(promise, job, "isCompleted")
        && !is(promise, job, "isCancelled")) {
      return false; // It is lazy, and may never be started.
    }
    Method getCompleted = deferred == null ? null : deferred.getMethod("getCompleted");
    Class<?> function = OptionalTypes.beside(job, "kotlin.jvm.functions.Function1");
    Object handler =
        OptionalTypes.implement(
            function,
            cause -> {
              boolean hasValue = cause == null && getCompleted != null;
              watcher.ended(
                  hasValue ? valueOf(promise, requireNonNull(getCompleted)) : null,
                  (Throwable) cause);
              return null;
            },
            null);
    job.getMethod("invokeOnCompletion", function).invoke(promise, handler);
    return true;
  }

  private static boolean is(Object promise, Class<?> type, String state)
      throws ReflectiveOperationException {
    return Boolean.TRUE.equals(type.getMethod(state).invoke(promise));
  }

  /** A value that cannot be read leaves the promise itself, which ends as unknown. */
  private static @Nullable Object valueOf(Object deferred, Method getCompleted) {
    try {
      return getCompleted.invoke(deferred);
    } catch (ReflectiveOperationException e) {
      return deferred;
    }
  }
}
