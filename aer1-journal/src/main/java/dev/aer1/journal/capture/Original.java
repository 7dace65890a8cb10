package dev.aer1.journal.capture;

import static java.util.Objects.requireNonNull;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.internal.JavaValues;
import dev.aer1.canonical.internal.JavaValues.Budget;
import dev.aer1.canonical.internal.JavaValues.Obstacle;
import dev.aer1.journal.Wire;
import dev.aer1.journal.Withheld;
import dev.aer1.journal.redact.Rules;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.net.HttpCookie;
import java.security.Key;
import java.security.PrivateKey;
import java.security.spec.KeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A private, unredacted copy of one value. Where JSON cannot hold a part, the tree has a string
 * that is known by its identity, so no value can pose as one. Not thread-safe.
 */
final class Original implements JavaValues.Policy {
  private static final JavaValues VALUES =
      new JavaValues(Wire.class, Withheld.class, PrivateKey.class, KeySpec.class, HttpCookie.class);

  /**
   * Far more than is stored, as the rest still gets a commitment. It ends an endless collection.
   */
  private static final Budget BUDGET = new Budget(Walk.DEEPEST, 2_000_000, 128 << 20);

  private final @Nullable Function<Object, String> serializer;
  private @Nullable IdentityHashMap<Json, StandIn> standIns;

  Original(@Nullable Function<Object, String> serializer, Rules rules) {
    this.serializer = serializer;
  }

  Json copy(@Nullable Object value) {
    // A hook's process lives for moments, and need not load the conversion for its wire bytes.
    return value instanceof Wire wire ? nodeFor(wire) : VALUES.convert("", value, BUDGET, this);
  }

  /** Returns what a node stands for, or null if it is what it seems. */
  @Nullable StandIn standIn(Json node) {
    return standIns == null ? null : standIns.get(node);
  }

  /** Adds the mark of an object some of whose Java members were not read. */
  Part withOmissions(JsonObject object, Place place, Part part) {
    return part;
  }

  /** Returns what a wire's bytes hold, and any other node as it is. */
  Json seen(Json node) {
    Json content = standIn(node) instanceof StandIn.Bytes wire ? wire.reading().content() : null;
    return content == null ? node : content;
  }

  /** Tells whether a commitment to a node is over raw bytes, and not over JSON. */
  boolean isRaw(Json node) {
    return standIn(unwrapped(node)) instanceof StandIn.Bytes;
  }

  /** Returns the bytes that a commitment to a node is over, or null if it could not be read. */
  byte @Nullable [] bytesOf(Json node) {
    StandIn standIn = standIn(unwrapped(node));
    if (standIn instanceof StandIn.Bytes raw) {
      return raw.bytes;
    } else if (standIn instanceof StandIn.Unread) {
      return null;
    }
    return JsonForm.LOSSLESS.write(standIns == null ? node : resolved(node));
  }

  private Json unwrapped(Json node) {
    while (standIn(node) instanceof StandIn.Hidden hidden) {
      node = hidden.content();
    }
    return node;
  }

  private Json resolved(Json wrapped) {
    Json node = unwrapped(wrapped);
    if (node instanceof JsonArray array) {
      List<Json> items = new ArrayList<>(array.items().size());
      for (Json item : array.items()) {
        items.add(resolved(item));
      }
      return new JsonArray(items);
    } else if (node instanceof JsonObject object) {
      JsonObject.Builder members = JsonObject.builder();
      for (int i = 0; i < object.size(); i++) {
        members.put(object.name(i), resolved(object.value(i)));
      }
      return members.build();
    }
    StandIn standIn = standIn(node);
    if (standIn instanceof StandIn.Bytes raw) {
      return new JsonString(Base64.getEncoder().encodeToString(raw.bytes));
    } else if (standIn instanceof StandIn.Repeated repeated) {
      return resolved(repeated.pairs());
    }
    return standIn == null ? node : JsonLiteral.NULL;
  }

  @Override
  public Json binary(String pointer, byte[] bytes) {
    return nodeFor(new StandIn.Bytes(bytes.clone(), false));
  }

  @Override
  public Json repeatedNames(String pointer, List<Map.Entry<String, Json>> members) {
    List<Json> pairs = new ArrayList<>();
    for (Map.Entry<String, Json> member : members) {
      pairs.add(new JsonArray(List.of(new JsonString(member.getKey()), member.getValue())));
    }
    return nodeFor(new StandIn.Repeated(new JsonArray(pairs)));
  }

  @Override
  public Json obstacle(
      String pointer, Obstacle obstacle, Class<?> type, @Nullable Throwable cause) {
    String as =
        obstacle == Obstacle.STREAM
            ? "stream"
            : obstacle == Obstacle.TOO_LARGE ? "oversize" : "unserializable";
    return nodeFor(new StandIn.Unread(as, type.getName()));
  }

  @Override
  public Json marker(String pointer, Object marker, Function<@Nullable Object, Json> content) {
    if (marker instanceof Wire wire) {
      return nodeFor(wire);
    }
    if (marker instanceof Withheld withheld) {
      return nodeFor(new StandIn.Hidden(content.apply(withheld.value())));
    }
    // As beans, the rest would show their secrets under names that no rule knows.
    if (marker instanceof Key key) {
      return nodeFor(new StandIn.Hidden(content.apply(key.getEncoded())));
    }
    if (marker instanceof HttpCookie cookie) {
      return nodeFor(new StandIn.Hidden(content.apply(cookie.toString())));
    }
    return nodeFor(new StandIn.Unread("withheld", marker.getClass().getName()));
  }

  @Override
  public @Nullable String serialize(Object value) {
    return serializer == null ? null : requireNonNull(serializer.apply(value));
  }

  private Json nodeFor(Wire wire) {
    return nodeFor(new StandIn.Bytes(wire.bytes(), true));
  }

  private Json nodeFor(StandIn standIn) {
    if (standIns == null) {
      standIns = new IdentityHashMap<>();
    }
    Json node = new JsonString("(stand-in)");
    standIns.put(node, standIn);
    return node;
  }
}
