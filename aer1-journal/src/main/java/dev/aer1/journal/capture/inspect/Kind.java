package dev.aer1.journal.capture.inspect;

import static java.util.Objects.requireNonNull;

import dev.aer1.canonical.JsonReader;
import dev.aer1.canonical.internal.ClassCache;
import dev.aer1.canonical.internal.Streams;
import dev.aer1.journal.capture.inspect.View.Unread;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** How the instances of a class are looked into. Thread-safe. */
public enum Kind {
  ARRAY,
  /** A number, a text, a holder or key material, which has one obvious content. */
  SIMPLE,
  /** A date, an address or another of the JDK's values that Jackson has a text for. */
  FORMATTED,
  CONTAINER,
  THROWABLE,
  ENUM,
  STREAM,
  /** A lambda, a framework's proxy, or a type that is marked to be ignored. */
  OPAQUE,
  HIBERNATE,
  PROTOBUF,
  /** A node of another library's JSON tree, or another of the {@link Libraries}' types. */
  LIBRARY,
  /** A class with Jackson's annotations. */
  ANNOTATED,
  OBJECT;

  private static final int MOST_FORWARDS = 8;

  private static final List<String> GENERATED_NAMES =
      List.of("$$", "$ByteBuddy$", "$MockitoMock$", "_ClientProxy");

  private static final ClassCache<Kind> KINDS = new ClassCache<>(Kind::classify);

  /**
   * Returns a {@link View} of a value, or a simpler value that stands for it.
   *
   * @param serializer the user's own way from an object to JSON text, if there is one
   * @throws Throwable whatever the user's serializer, or code marked for serialization, throws
   */
  public static @Nullable Object inspect(
      Object value, @Nullable Function<Object, String> serializer) throws Throwable {
    Kind kind = of(value.getClass());
    if (kind.isForSerializer() && Hibernate.isUnloaded(value)) {
      return Unread.unloaded(value.getClass());
    } else if (kind.isForSerializer() && serializer != null) {
      return JsonReader.read(requireNonNull(serializer.apply(value)));
    }
    return switch (kind) {
      case ARRAY -> Containers.array(value);
      case SIMPLE -> JdkValues.simple(value);
      case FORMATTED -> JdkValues.formatted(value);
      case CONTAINER -> Containers.inspect(value);
      case THROWABLE -> Throwables.inspect((Throwable) value);
      case ENUM -> ((Enum<?>) value).name();
      case STREAM -> Unread.stream(value.getClass());
      case OPAQUE -> Unread.unserializable(value.getClass());
      case HIBERNATE -> Hibernate.inspect(value);
      case PROTOBUF -> Protobuf.inspect(value);
      case LIBRARY -> Libraries.inspect(value);
      case ANNOTATED -> JacksonBeans.inspect(value);
      case OBJECT -> Layout.of(value.getClass()).inspect(value);
    };
  }

  /** Tests the first items of a container, or values of a map, if it is known to hold them. */
  public static boolean holds(Object value, Predicate<@Nullable Object> test, int mostItems) {
    try {
      Object view = value instanceof Object[] ? Containers.array(value) : value;
      // A container that forwards to another may forward to itself.
      for (int i = 0; i < MOST_FORWARDS && view != null && of(view.getClass()) == CONTAINER; i++) {
        view = Containers.inspect(view);
      }
      Iterator<?> parts =
          view instanceof View.Members map
              ? map.members().iterator()
              : view instanceof View.Items list
                  ? list.items().iterator()
                  : Collections.emptyIterator();
      for (int i = 0; i < mostItems && parts.hasNext(); i++) {
        Object part = parts.next();
        if (test.test(view instanceof View.Members ? ((Map.Entry<?, ?>) part).getValue() : part)) {
          return true;
        }
      }
      return false;
    } catch (IOException | IllegalAccessException | RuntimeException | LinkageError unreadable) {
      return false;
    }
  }

  static Kind of(Class<?> type) {
    return KINDS.get(type);
  }

  private boolean isForSerializer() {
    return switch (this) {
      case FORMATTED, ENUM, PROTOBUF, ANNOTATED, OBJECT -> true;
      default -> false;
    };
  }

  private static Kind classify(Class<?> type) {
    if (type.isArray()) {
      return ARRAY;
    }
    Ancestry ancestry = Ancestry.of(type);
    if (Hibernate.isLazy(ancestry)) {
      return HIBERNATE;
    } else if (isGenerated(type)) {
      return ancestry.find(Streams.TYPES) != null || Iterable.class.isAssignableFrom(type)
          ? STREAM
          : OPAQUE;
    } else if (ancestry.isIgnoredType()) {
      return OPAQUE;
    } else if (Protobuf.isMessage(ancestry)) {
      return PROTOBUF;
    } else if (Libraries.knows(ancestry)) {
      return LIBRARY;
    } else if (JdkValues.isSimple(type)) {
      return SIMPLE;
    } else if (ancestry.declaresItsJson()) {
      return ANNOTATED;
    } else if (Map.class.isAssignableFrom(type) || Collection.class.isAssignableFrom(type)) {
      return CONTAINER;
    } else if (Throwable.class.isAssignableFrom(type)) {
      return THROWABLE;
    } else if (Enum.class.isAssignableFrom(type)) {
      return ancestry.hasJacksonAnnotations() ? ANNOTATED : ENUM;
    } else if (JdkValues.isFormatted(type)) {
      return FORMATTED;
    } else if (!type.isRecord() && ancestry.find(Streams.TYPES) != null) {
      return STREAM;
    } else if (Iterable.class.isAssignableFrom(type) && !Layout.of(type).hasProperties()) {
      return CONTAINER;
    }
    return ancestry.hasJacksonAnnotations() ? ANNOTATED : OBJECT;
  }

  private static boolean isGenerated(Class<?> type) {
    return Proxy.isProxyClass(type) || GENERATED_NAMES.stream().anyMatch(type.getName()::contains);
  }
}
