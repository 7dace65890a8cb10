package dev.aer1.journal.async;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Kotlin's calling convention for {@code suspend} functions, which is stable since Kotlin 1.3. */
public final class KotlinCoroutines {
  /** The class of the marker that a function returns when it suspends. */
  static final String SUSPENDED = "kotlin.coroutines.intrinsics.CoroutineSingletons";

  private final Class<?> continuation;
  private final Class<?> function;
  private final Method getContext;
  private final Method resumeWith;
  private final Method create;
  private final Method intercepted;
  private final Method createFailure;
  private final Object suspended;

  private KotlinCoroutines(Class<?> continuation) throws ReflectiveOperationException {
    this.continuation = continuation;
    this.function = OptionalTypes.beside(continuation, "kotlin.jvm.functions.Function1");
    this.getContext = continuation.getMethod("getContext");
    this.resumeWith = continuation.getMethod("resumeWith", Object.class);
    this.createFailure =
        OptionalTypes.beside(continuation, "kotlin.ResultKt")
            .getMethod("createFailure", Throwable.class);
    Class<?> intrinsics =
        OptionalTypes.beside(continuation, "kotlin.coroutines.intrinsics.IntrinsicsKt");
    this.create = open(intrinsics, "createCoroutineUnintercepted", function, continuation);
    this.intercepted = open(intrinsics, "intercepted", continuation);
    this.suspended = requireNonNull(invoke(open(intrinsics, "getCOROUTINE_SUSPENDED"), null));
  }

  /** Returns null unless the method is a {@code suspend} function. */
  public static @Nullable KotlinCoroutines ifSuspending(Method method) {
    Class<?>[] types = method.getParameterTypes();
    if (types.length == 0
        || !types[types.length - 1].getName().equals("kotlin.coroutines.Continuation")) {
      return null;
    }
    try {
      return new KotlinCoroutines(types[types.length - 1]);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(
          "cannot record the suspend function "
              + method.getName()
              + ". On the module path, open kotlin.stdlib/kotlin.coroutines.intrinsics to dev.aer1.journal",
          e);
    }
  }

  /** Returns the exception in a failed {@code kotlin.Result}, and null for any other value. */
  public static @Nullable Throwable failureIn(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    Class<?> type = value.getClass();
    try {
      return switch (type.getName()) {
        case "kotlin.Result" -> failureIn(type.getMethod("unbox-impl").invoke(value));
        case "kotlin.Result$Failure" -> (Throwable) type.getField("exception").get(value);
        default -> null;
      };
    } catch (ReflectiveOperationException e) {
      return e;
    }
  }

  @SuppressWarnings("ReferenceEquality") // The marker is a singleton.
  public boolean isSuspended(@Nullable Object result) {
    return result == suspended;
  }

  /** Returns a continuation that passes its result through a step, and then resumes the caller. */
  public Object before(Object caller, UnaryOperator<@Nullable Object> step) {
    Object completion =
        OptionalTypes.implement(
            continuation,
            result -> invoke(resumeWith, caller, step.apply(result)),
            invoke(getContext, caller));
    // Dispatchers intercept only Kotlin's own frames. Without one, a function that ends in a tail
    // call would resume its caller on the wrong thread. This one starts, and suspends at once.
    Object frame =
        invoke(
            create, null, OptionalTypes.implement(function, self -> suspended, null), completion);
    invoke(resumeWith, frame, "any value but a failure");
    return requireNonNull(frame);
  }

  /** Hands the caller an exception as if the function had suspended, and returns the marker. */
  public Object throwLater(Object caller, Throwable thrown) {
    invoke(resumeWith, invoke(intercepted, null, caller), failure(thrown));
    return suspended;
  }

  public Object failure(Throwable thrown) {
    return requireNonNull(invoke(createFailure, null, thrown));
  }

  /** The public class inherits these functions from classes that are not public. */
  private static Method open(Class<?> type, String name, Class<?>... parameters)
      throws ReflectiveOperationException {
    Method method = type.getMethod(name, parameters);
    if (!method.trySetAccessible()) {
      throw new IllegalAccessException(method.toString());
    }
    return method;
  }

  private static @Nullable Object invoke(
      Method method, @Nullable Object target, @Nullable Object... arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException own ? own : new IllegalStateException(e);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
