package dev.aer1.journal.capture.inspect;

import static dev.aer1.journal.capture.inspect.Ancestry.isJdk;

import dev.aer1.canonical.internal.ClassCache;
import dev.aer1.journal.capture.inspect.View.Items;
import dev.aer1.journal.capture.inspect.View.Members;
import dev.aer1.journal.capture.inspect.View.Unread;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Iterates only over containers that are known to hold their content. One that forwards to another
 * is looked through. Any other may compute or fetch its items, and is treated as a stream.
 */
final class Containers {
  /** The containers of libraries that do nothing but hold their content. */
  private static final Pattern EAGER =
      Pattern.compile(
          String.join(
              "|",
              "com\\.google\\.common\\.collect\\.(Regular|Singleton|JdkBacked)?Immutable.*",
              "com\\.google\\.common\\.collect\\.(AbstractMapBasedMultimap\\$.*|HashBiMap.*)",
              "com\\.google\\.common\\.collect\\.((Linked)?HashMultiset|EvictingQueue)",
              "com\\.google\\.common\\.primitives\\..*AsList",
              "kotlin\\.collections\\.ArraysKt.*\\$asList\\$\\d+",
              "com\\.google\\.gson\\.internal\\.LinkedTreeMap.*",
              "com\\.google\\.protobuf\\..*",
              "it\\.unimi\\.dsi\\.fastutil\\..*(ArrayList|Hash(Map|Set))",
              "kotlin\\.collections\\.(Empty.*|Array(AsCollection|Deque)|builders\\..*)",
              "kotlin\\.enums\\.EnumEntries.*",
              "org\\.springframework\\.util\\.LinkedCaseInsensitiveMap.*"));

  /** The libraries' views that only rearrange the containers in their fields. */
  private static final Pattern VIEWS =
      Pattern.compile(
          "com\\.google\\.common\\.collect\\.(Lists\\$.*(Partition|ReverseList)|Sets\\$\\d+)"
              + "|kotlin\\.collections\\.(ReversedList(ReadOnly)?|(Mutable)?MapWithDefaultImpl)");

  /** The JDK's views of another container. */
  private static final Pattern WRAPPERS =
      Pattern.compile(
          "java\\.util\\.Collections\\$(Unmodifiable|Synchronized|Checked|SetFrom|As).*");

  /** What iterating over one of the JDK's containers calls on it. */
  private static final Set<String> ITERATION =
      Set.of(
          "size",
          "iterator",
          "listIterator",
          "entrySet",
          "navigableKeySet",
          "mappingCount",
          "toArray");

  /** More items than this cannot be stored, and a copy of them might not fit in memory. */
  private static final int MOST_COPIED = 1 << 16;

  private interface Inspection {
    @Nullable Object of(Object container) throws IOException, IllegalAccessException;
  }

  private static final ClassCache<Inspection> INSPECTIONS =
      new ClassCache<>(
          type -> {
            if (WRAPPERS.matcher(type.getName()).matches()) {
              return Containers::unwrap;
            } else if (VIEWS.matcher(type.getName()).matches()) {
              return Containers::view;
            } else if (isEager(type)) {
              return Containers::content;
            }
            Field delegate = delegateOf(type);
            return delegate == null ? container -> Unread.stream(type) : delegate::get;
          });

  private Containers() {}

  static Object array(Object array) {
    if (array instanceof byte[] bytes) {
      return new View.Binary(ByteBuffer.wrap(bytes));
    } else if (array instanceof char[] text) {
      return new String(text);
    }
    int length = Array.getLength(array);
    Iterable<Object> items =
        () -> IntStream.range(0, length).mapToObj(i -> Array.get(array, i)).iterator();
    return new Items(items, length);
  }

  static @Nullable Object inspect(Object container) throws IOException, IllegalAccessException {
    return INSPECTIONS.get(container.getClass()).of(container);
  }

  /**
   * Returns the content of a map or a collection that is known to hold it. It is copied in one
   * call, so that a change to it while its parts are read costs nothing.
   */
  static View content(Object container) {
    if (container instanceof Map<?, ?> map) {
      return new Members(copyOf(map.entrySet()), map.size(), null);
    }
    return container instanceof Collection<?> collection
        ? new Items(copyOf(collection), collection.size())
        : Unread.stream(container.getClass());
  }

