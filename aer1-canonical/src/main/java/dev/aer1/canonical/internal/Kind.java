package dev.aer1.canonical.internal;

import dev.aer1.model.json.Json;
import java.io.File;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** How the instances of a class are converted. */
enum Kind {
  JSON,
  /** A string of its {@code toString()}. */
  TEXT,
  NUMBER,
  BINARY,
  MAP,
  COLLECTION,
  ARRAY,
  OPTIONAL,
  THROWABLE,
  /** Jackson would drop its nanoseconds. */
  SQL_TIMESTAMP,
  JACKSON_2_TREE,
  JACKSON_3_TREE,
  /** Another library's tree, whose {@code toString()} is JSON and whose getters are not. */
  PRINTED_TREE,
  STREAM,
  /** Anything else, which is Jackson's to describe. */
  BEAN;

  // Types of other libraries and modules go by name, so that none is needed or loaded.
  private static final Set<String> NUMBERS =
      Set.of(
          "java.lang.Byte",
          "java.lang.Short",
          "java.lang.Integer",
          "java.lang.Long",
          "java.lang.Float",
          "java.lang.Double",
          "java.math.BigInteger",
          "java.math.BigDecimal");

  private static final Set<String> PRINTED_TREES =
      Set.of("com.google.gson.JsonElement", "org.json.JSONObject", "org.json.JSONArray");

  private static final ClassCache<Kind> KINDS = new ClassCache<>(Kind::classify);

  static Kind of(Class<?> type) {
    return KINDS.get(type);
  }

  private static Kind classify(Class<?> type) {
    if (Json.class.isAssignableFrom(type)) {
      return JSON;
    } else if (type == byte[].class || ByteBuffer.class.isAssignableFrom(type)) {
      return BINARY;
    } else if (type.isArray()) {
      return ARRAY;
    } else if (type == Optional.class) {
      return OPTIONAL;
    } else if (NUMBERS.contains(type.getName())) {
      return NUMBER;
    } else if (type.getName().equals("java.sql.Timestamp")) {
      return SQL_TIMESTAMP;
    }
    Set<Class<?>> ancestry = new HashSet<>();
    collect(type, ancestry);
    if (hasAny(ancestry, Set.of("com.fasterxml.jackson.databind.JsonNode"))) {
      return JACKSON_2_TREE;
    } else if (hasAny(ancestry, Set.of("tools.jackson.databind.JsonNode"))) {
      return JACKSON_3_TREE;
    } else if (hasAny(ancestry, PRINTED_TREES)) {
      return PRINTED_TREE;
    }
    Kind kind = byRole(type, ancestry);
    return kind == BEAN || declaresItsJson(ancestry) ? BEAN : kind;
  }

  private static Kind byRole(Class<?> type, Set<Class<?>> ancestry) {
    if (ancestry.contains(Map.class)) {
      return MAP;
    } else if (ancestry.contains(Collection.class)) {
      return COLLECTION;
    } else if (ancestry.contains(Throwable.class)) {
      return THROWABLE;
    } else if (type.isRecord() || ancestry.contains(Enum.class)) {
      return BEAN;
    } else if (ancestry.contains(CharSequence.class)
        || ancestry.contains(Path.class)
        || ancestry.contains(File.class)
        || type == UUID.class
        || type == Character.class) {
      return TEXT;
    }
    return Iterable.class.isAssignableFrom(type) || hasAny(ancestry, Streams.TYPES) ? STREAM : BEAN;
  }

  private static void collect(@Nullable Class<?> type, Set<Class<?>> ancestry) {
    if (type != null && ancestry.add(type)) {
      collect(type.getSuperclass(), ancestry);
      for (Class<?> face : type.getInterfaces()) {
        collect(face, ancestry);
      }
    }
  }

  private static boolean hasAny(Set<Class<?>> ancestry, Set<String> names) {
    for (Class<?> type : ancestry) {
      if (names.contains(type.getName())) {
        return true;
      }
    }
    return false;
  }

  /** A class that says how it is written is taken at its word, whatever it implements. */
  private static boolean declaresItsJson(Set<Class<?>> ancestry) {
    for (Class<?> type : ancestry) {
      if (type.getClassLoader() != null
          && (has("com.fasterxml.jackson.databind.annotation.JsonSerialize", type)
              || has("com.fasterxml.jackson.annotation.JsonValue", type.getDeclaredMethods())
              || has("com.fasterxml.jackson.annotation.JsonValue", type.getDeclaredFields()))) {
        return true;
      }
    }
    return false;
  }

  private static boolean has(String annotationName, AnnotatedElement... elements) {
    for (AnnotatedElement element : elements) {
      for (Annotation annotation : element.getDeclaredAnnotations()) {
        if (annotation.annotationType().getName().equals(annotationName)) {
          return true;
        }
      }
    }
    return false;
  }
}
