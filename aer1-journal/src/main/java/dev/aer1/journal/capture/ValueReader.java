package dev.aer1.journal.capture;

import dev.aer1.canonical.internal.Numbers;
import dev.aer1.journal.Wire;
import dev.aer1.journal.Withheld;
import dev.aer1.journal.capture.inspect.Kind;
import dev.aer1.journal.capture.inspect.View;
import dev.aer1.journal.capture.inspect.View.Items;
import dev.aer1.journal.capture.inspect.View.Members;
import dev.aer1.journal.capture.inspect.View.Omissions;
import dev.aer1.journal.capture.inspect.View.Unread;
import dev.aer1.journal.redact.Rules;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One walk through a graph of Java objects, which builds the tree of an {@link Original}. It looks
 * into each object once, and a part that fails costs only itself.
 */
final class ValueReader {
  /** What an object was read as, how much that cost, and how many levels it has. */
  private static final class Reading {
    @Nullable Json node;
    long cost;
    int height;
  }

  private final Original original;
  private final @Nullable Function<Object, String> serializer;
  private final Rules rules;
  private final Budget budget = new Budget();
  private final IdentityHashMap<Object, Reading> readings = new IdentityHashMap<>();

  /** The nodes in which a cycle was cut. To repeat them whole would multiply them at each level. */
  private final Set<Json> cyclic = Collections.newSetFromMap(new IdentityHashMap<>(1));

  private int cuts;
  private int deepest;
  private long mostWeight;

  ValueReader(Original original, @Nullable Function<Object, String> serializer, Rules rules) {
    this.original = original;
    this.serializer = serializer;
    this.rules = rules;
  }

  Json read(@Nullable Object value, int depth) {
    if (value == null) {
      return leaf(JsonLiteral.NULL, 0);
    } else if (value instanceof String text) {
      return leaf(new JsonString(text), text.length());
    } else if (value instanceof Integer || value instanceof Long) {
      return leaf(JsonNumber.of(((Number) value).longValue()), 0);
    } else if (value instanceof Boolean flag) {
      return leaf(JsonLiteral.of(flag), 0);
    } else if (value instanceof Double real) {
      return leaf(Numbers.of(real), 0);
    } else if (value instanceof JsonString string) {
      return leaf(string, string.value().length());
    } else if (value instanceof JsonNumber number) {
      return leaf(number, number.text().length());
    } else if (value instanceof JsonLiteral literal) {
      return leaf(literal, 0);
    }
    return value instanceof View view ? view(view, List.class, depth) : once(value, depth);
  }

  /** Tells whether all that was read fits a receipt with room to spare, whatever its characters. */
  boolean isLight() {
    return mostWeight + budget.spent() <= Weights.LIMIT * 3 / 4;
  }

  private Json leaf(Json node, long characters) {
    long cost = Budget.costOf(characters);
    if (!budget.allows(cost)) {
      return unread(Unread.oversize(String.class));
    }
    budget.spend(cost);
    mostWeight += Weights.atMost(characters);
    return node;
  }

  private Json unread(Unread unread) {
    return leaf(original.nodeFor(new StandIn.Unread(unread.as(), unread.type().getName())), 0);
  }

  private Json once(Object value, int depth) {
    Reading reading = new Reading();
    Reading earlier = readings.put(value, reading); // Its putIfAbsent would search twice.
    if (earlier != null) {
      readings.put(value, earlier);
      return again(earlier, value.getClass(), depth);
    }
    long spent = budget.spent();
    int cutsBefore = cuts;
    int deepestBefore = deepest;
    deepest = depth;
    Json node = guarded(value, depth);
    if (cuts > cutsBefore) {
      cyclic.add(node);
    }
    reading.node = node;
    reading.cost = budget.spent() - spent;
    reading.height = deepest - depth;
    deepest = Math.max(deepest, deepestBefore);
    return node;
  }

