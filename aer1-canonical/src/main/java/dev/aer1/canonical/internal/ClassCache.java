package dev.aer1.canonical.internal;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * A value for each class, which keeps no class loader alive. A {@link ClassValue} alone would hang
 * our objects on the JDK's classes, so that an application with this library in it could never be
 * unloaded. Thread-safe.
 */
public final class ClassCache<T> {
  private final Function<Class<?>, T> compute;
  private final Map<Class<?>, T> lasting = new ConcurrentHashMap<>();
  private final ClassValue<T> unloadable =
      new ClassValue<>() {
        @Override
        protected T computeValue(Class<?> type) {
          return compute.apply(type);
        }
      };

  public ClassCache(Function<Class<?>, T> compute) {
    this.compute = compute;
  }

  public T get(Class<?> type) {
    T value = lasting.get(type);
    if (value != null) {
      return value;
    } else if (!isLasting(type)) {
      return unloadable.get(type);
    }
    value = compute.apply(type); // Not under the map's lock, as this may load classes.
    return Objects.requireNonNullElse(lasting.putIfAbsent(type, value), value);
  }

  /** Tells whether a class stays loaded for as long as this library does. */
  public static boolean isLasting(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    ClassLoader ours = ClassCache.class.getClassLoader();
    while (ours != null && !ours.equals(loader)) {
      ours = ours.getParent();
    }
    return Objects.equals(ours, loader);
  }
}