  @SuppressWarnings("unchecked") // The array holds what the collection did.
  private static <T> Iterable<T> copyOf(Collection<T> collection) {
    if (collection.getClass().getName().startsWith("java.util.Abstract")) {
      return collection; // This view may be of the application's container, so ask it the least.
    }
    return () ->
        (collection.size() <= MOST_COPIED ? Arrays.asList((T[]) collection.toArray()) : collection)
            .iterator();
  }

  private static View view(Object view) throws IllegalAccessException {
    for (Class<?> type : Ancestry.of(view.getClass()).types()) {
      for (Field field : type.getDeclaredFields()) {
        boolean isBacking =
            Collection.class.isAssignableFrom(field.getType()) || field.getType() == Map.class;
        if (isBacking && !isJdk(type) && !(Layout.open(field) && isPlain(field.get(view)))) {
          return Unread.stream(view.getClass());
        }
      }
    }
    return content(view);
  }

  /**
   * A view of sets looks one's items up in the other, which must not hash or compare by the
   * application's code.
   */
  private static boolean isPlain(Object backing) {
    Object seen = HandBack.peek(backing);
    if (!(seen instanceof Items || seen instanceof Members)) {
      return false;
    }
    return !(backing instanceof Set<?> set)
        || (!(set instanceof SortedSet<?> sorted && sorted.comparator() != null)
            && set.stream().allMatch(Containers::isPlainItem));
  }

  private static boolean isPlainItem(@Nullable Object item) {
    return item == null
        || item instanceof Enum
        || (isJdk(item.getClass()) && item instanceof Comparable);
  }

  /** A subclass is as good as the container that it extends, if it leaves iteration alone. */
  private static boolean isEager(Class<?> type) {
    if (isJdk(type) || EAGER.matcher(type.getName()).matches()) {
      return true;
    }
    Class<?> parent = type.getSuperclass();
    return Stream.of(type.getDeclaredMethods()).map(Method::getName).noneMatch(ITERATION::contains)
        && parent != Object.class
        && !(isJdk(parent) && Modifier.isAbstract(parent.getModifiers()))
        && isEager(parent);
  }

  /** Returns the field of a container whose iteration is only {@code return field.iterator();}. */
  private static @Nullable Field delegateOf(Class<?> type) {
    try {
      Method iteration = type.getMethod(Map.class.isAssignableFrom(type) ? "entrySet" : "iterator");
      Field field = MethodBody.of(iteration).delegate();
      return field != null && Layout.open(field) ? field : null;
    } catch (NoSuchMethodException e) {
      return null;
    }
  }

  private static @Nullable Object unwrap(Object wrapper)
      throws IOException, IllegalAccessException {
    Object inner = Peek.behind(wrapper);
    if (inner == null) {
      return Unread.stream(wrapper.getClass());
    }
    String name = inner.getClass().getName();
    if (WRAPPERS.matcher(name).matches()) {
      Object seen = unwrap(inner);
      return seen instanceof Items || seen instanceof Members ? content(wrapper) : seen;
    } else if (isJdk(inner.getClass()) || EAGER.matcher(name).matches()) {
      return content(wrapper); // The inner one may be a serial form that holds no content.
    }
    // A set that is made of a map must not show the map's values.
    return (inner instanceof Map) == (wrapper instanceof Map)
        ? inner
        : Unread.stream(inner.getClass());
  }

  /**
   * The JDK's wrappers are closed to reflection, but serialization hands over what they wrap before
   * it writes any of it. This takes that object and stops.
   */
  private static final class Peek extends ObjectOutputStream {
    private static final class Found extends RuntimeException {
      private static final long serialVersionUID = 1;

      Found() {
        super(null, null, false, false);
      }
    }

    private boolean isInside;
    private @Nullable Object inner;

    private Peek() throws IOException {
      super(OutputStream.nullOutputStream());
      enableReplaceObject(true);
    }

    static @Nullable Object behind(Object wrapper) throws IOException {
      Peek peek = new Peek();
      try {
        peek.writeObject(wrapper);
        return null;
      } catch (Found found) {
        return peek.inner;
      }
    }

    @Override
    protected Object replaceObject(Object next) {
      if (isInside) {
        inner = next;
        throw new Found();
      }
      isInside = true;
      return next;
    }
  }
}
