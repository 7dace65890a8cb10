package dev.aer1.journal.capture.inspect;

import static dev.aer1.journal.capture.inspect.Ancestry.isJdk;

import dev.aer1.journal.capture.inspect.View.Members;
import dev.aer1.journal.capture.inspect.View.Omissions;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An exception is its type, its message and its cause. Where its class computes one of those, it is
 * what its constructor was given, and the class's own properties.
 */
final class Throwables {
  private Throwables() {}

  static View inspect(Throwable thrown) throws Throwable {
    Class<?> type = thrown.getClass();
    Map<String, @Nullable Object> members = new HashMap<>();
    List<String> computed = new ArrayList<>();
    for (String getter : List.of("getCause", "getMessage")) {
      Method method = type.getMethod(getter);
      boolean isOverridden = !isJdk(method.getDeclaringClass());
      Object value =
          isOverridden
              ? inherited(thrown, getter)
              : Throwable.class.getMethod(getter).invoke(thrown);
      if (value != null) {
        members.put(getter.equals("getCause") ? "cause" : "message", value);
      }
      if (isOverridden && MethodBody.of(method).returned() == null) {
        computed.add(getter + "()");
      }
      for (Property property : isOverridden ? Layout.of(type).properties() : List.<Property>of()) {
        if (!isJdk(property.field().getDeclaringClass())) {
          members.put(property.name(), property.read(thrown));
        }
      }
    }
    members.put("type", type.getName());
    return new Members(members.entrySet(), members.size(), Omissions.of(type, computed));
  }

  /**
   * Calls the JDK's own getter, as {@code super.getMessage()} would. Its module may forbid that.
   */
  private static @Nullable Object inherited(Throwable thrown, String getter) throws Throwable {
    Class<?> first = thrown.getClass();
    while (!isJdk(first.getSuperclass())) {
      first = first.getSuperclass();
    }
    Throwables.class.getModule().addReads(first.getModule());
    try {
      return MethodHandles.privateLookupIn(first, MethodHandles.lookup())
          .unreflectSpecial(first.getSuperclass().getMethod(getter), first)
          .invoke(thrown);
    } catch (IllegalAccessException closed) {
      return null;
    }
  }
}
