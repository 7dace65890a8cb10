package dev.aer1.journal.capture.inspect;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.capture.inspect.View.Items;
import dev.aer1.journal.capture.inspect.View.Members;
import dev.aer1.journal.capture.inspect.View.Unread;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The types of other libraries that have one obvious content. None of them is a dependency. */
final class Libraries {
  private interface Inspection {
    @Nullable Object of(Object value) throws ReflectiveOperationException;
  }

  private static final Map<String, Inspection> BY_NAME =
      Map.ofEntries(
          entry("com.fasterxml.jackson.databind.JsonNode", node -> jackson(node, "textValue")),
          entry("tools.jackson.databind.JsonNode", node -> jackson(node, "stringValue")),
          entry("com.google.gson.JsonElement", tree -> JsonReader.read(tree.toString())),
          entry("org.json.JSONObject", object -> call(object, "toMap")),
          entry("org.json.JSONArray", array -> call(array, "toList")),
          entry("com.google.protobuf.ByteString", bytes -> call(bytes, "asReadOnlyByteBuffer")),
          entry("com.google.protobuf.Descriptors$EnumValueDescriptor", it -> call(it, "getName")),
          entry("kotlin.Lazy", Libraries::lazy));

  private static final ClassValue<Inspection> INSPECTIONS =
      new ClassValue<>() {
        @Override
        protected Inspection computeValue(Class<?> type) {
          Class<?> known = requireNonNull(Ancestry.of(type).find(BY_NAME.keySet()));
          return requireNonNull(BY_NAME.get(known.getName()));
        }
      };

  private static final ClassValue<Map<String, Method>> GETTERS =
      new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  private Libraries() {}

  static boolean knows(Ancestry ancestry) {
    return ancestry.find(BY_NAME.keySet()) != null;
  }

  static @Nullable Object inspect(Object value) throws ReflectiveOperationException {
    return INSPECTIONS.get(value.getClass()).of(value);
  }

  /** Goes node by node, as a tree's text would turn NaN and binary data into strings. */
  @SuppressWarnings("unchecked") // properties() is a set of entries.
  private static @Nullable Object jackson(Object node, String text)
      throws ReflectiveOperationException {
    return switch (((Enum<?>) get(node, "getNodeType")).name()) {
      case "OBJECT" -> {
        var members = (Collection<Map.Entry<?, ?>>) get(node, "properties");
        yield new Members(members, members.size(), null);
      }
      case "ARRAY" -> new Items((Iterable<?>) node, (int) get(node, "size"));
      case "STRING" -> call(node, text);
      case "NUMBER" -> call(node, "numberValue");
      case "BOOLEAN" -> call(node, "booleanValue");
      case "BINARY" -> call(node, "binaryValue");
      case "POJO" -> call(node, "getPojo");
      default -> null;
    };
  }

  private static @Nullable Object lazy(Object lazy) throws ReflectiveOperationException {
    return lazy.getClass().getName().startsWith("kotlin.") && (boolean) get(lazy, "isInitialized")
        ? call(lazy, "getValue")
        : Unread.unloaded(lazy.getClass());
  }

  /** Calls a library's public method that takes nothing and never returns null. */
  static Object get(Object target, String name) throws ReflectiveOperationException {
    return requireNonNull(call(target, name));
  }

  private static @Nullable Object call(Object target, String name)
      throws ReflectiveOperationException {
    Map<String, Method> getters = GETTERS.get(target.getClass());
    Method getter = getters.get(name);
    if (getter == null) {
      getter = find(target.getClass(), name);
      getters.put(name, getter);
    }
    return getter.invoke(target);
  }

  /** The class itself may be private, so this looks for a public type that has the method. */
  private static Method find(Class<?> type, String name) throws NoSuchMethodException {
    for (Class<?> ancestor : Ancestry.of(type).types()) {
      for (Method method : ancestor.getMethods()) {
        if (method.getName().equals(name)
            && method.getParameterCount() == 0
            && Modifier.isPublic(method.getDeclaringClass().getModifiers())
            && method.trySetAccessible()) {
          return method;
        }
      }
    }
    throw new NoSuchMethodException(name);
  }
}
