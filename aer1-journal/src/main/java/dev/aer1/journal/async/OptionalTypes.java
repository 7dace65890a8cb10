package dev.aer1.journal.async;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Works with the types of libraries that the application may have and this module does not. */
final class OptionalTypes {
  private OptionalTypes() {}

  /** Returns a class and all that it extends or implements, by name. */
  static Map<String, Class<?>> supertypes(Class<?> type) {
    Map<String, Class<?>> all = new HashMap<>();
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      all.put(level.getName(), level);
      for (Class<?> implemented : level.getInterfaces()) {
        all.putAll(supertypes(implemented));
      }
    }
    return all;
  }

  /** Loads a class of the same library as another. */
  static Class<?> beside(Class<?> known, String name) throws ClassNotFoundException {
    return Class.forName(name, true, known.getClassLoader());
  }

  /** Implements an interface whose methods take one argument, or else are getters of one value. */
  static Object implement(
      Class<?> type, UnaryOperator<@Nullable Object> body, @Nullable Object property) {
    return Proxy.newProxyInstance(
        type.getClassLoader(),
        new Class<?>[] {type},
        (self, method, arguments) ->
            switch (method.getName()) {
              case "equals" -> self == requireNonNull(arguments)[0];
              case "hashCode" -> System.identityHashCode(self);
              case "toString" -> "a recording " + type.getSimpleName();
              default -> arguments == null ? property : body.apply(arguments[0]);
            });
  }
}
