package dev.aer1.journal.capture.inspect;

import static dev.aer1.journal.capture.inspect.Ancestry.isJdk;

import dev.aer1.journal.capture.inspect.View.Members;
import dev.aer1.journal.capture.inspect.View.Omissions;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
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
public final class Throwables {
  private Throwables() {}

  /** Returns the message, without running an override of its getter. */
  public static @Nullable String messageOf(Throwable thrown) {
    return (String) read(thrown, "getMessage");
  }

  /** Returns the cause, without running an override of its getter. */
  public static @Nullable Throwable causeOf(Throwable thrown) {
    return (Throwable) read(thrown, "getCause");
  }

  /** Tells whether its class makes a message or a cause of its own, which is then not read. */
  public static boolean computes(Throwable thrown) {
    return isComputed(thrown, "getMessage") || isComputed(thrown, "getCause");
  }

  static View inspect(Throwable thrown) throws Throwable {
    Class<?> type = thrown.getClass();
    Map<String, @Nullable Object> members = new HashMap<>();
    List<String> omitted = new ArrayList<>();
    boolean hasOverride = false;
    for (String getter : List.of("getCause", "getMessage")) {
      boolean isOverridden = !isJdk(type.getMethod(getter).getDeclaringClass());
      Object value = read(thrown, getter);
      if (value != null) {
        members.put(getter.equals("getCause") ? "cause" : "message", value);
      }
      if (isComputed(thrown, getter)) {
        omitted.add(getter + "()");
      }
      hasOverride |= isOverridden;
    }
    if (hasOverride) {
      // Jackson, which alone knows what its annotations hide, does not describe exceptions here.
      boolean mayHide = Ancestry.of(type).hasJacksonAnnotations();
      for (Property property : Layout.of(type).properties()) {
        boolean isOwn = !isJdk(property.field().getDeclaringClass());
        if (isOwn && mayHide) {
          omitted.add(property.name());
        } else if (isOwn) {
          members.put(property.name(), property.read(thrown));
        }
      }
    }
    members.put("type", type.getName());
    return new Members(members.entrySet(), members.size(), Omissions.of(type, omitted));
  }

  private static boolean isComputed(Throwable thrown, String getter) {
    try {
      Method method = thrown.getClass().getMethod(getter);
      return !isJdk(method.getDeclaringClass()) && MethodBody.of(method).returned() == null;
    } catch (NoSuchMethodException | LinkageError unreadable) {
      return true;
    }
  }

  private static @Nullable Object read(Throwable thrown, String getter) {
    try {
      Method method = thrown.getClass().getMethod(getter);
      if (isJdk(method.getDeclaringClass())) {
        return Throwable.class.getMethod(getter).invoke(thrown);
      }
      Field field = MethodBody.of(method).returned();
      return field != null && Layout.open(field) ? field.get(thrown) : inherited(thrown, getter);
    } catch (Throwable unreadable) {
      return null; // Nothing may take the place of the tool's own exception.
    }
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
