package dev.aer1.journal.capture.inspect;

import dev.aer1.journal.capture.inspect.View.Labelled;
import dev.aer1.journal.capture.inspect.View.Masked;
import dev.aer1.journal.capture.inspect.View.Unread;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A field that its class exposes.
 *
 * @param accessor null for a public field. It is called only if the field is closed to reflection,
 *     and then does nothing but return it.
 * @param isLazy whether the accessor fills the field when it is empty
 * @param isMasked whether the class hides the value when it shows it
 * @param label the name of the class, if that tells more of the value than the property's does
 */
record Property(
    String name,
    Field field,
    boolean isOpen,
    @Nullable Method accessor,
    boolean isLazy,
    boolean isMasked,
    @Nullable String label) {
  static Property plain(String name, Field field, boolean isOpen, @Nullable Method accessor) {
    return new Property(name, field, isOpen, accessor, false, false, null);
  }

  @Nullable Object read(Object owner) throws Throwable {
    if (Hibernate.isUnloadedField(owner, field)) {
      return Unread.unloaded(field.getType());
    }
    return dressed(isOpen || accessor == null ? field.get(owner) : accessor.invoke(owner));
  }

  /** Adds what the class says about a value of this property. */
  @Nullable Object dressed(@Nullable Object value) {
    if (isLazy && (value instanceof AtomicReference<?> holder ? holder.get() : value) == null) {
      return Unread.unloaded(field.getType());
    }
    return isMasked ? new Masked(value) : label == null ? value : new Labelled(label, value);
  }
}
