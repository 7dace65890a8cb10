package dev.aer1.adapter.internal;

import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what a framework has no accessor for. A guess could mislabel a call, so none is made. */
public final class HostFields {
  private HostFields() {}

  /**
   * Returns the value of a field of an object's class or of a superclass.
   *
   * @throws IllegalStateException if it is missing, null or of another type
   */
  public static <T> T read(Object owner, String name, Class<T> type) {
    try {
      for (Class<?> level = owner.getClass(); level != null; level = level.getSuperclass()) {
        for (Field field : level.getDeclaredFields()) {
          if (field.getName().equals(name)) {
            field.setAccessible(true);
            Object value = field.get(owner);
            if (type.isInstance(value)) {
              return type.cast(value);
            }
          }
        }
      }
    } catch (IllegalAccessException | InaccessibleObjectException e) {
      throw unsupported(owner.getClass().getName() + "." + name + " is out of reach", e);
    }
    throw unsupported(
        owner.getClass().getName() + " has no " + type.getSimpleName() + " " + name, null);
  }

  /**
   * Checks that the framework has these classes, and so fails at set-up where an earlier version
   * would fail in the middle of a request.
   *
   * @param version the oldest that has them all, such as "LangChain4j 1.24.0"
   */
  public static void require(String version, Class<?> adapter, String... classes) {
    for (String name : classes) {
      try {
        Class.forName(name, false, adapter.getClassLoader());
      } catch (ClassNotFoundException | LinkageError e) {
        throw unsupported("they need " + version + " or later, and this one lacks " + name, e);
      }
    }
  }

  /** Says that the framework differs from the versions that the adapter knows. */
  public static IllegalStateException unsupported(String difference, @Nullable Throwable cause) {
    return new IllegalStateException(
        "AER-1 receipts do not support this version of the framework: " + difference, cause);
  }

  /** Tells whether an object's class, or a superclass, is in a package or below it. */
  public static boolean descendsFrom(Object object, String packagePrefix) {
    return Stream.<Class<?>>iterate(object.getClass(), Objects::nonNull, Class::getSuperclass)
        .anyMatch(type -> type.getName().startsWith(packagePrefix));
  }
}
