package dev.aer1.journal.capture.inspect;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import dev.aer1.canonical.JsonReader;
import dev.aer1.canonical.internal.ClassCache;
import dev.aer1.journal.capture.inspect.View.Items;
import dev.aer1.journal.capture.inspect.View.Members;
import dev.aer1.journal.capture.inspect.View.Unread;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The types of libraries that have one obvious content. They go by name, so none is needed. */
final class Libraries {
  private interface Inspection {
    @Nullable Object of(Object value) throws ReflectiveOperationException;
  }

  private static final Map<String, Inspection> BY_NAME =
      Map.ofEntries(
          entry("com.fasterxml.jackson.databind.JsonNode", node -> jackson(node, "textValue")),
          entry("tools.jackson.databind.JsonNode", node -> jackson(node, "stringValue")),
          entry("com.fasterxml.jackson.databind.util.RawValue", Libraries::raw),
          entry("tools.jackson.databind.util.RawValue", Libraries::raw),
          entry("com.google.gson.JsonObject", object -> members(get(object, "entrySet"))),
          entry("com.google.gson.JsonArray", array -> items(array, "size")),
          entry("com.google.gson.JsonPrimitive", Libraries::gsonPrimitive),
          entry("com.google.gson.JsonNull", nothing -> null),
          entry(
              "com.google.gson.internal.LazilyParsedNumber", it -> JsonReader.read(it.toString())),
          entry("org.json.JSONObject", Libraries::orgJsonObject),
          entry("org.json.JSONArray", array -> items(array, "length")),
          entry("org.json.JSONObject$Null", nothing -> null),
          entry("com.google.common.base.Optional", optional -> call(optional, "orNull")),
          entry("com.google.common.collect.AbstractMapBasedMultimap", it -> call(it, "asMap")),
          entry("com.google.common.collect.ImmutableMultimap", it -> call(it, "asMap")),
          entry("com.google.common.primitives.UnsignedLong", it -> call(it, "bigIntegerValue")),
          entry("java.util.DoubleSummaryStatistics", Libraries::statistics),
          entry("java.util.IntSummaryStatistics", Libraries::statistics),
          entry("java.util.LongSummaryStatistics", Libraries::statistics),
          entry(
              "jdk.internal.net.http.HttpResponseImpl",
              it -> properties(it, "statusCode", "uri", "headers", "body")),
          entry("com.google.protobuf.ByteString", bytes -> call(bytes, "asReadOnlyByteBuffer")),
          entry("com.google.protobuf.Descriptors$EnumValueDescriptor", it -> call(it, "getName")),
          entry("kotlin.Lazy", Libraries::lazy));

  private static final ClassCache<Inspection> INSPECTIONS =
      new ClassCache<>(
          type -> {
            Class<?> known = requireNonNull(Ancestry.of(type).find(BY_NAME.keySet()));
            return requireNonNull(BY_NAME.get(known.getName()));
          });

  private static final ClassCache<Map<String, Method>> GETTERS =
      new ClassCache<>(type -> new ConcurrentHashMap<>());

  private Libraries() {}

  static boolean knows(Ancestry ancestry) {
    return ancestry.find(BY_NAME.keySet()) != null;
  }

  static @Nullable Object inspect(Object value) throws ReflectiveOperationException {
    return INSPECTIONS.get(value.getClass()).of(value);
  }

  /** Goes node by node, as a tree's text would turn NaN and binary data into strings. */
  private static @Nullable Object jackson(Object node, String text)
      throws ReflectiveOperationException {
    return switch (((Enum<?>) get(node, "getNodeType")).name()) {
      case "OBJECT" -> members(get(node, "properties"));
      case "ARRAY" -> items(node, "size");
      case "STRING" -> call(node, text);
      case "NUMBER" -> call(node, "numberValue");
      case "BOOLEAN" -> call(node, "booleanValue");
      case "BINARY" -> call(node, "binaryValue");
      case "POJO" -> call(node, "getPojo");
      default -> null;
    };
  }

  private static @Nullable Object raw(Object raw) throws ReflectiveOperationException {
    Object content = call(raw, "rawValue");
    return content instanceof String json ? JsonReader.read(json) : content;
  }

  private static Object gsonPrimitive(Object node) throws ReflectiveOperationException {
    if ((boolean) get(node, "isNumber")) {
      return get(node, "getAsNumber");
    }
    return get(node, (boolean) get(node, "isBoolean") ? "getAsBoolean" : "getAsString");
  }

  private static View orgJsonObject(Object object) throws ReflectiveOperationException {
    Method member = object.getClass().getMethod("opt", String.class);
    List<Map.Entry<Object, @Nullable Object>> members = new ArrayList<>();
    for (Object name : (Set<?>) get(object, "keySet")) {
      members.add(Members.member(name, member.invoke(object, name)));
    }
    return Members.of(members, null);
  }

  private static View statistics(Object statistics) throws ReflectiveOperationException {
    return properties(statistics, "getAverage", "getCount", "getMax", "getMin", "getSum");
  }

  private static View properties(Object value, String... accessors)
      throws ReflectiveOperationException {
    List<Map.Entry<Object, @Nullable Object>> members = new ArrayList<>();
    for (String name : accessors) {
      Method accessor = method(value, name);
      members.add(Members.member(Layout.nameOf(accessor), accessor.invoke(value)));
    }
    return Members.of(members, null);
  }

  @SuppressWarnings("unchecked") // The callers pass a map's entries.
  private static View members(Object entries) {
    var members = (Collection<Map.Entry<?, ?>>) entries;
    return new Members(members, members.size(), null);
  }

  private static View items(Object array, String size) throws ReflectiveOperationException {
    return new Items((Iterable<?>) array, (int) get(array, size));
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
    return method(target, name).invoke(target);
  }

  private static Method method(Object target, String name) throws NoSuchMethodException {
    Map<String, Method> getters = GETTERS.get(target.getClass());
    Method getter = getters.get(name);
    if (getter == null) {
      getter = find(target.getClass(), name);
      getters.put(name, getter);
    }
    return getter;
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
