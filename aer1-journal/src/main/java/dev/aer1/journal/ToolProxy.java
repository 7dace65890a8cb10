package dev.aer1.journal;

import static java.util.Objects.requireNonNull;

import dev.aer1.journal.async.KotlinCoroutines;
import dev.aer1.journal.proxy.Argument;
import dev.aer1.journal.proxy.ParameterNames;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes each method of an interface a recorded tool. */
final class ToolProxy implements InvocationHandler {
  private final ReceiptingToolWrapper wrapper;
  private final Object target;
  private final Map<Method, ToolMethod> tools = new HashMap<>();

  private record ToolMethod(
      Method method, Tool tool, List<Argument> arguments, @Nullable KotlinCoroutines suspending) {}

  ToolProxy(ReceiptingToolWrapper wrapper, Class<?> type, Object target) {
    this.wrapper = wrapper;
    this.target = target;
    for (Method method : type.getMethods()) {
      if (Modifier.isStatic(method.getModifiers())) {
        continue;
      }
      if (!method.trySetAccessible()) {
        throw new IllegalArgumentException(
            type.getName() + " is out of reach: export or open its package to dev.aer1.journal");
      }
      tools.put(method, declare(type, method));
    }
  }

  @Override
  public @Nullable Object invoke(
      Object proxy, Method method, @Nullable Object @Nullable [] arguments) throws Throwable {
    ToolMethod tool = tools.get(method);
    if (tool == null) {
      // Only Object's methods are not tools. A proxy equals itself alone.
      boolean isEquals = arguments != null;
      return isEquals ? isSame(proxy, requireNonNull(arguments)[0]) : call(method, null);
    }
    Map<String, @Nullable Object> inputs = new HashMap<>();
    for (int i = 0; arguments != null && i < tool.arguments.size(); i++) {
      Argument argument = tool.arguments.get(i);
      inputs.put(argument.name(), argument.recorded(arguments[i]));
    }
    CallWatcher watcher = wrapper.watch(tool.tool, inputs, null);
    return tool.suspending == null
        ? returned(watcher, run(watcher, tool.method, arguments))
        : runSuspending(watcher, tool.method, requireNonNull(arguments), tool.suspending);
  }

  @SuppressWarnings("NullAway") // It cannot see that the function's type argument may be null.
  private @Nullable Object run(
      CallWatcher watcher, Method method, @Nullable Object @Nullable [] arguments)
      throws Throwable {
    return watcher.run(call -> call(method, arguments));
  }

  @SuppressWarnings("NullAway") // It cannot see that the type argument may be null.
  private static @Nullable Object returned(CallWatcher watcher, @Nullable Object result) {
    return watcher.returned(result);
  }

  /** The function either returns or throws at once, or later resumes its last argument. */
  private @Nullable Object runSuspending(
      CallWatcher watcher, Method method, @Nullable Object[] arguments, KotlinCoroutines kotlin)
      throws Throwable {
    Object caller = requireNonNull(arguments[arguments.length - 1]);
    arguments[arguments.length - 1] =
        kotlin.before(caller, result -> resumed(watcher, result, kotlin));
    Object result;
    try {
      result = run(watcher, method, arguments);
    } catch (RuntimeException | Error unchecked) {
      throw unchecked;
    } catch (Throwable checked) {
      // Kotlin declares no exceptions, so the proxy would wrap this one in another.
      return kotlin.throwLater(caller, checked);
    }
    return kotlin.isSuspended(result) ? result : returned(watcher, result);
  }

  private static @Nullable Object resumed(
      CallWatcher watcher, @Nullable Object result, KotlinCoroutines kotlin) {
    Throwable failure = KotlinCoroutines.failureIn(result);
    if (failure != null) {
      watcher.threw(failure);
      return result;
    }
    try {
      return returned(watcher, result);
    } catch (RuntimeException | Error e) {
      return kotlin.failure(e);
    }
  }

  private static boolean isSame(Object proxy, @Nullable Object other) {
    return proxy == other;
  }

  private @Nullable Object call(Method method, @Nullable Object @Nullable [] arguments)
      throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private ToolMethod declare(Class<?> type, Method method) {
    String name = type.getSimpleName() + "." + method.getName();
    Method declaring = declaringMethod(method);
    DeclaredTool declared = declaring.getAnnotation(DeclaredTool.class);
    List<String> named = declared == null ? List.of() : List.of(declared.parameters());
    KotlinCoroutines suspending = KotlinCoroutines.ifSuspending(method);
    int count = method.getParameterCount() - (suspending == null ? 0 : 1);
    if (!named.isEmpty() && (named.size() != count || Set.copyOf(named).size() != count)) {
      throw new IllegalArgumentException(name + " needs one distinct name for each parameter");
    }
    Tool ofInterface = Tool.declaredOn(method, name).orElse(Tool.of(name));
    return new ToolMethod(
        method,
        Tool.declaredOn(declaring, name).map(own -> own.orElse(ofInterface)).orElse(ofInterface),
        named.isEmpty()
            ? argumentsOf(method).subList(0, count)
            : named.stream().map(Argument::declaredAs).toList(),
        suspending);
  }

  private List<Argument> argumentsOf(Method method) {
    Parameter[] parameters = method.getParameters();
    List<String> names =
        ParameterNames.of(method, target.getClass())
            .orElseGet(() -> Stream.of(parameters).map(Parameter::getName).toList());
    return IntStream.range(0, parameters.length)
        .mapToObj(i -> Argument.foundAs(names.get(i), parameters[i]))
        .toList();
  }

  private Method declaringMethod(Method method) {
    try {
      Method implementation =
          target.getClass().getMethod(method.getName(), method.getParameterTypes());
      return implementation.isAnnotationPresent(DeclaredTool.class) ? implementation : method;
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException("the target does not implement " + method, e);
    }
  }
}
