package dev.aer1.canonical.internal;

import dev.aer1.canonical.JsonReader;
import dev.aer1.canonical.internal.TreeBuilder.Frame;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.util.Date;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One walk through a Java value, which turns it into a tree. It walks containers and trees itself.
 * Jackson describes the rest through a {@link BeanWriter}, and hands each property's value back to
 * {@link #value}. Jackson's databind is loaded only when a record, bean, enum or date is met.
 */
public final class Conversion {
  final TreeBuilder tree = new TreeBuilder();
  private @Nullable BeanWriter beanWriter;

  private Conversion() {}

  /**
   * Returns a value's tree.
   *
   * @throws Refusal if JSON cannot hold some part of it
   */
  public static Json of(@Nullable Object value) {
    Conversion conversion = new Conversion();
    conversion.value(value);
    return conversion.tree.root();
  }

  void value(@Nullable Object value) {
    if (value == null) {
      tree.add(JsonLiteral.NULL, 0);
    } else if (value instanceof String text) {
      tree.add(new JsonString(text), text.length());
    } else if (value instanceof Boolean flag) {
      tree.add(JsonLiteral.of(flag), 0);
    } else if (value instanceof Integer || value instanceof Long || value instanceof Double) {
      json(Numbers.of((Number) value));
    } else {
      Frame frame = tree.top();
      try {
        describe(value);
      } catch (Exception | StackOverflowError | LinkageError | AssertionError failure) {
        throw refusal(frame, value.getClass(), failure);
      }
    }
  }

  @SuppressWarnings("JavaUtilDate") // The value is the caller's.
  private void describe(Object value) throws IOException, ReflectiveOperationException {
    switch (Kind.of(value.getClass())) {
      case JSON -> json((Json) value);
      case TEXT -> value(value.toString());
      case NUMBER -> number((Number) value);
      case BINARY -> throw unserializable("binary data is not JSON; encode it as a string");
      case MAP -> members(value, ((Map<?, ?>) value).entrySet());
      case COLLECTION -> items((Iterable<?>) value);
      case ARRAY -> array(value);
      case OPTIONAL -> value(((Optional<?>) value).orElse(null));
      case THROWABLE -> throwable((Throwable) value);
      case SQL_TIMESTAMP -> value(((Date) value).toInstant().toString());
      case JACKSON_2_TREE -> JacksonTrees.version2(value, this);
      case JACKSON_3_TREE -> JacksonTrees.version3(value, this);
      case PRINTED_TREE -> json(JsonReader.read(value.toString()));
      case STREAM ->
          throw unserializable(
              "reading a "
                  + value.getClass().getTypeName()
                  + " would consume or await it; pass its content");
      case BEAN -> bean(value);
    }
  }

  private Refusal unserializable(String problem) {
    return tree.refuse("unserializable", problem);
  }

  /** Names a failure without its message, which may quote a value. */
  Refusal refusal(Frame frame, Class<?> type, Throwable failure) {
    Throwable cause =
        failure instanceof InvocationTargetException && failure.getCause() != null
            ? failure.getCause()
            : failure;
    if (cause instanceof Refusal refusal) {
      return refusal;
    } else if (cause instanceof StackOverflowError) {
      return tree.refuse(frame, "limit", Refusal.TOO_DEEP);
    } else if (cause instanceof InterruptedException) {
      Thread.currentThread().interrupt();
    }
    String why = "reading threw " + cause.getClass().getName();
    // Jackson reports both of these by message alone.
    String message = String.valueOf(cause.getMessage());
    if (message.contains("setAccess") || cause instanceof IllegalAccessException) {
      why = "its module must open its package to com.fasterxml.jackson.databind";
    } else if (message.startsWith("No serializer found")) {
      why = "it has no record components, getters or public fields";
    }
    return tree.refuse(frame, "unserializable", "cannot read a " + type.getTypeName() + ": " + why)
        .after(cause);
  }

  /** Even our own trees are walked, as they can be too deep or share one branch many times. */
  private void json(Json json) {
    if (json instanceof JsonObject object) {
      tree.open(null, true);
      for (int i = 0; i < object.size(); i++) {
        tree.name(object.name(i));
        json(object.value(i));
      }
      tree.closeObject();
    } else if (json instanceof JsonArray array) {
      items(array.items());
    } else if (json instanceof JsonString string) {
      tree.add(string, string.value().length());
    } else {
      tree.add(json, json instanceof JsonNumber number ? number.text().length() : 0);
    }
  }

  /** Printing a huge number is slow, so the limit is tested first. */
  private void number(Number number) {
    int atLeast = Numbers.digitsAtLeast(number);
    tree.spend(atLeast);
    JsonNumber printed = Numbers.of(number);
    tree.add(printed, (long) printed.text().length() - atLeast);
  }

  void members(Object source, Iterable<? extends Map.Entry<?, ?>> members) throws IOException {
    tree.open(source, true);
    for (Map.Entry<?, ?> member : members) {
      Object key = member.getKey();
      if (key instanceof String name) {
        tree.name(name);
      } else if (key == null || key instanceof Integer || key instanceof Long) {
        tree.name(String.valueOf(key));
      } else {
        beanWriter().describeKey(key);
      }
      value(member.getValue());
    }
    tree.closeObject();
  }

  void items(Iterable<?> items) {
    tree.open(items, false);
    for (Object item : items) {
      value(item);
    }
    tree.closeArray();
  }

  private void array(Object array) {
    if (array instanceof char[] text) {
      value(new String(text));
      return;
    }
    tree.open(array, false);
    for (int i = 0, length = Array.getLength(array); i < length; i++) {
      value(Array.get(array, i));
    }
    tree.closeArray();
  }

  private void throwable(Throwable throwable) {
    tree.open(throwable, true);
    tree.name("message");
    value(throwable.getMessage());
    tree.name("type");
    value(throwable.getClass().getName());
    tree.closeObject();
  }

  private void bean(Object bean) throws IOException {
    Frame start = tree.top();
    beanWriter().describe(bean);
    tree.requireWhole(start);
  }

  private BeanWriter beanWriter() {
    if (beanWriter == null) {
      beanWriter = Beans.writer(this);
    }
    return beanWriter;
  }
}
