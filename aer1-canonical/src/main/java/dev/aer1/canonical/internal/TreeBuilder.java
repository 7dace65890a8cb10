package dev.aer1.canonical.internal;

import static java.util.Objects.requireNonNull;

import dev.aer1.model.Limits;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds a tree piece by piece, from the outside in. It takes only what is well formed, free of
 * cycles and within the limits, whatever a user's serializer writes.
 */
final class TreeBuilder {
  private static final long MOST_VALUES = 5_000_000;
  private static final long MOST_CHARACTERS = 250_000_000;

  /** An open array or object. The root is an array that takes one item. */
  static final class Frame {
    private final @Nullable Frame outer;
    private final int depth;
    private final @Nullable Object source;
    private final @Nullable List<Json> items;
    private final JsonObject.@Nullable Builder members;
    private @Nullable String name;

    private Frame(@Nullable Frame outer, @Nullable Object source, boolean isObject) {
      this.outer = outer;
      this.source = source;
      depth = outer == null ? 0 : outer.depth + 1;
      items = isObject ? null : new ArrayList<>();
      members = isObject ? JsonObject.builder() : null;
    }

    /** Returns the pointer of the next value here. */
    private String pointer() {
      if (outer == null) {
        return "";
      }
      String step = items == null ? name : Integer.toString(items.size());
      return step == null ? outer.pointer() : Trail.pointer(outer.pointer(), step);
    }
  }

  private Frame top = new Frame(null, null, false);
  private long values;
  private long characters;

  /** Kept because a user's serializer may swallow it. */
  private @Nullable Refusal refused;

  Frame top() {
    return top;
  }

  void name(String name) {
    characters += name.length();
    top.name = name;
  }

  void add(Json value, long length) {
    values++;
    spend(length);
    if (top.members != null) {
      top.members.put(requireNonNull(top.name, "a member has no name"), value);
      top.name = null;
    } else {
      requireNonNull(top.items).add(value);
    }
  }

  void spend(long length) {
    characters += length;
    if (values > MOST_VALUES || characters > MOST_CHARACTERS) {
      String problem = "the value has more than %s parts or %s characters";
      throw keep(new Refusal("limit", problem.formatted(MOST_VALUES, MOST_CHARACTERS)));
    }
  }

  /** Opens an object or an array. Its source, if known, is the Java value that it describes. */
  void open(@Nullable Object source, boolean isObject) {
    for (Frame frame = top; source != null && frame != null; frame = frame.outer) {
      if (frame.source == source) {
        throw refuse("unserializable", "a " + source.getClass().getTypeName() + " contains itself");
      }
    }
    if (top.depth == Limits.DEPTH) {
      throw refuse("limit", Refusal.TOO_DEEP);
    }
    top = new Frame(top, source, isObject);
  }

  void closeObject() {
    JsonObject.Builder members = requireNonNull(top.members, "no object is open");
    top.name = members.repeatedName();
    if (top.name != null) {
      throw refuse("duplicate_member", Refusal.REPEATED_NAME);
    }
    close(members.build());
  }

  void closeArray() {
    close(new JsonArray(requireNonNull(top.items, "no array is open")));
  }

  private void close(Json container) {
    top = requireNonNull(top.outer, "nothing is open");
    add(container, 0);
  }

  /**
   * Checks that a serializer which began in a frame has ended there, with a value if one is due.
   */
  void requireWhole(Frame start) {
    if (top != start || (top.outer == null && requireNonNull(top.items).size() != 1)) {
      throw new IllegalStateException("not one whole value was written");
    }
  }

  /** Refuses the next value. */
  Refusal refuse(String rule, String problem) {
    return refuse(top, rule, problem);
  }

  /** Refuses the next value of a frame, or of the one around it if a serializer has closed it. */
  Refusal refuse(Frame frame, String rule, String problem) {
    return keep(
        new Refusal(rule, problem).within((frame.depth > top.depth ? top : frame).pointer()));
  }

  private Refusal keep(Refusal refusal) {
    refused = refused == null ? refusal : refused;
    return refused;
  }

  Json root() {
    if (refused != null) {
      throw refused;
    }
    return requireNonNull(top.items).get(0);
  }
}