  private Json guarded(Object value, int depth) {
    try {
      if (value instanceof Wire wire) {
        byte[] bytes = wire.bytes();
        return leaf(original.nodeFor(new StandIn.Bytes(bytes, true)), bytes.length);
      } else if (value instanceof Withheld withheld) {
        return original.nodeFor(new StandIn.Hidden(read(withheld.value(), depth)));
      }
      Object seen = value instanceof Json tree ? viewOf(tree) : Kind.inspect(value, serializer);
      return seen instanceof View view ? view(view, value.getClass(), depth) : read(seen, depth);
    } catch (Throwable failure) {
      if (failure instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      return unread(Unread.unserializable(value.getClass()));
    }
  }

  /** Even our own trees are walked, as they can be too deep or share one branch many times. */
  private static View viewOf(Json tree) {
    if (tree instanceof JsonArray array) {
      return new Items(array.items(), array.items().size());
    }
    JsonObject object = (JsonObject) tree;
    List<Map.Entry<String, Json>> members = new ArrayList<>(object.size());
    for (int i = 0; i < object.size(); i++) {
      members.add(Map.entry(object.name(i), object.value(i)));
    }
    return new Members(members, members.size(), null);
  }

  /** Returns what stands for an object that was met before. */
  private Json again(Reading earlier, Class<?> type, int depth) {
    Json node = earlier.node;
    if (node == null || cyclic.contains(node)) {
      cuts++;
      Json cut =
          node instanceof JsonObject object && depth < Walk.DEEPEST
              ? outline(object, type)
              : unread(Unread.unserializable(type));
      cyclic.add(cut);
      return cut;
    } else if (depth + earlier.height > Walk.DEEPEST) {
      return unread(Unread.unserializable(type));
    } else if (!budget.allows(earlier.cost)
        || (earlier.height > 0 && earlier.cost > Weights.LIMIT)) {
      return unread(Unread.oversize(type));
    }
    budget.spend(earlier.cost);
    mostWeight += Weights.atMost(4 * earlier.cost);
    deepest = Math.max(deepest, depth + earlier.height);
    return node;
  }

  /** Returns enough of an object to tell which one it is: the members that do not nest. */
  private Json outline(JsonObject object, Class<?> type) {
    if (!budget.allows(Weights.LIMIT)) {
      return unread(Unread.oversize(type));
    }
    budget.spend((object.size() + 1L) * Weights.VALUE);
    JsonObject.Builder members = JsonObject.builder();
    for (int i = 0; i < object.size(); i++) {
      Json value = object.value(i);
      if (!(value instanceof JsonObject || value instanceof JsonArray)
          && original.standIn(value) == null) {
        members.put(object.name(i), read(value, 0));
      }
    }
    return original.noteOmissions(members.build(), new Omissions(type, List.of()));
  }

  private Json view(View view, Class<?> type, int depth) {
    if (view instanceof Unread unread) {
      return unread(unread);
    } else if (view instanceof View.Binary binary) {
      return binary(binary.bytes(), type);
    } else if (view instanceof View.Masked masked) {
      return secret(read(masked.value(), depth));
    } else if (view instanceof View.Labelled labelled) {
      Json content = read(labelled.value(), depth);
      return isScalar(content) && rules.hides(labelled.label(), content)
          ? secret(content)
          : content;
    } else if (depth >= Walk.DEEPEST) {
      return unread(Unread.unserializable(type));
    }
    int count = view instanceof Items items ? items.count() : ((Members) view).count();
    if (!budget.allowsContainer(count, depth)) {
      return unread(Unread.oversize(type));
    }
    deepest = Math.max(deepest, depth + 1);
    long start = budget.size();
    budget.spend(Weights.VALUE);
    Json node =
        view instanceof Items items
            ? items(items, depth + 1, start)
            : members((Members) view, depth + 1, start);
    budget.close(start);
    return node == null ? unread(Unread.oversize(type)) : node;
  }

  private static boolean isScalar(Json node) {
    return node instanceof JsonString || node instanceof JsonNumber;
  }

  private Json secret(Json content) {
    return content == JsonLiteral.NULL || original.standIn(content) != null
        ? content
        : original.nodeFor(new StandIn.Secret(content));
  }

  private Json binary(ByteBuffer buffer, Class<?> type) {
    long cost = Budget.costOf(buffer.remaining());
    if (!budget.allows(cost)) {
      return unread(Unread.oversize(type));
    }
    budget.spend(cost);
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(buffer.position(), bytes);
    return original.nodeFor(new StandIn.Bytes(bytes, false));
  }

  private @Nullable Json items(Items view, int depth, long start) {
    List<Json> items = new ArrayList<>(view.count());
    for (Object item : view.items()) {
      if (!budget.allowsMore(start)) {
        return null;
      }
      items.add(read(item, depth));
    }
    return new JsonArray(items);
  }

  private @Nullable Json members(Members view, int depth, long start) {
    JsonObject.Builder members = JsonObject.builder();
    List<Json> pairs = new ArrayList<>(0);
    for (Map.Entry<?, ?> member : view.members()) {
      if (!budget.allowsMore(start)) {
        return null;
      }
      Object key = member.getKey();
      Json keyNode = key instanceof String ? JsonLiteral.NULL : read(key, depth + 1);
      String name = key instanceof String text ? text : nameOf(key, keyNode);
      if (name == null) {
        pairs.add(new JsonArray(List.of(keyNode, read(member.getValue(), depth + 1))));
      } else {
        budget.spend(name.length() / 4);
        mostWeight += Weights.atMost(name.length());
        members.put(name, read(member.getValue(), depth));
      }
    }
    if (pairs.isEmpty() && members.repeatedName() == null) {
      return original.noteOmissions(members.build(), view.omissions());
    }
    for (Map.Entry<String, Json> member : members.members()) {
      pairs.add(new JsonArray(List.of(new JsonString(member.getKey()), member.getValue())));
    }
    return original.nodeFor(new StandIn.Repeated(new JsonArray(pairs)));
  }

  /** Returns the name that a map's key gives, or null for a key that is no text or number. */
  private @Nullable String nameOf(@Nullable Object key, Json node) {
    if (key == null || key instanceof Boolean || key instanceof Double || key instanceof Float) {
      return String.valueOf(key);
    } else if (node instanceof JsonString string && original.standIn(node) == null) {
      return string.value();
    }
    return node instanceof JsonNumber number ? number.text() : null;
  }
}
