package dev.aer1.journal.capture.inspect;

import static java.util.Objects.requireNonNull;

import dev.aer1.canonical.internal.ClassCache;
import dev.aer1.journal.capture.inspect.View.Unread;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Asks Hibernate what it has loaded, through the static methods of its class of this name. */
record Hibernate(Method isInitialized, Method isPropertyInitialized, Method unproxy) {
  private static final Set<String> LAZY =
      Set.of(
          "org.hibernate.proxy.HibernateProxy",
          "org.hibernate.collection.spi.PersistentCollection");

  private static final Set<String> ENHANCED =
      Set.of("org.hibernate.engine.spi.PersistentAttributeInterceptable");

  /** For a proxy, a lazy collection or an enhanced entity, the Hibernate that made it. */
  private static final ClassCache<Optional<Hibernate>> OWNERS =
      new ClassCache<>(
          type -> {
            Ancestry ancestry = Ancestry.of(type);
            return Optional.ofNullable(ancestry.find(isLazy(ancestry) ? LAZY : ENHANCED))
                .map(Hibernate::beside);
          });

  private static Hibernate beside(Class<?> type) {
    try {
      Class<?> api = Class.forName("org.hibernate.Hibernate", true, type.getClassLoader());
      return new Hibernate(
          api.getMethod("isInitialized", Object.class),
          api.getMethod("isPropertyInitialized", Object.class, String.class),
          api.getMethod("unproxy", Object.class));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("an unknown version of Hibernate", e);
    }
  }

  static boolean isLazy(Ancestry ancestry) {
    return ancestry.find(LAZY) != null;
  }

  /** Returns the entity behind a proxy, or a lazy collection's content, if that is loaded. */
  static Object inspect(Object lazy) throws ReflectiveOperationException {
    Class<?> type = lazy.getClass();
    boolean isContainer = lazy instanceof Collection || lazy instanceof Map;
    if (isUnloaded(lazy)) {
      return Unread.unloaded(isContainer ? type : type.getSuperclass());
    }
    return isContainer
        ? Containers.content(lazy)
        : requireNonNull(OWNERS.get(type).orElseThrow().unproxy.invoke(null, lazy));
  }

  /** An enhanced entity is its own proxy, with nothing in its fields until it is loaded. */
  static boolean isUnloaded(Object value) throws ReflectiveOperationException {
    Optional<Hibernate> owner = OWNERS.get(value.getClass());
    return owner.isPresent() && !(boolean) owner.get().isInitialized.invoke(null, value);
  }

  static boolean isUnloadedField(Object entity, Field field) throws ReflectiveOperationException {
    Optional<Hibernate> owner = OWNERS.get(entity.getClass());
    return owner.isPresent()
        && !(boolean) owner.get().isPropertyInitialized.invoke(null, entity, field.getName());
  }
}
