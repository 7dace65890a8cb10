package dev.aer1.canonical.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NumericNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads Jackson's trees node by node, as their text would turn NaN and binary into strings. */
final class JacksonTrees {
  /** Jackson 3 is no dependency, so its nodes are asked through reflection. */
  private static final ClassValue<Map<String, Method>> GETTERS =
      new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  private JacksonTrees() {}

  static void version2(Object tree, Conversion conversion) throws IOException {
    JsonNode node = (JsonNode) tree;
    switch (node.getNodeType()) {
      case OBJECT -> object(node, conversion);
      case ARRAY -> array(node, conversion);
      case STRING -> conversion.value(node.textValue());
      case NUMBER -> conversion.value(node.numberValue());
      case BOOLEAN -> conversion.value(node.booleanValue());
      case BINARY -> conversion.value(node.binaryValue());
      case POJO -> conversion.value(((POJONode) node).getPojo());
      case NULL, MISSING -> conversion.value(null);
    }
  }

  private static void object(JsonNode node, Conversion conversion) {
    conversion.tree.open(node, true);
    for (Map.Entry<String, JsonNode> member : node.properties()) {
      conversion.tree.name(member.getKey());
      conversion.value(unwrapped(member.getValue()));
    }
    conversion.tree.closeObject();
  }

  private static void array(JsonNode node, Conversion conversion) {
    conversion.tree.open(node, false);
    for (int i = 0, size = node.size(); i < size; i++) {
      conversion.value(unwrapped(node.get(i)));
    }
    conversion.tree.closeArray();
  }

  /** Spares the commonest nodes the search for their kind. */
  private static Object unwrapped(JsonNode node) {
    return node instanceof TextNode text
        ? text.textValue()
        : node instanceof NumericNode number ? number.numberValue() : node;
  }

  @SuppressWarnings("unchecked") // properties() is a set of entries.
  static void version3(Object node, Conversion conversion)
      throws IOException, ReflectiveOperationException {
    switch (String.valueOf(get(node, "getNodeType"))) {
      case "OBJECT" ->
          conversion.members(
              node, (Iterable<Map.Entry<?, ?>>) getter(node, "properties").invoke(node));
      case "ARRAY" -> conversion.items((Iterable<?>) node);
      case "STRING" -> conversion.value(get(node, "stringValue"));
      case "NUMBER" -> conversion.value(get(node, "numberValue"));
      case "BOOLEAN" -> conversion.value(get(node, "booleanValue"));
      case "BINARY" -> conversion.value(get(node, "binaryValue"));
      case "POJO" -> conversion.value(get(node, "getPojo"));
      case "NULL", "MISSING" -> conversion.value(null);
      default -> throw new IOException("an unknown type of node");
    }
  }

  private static @Nullable Object get(Object node, String name)
      throws ReflectiveOperationException {
    return getter(node, name).invoke(node);
  }

  private static Method getter(Object node, String name) throws NoSuchMethodException {
    Map<String, Method> getters = GETTERS.get(node.getClass());
    Method getter = getters.get(name);
    if (getter == null) {
      getter = node.getClass().getMethod(name);
      getters.put(name, getter);
    }
    return getter;
  }
}
