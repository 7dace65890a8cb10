package dev.aer1.journal.capture.inspect;

import dev.aer1.journal.capture.inspect.View.Labelled;
import dev.aer1.journal.capture.inspect.View.Masked;
import dev.aer1.journal.capture.inspect.View.Unread;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * A field that its class exposes.
 *
 * @param accessor null for a public field. It is called only if the field is closed to reflection,
 *     and then does nothing but return it.
 * @param isMasked whether the class hides the value when it shows it
 * @param label the name of the class, if that tells more of the value than the property's does
 */
record Property(
    String name,
    Field field,
    boolean isOpen,
    @Nullable Method accessor,
    boolean isMasked,
    @Nullable String label) {
  @Nullable Object read(Object owner) throws Throwable {
    if (Hibernate.isUnloadedField(owner, field)) {
      return Unread.unloaded(field.getType());
    }
    return dressed(isOpen || accessor == null ? field.get(owner) : accessor.invoke(owner));
  }

  /** Adds what the class says about the secrecy of a value of this property. */
  @Nullable Object dressed(@Nullable Object value) {
    return isMasked ? new Masked(value) : label == null ? value : new Labelled(label, value);
  }
}
