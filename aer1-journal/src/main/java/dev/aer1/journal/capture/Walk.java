package dev.aer1.journal.capture;

import dev.aer1.canonical.internal.Numbers;
import dev.aer1.canonical.internal.Trail;
import dev.aer1.journal.Keep;
import dev.aer1.journal.redact.Rules;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One walk over an original, which selects, redacts, marks and trims it from the leaves up. */
final class Walk {
  /** Arrays and objects begin no deeper than this, which leaves two levels for a list of pairs. */
  static final int DEEPEST = 398;

  private final Original original;
  private final Rules rules;
  private final Keep keep;

  Walk(Original original, Rules rules, Keep keep) {
    this.original = original;
    this.rules = rules;
    this.keep = keep;
  }

  Captured capture(Json value, Place root) {
    String pointer = root.pointer();
    Part part;
    if (value == JsonLiteral.NULL) {
      part = Part.NULL;
    } else if (keep.allOf(pointer)) {
      part = store(value, root, null, null);
    } else if (isKept(value, pointer)) {
      part = store(value, root, pointer, null).marked(new Mark(root, "partial", value, null));
    } else {
      part = Part.leftOut(root, "withheld", value);
    }
    return new Captured(part.stored(), part.marks(), original);
  }

  /** Tells whether a node is kept, or is an array or an object on the way to a field that is. */
  private boolean isKept(Json node, String pointer) {
    if (!keep.anyOf(pointer)) {
      return false;
    }
    Json seen = original.seen(node);
    return keep.allOf(pointer) || seen instanceof JsonObject || seen instanceof JsonArray;
  }

  /**
   * Returns what is stored for a node.
   *
   * @param partial the node's pointer in the original if only some of it is kept, and else null
   * @param parent the array or the object that holds it
   */
  private Part store(Json node, Place place, @Nullable String partial, @Nullable Json parent) {
    Part part;
    if (node instanceof JsonString string) {
      StandIn standIn = original.standIn(string);
      part = standIn == null ? text(string, place) : standIn(standIn, node, place, partial);
    } else if (node instanceof JsonNumber number) {
      part = number(number, place);
    } else if (node instanceof JsonLiteral) {
      part = Part.plain(node, Weights.VALUE);
    } else if (place.depth() > DEEPEST) {
      part = Part.NULL.marked(new Mark(place, "unserializable", node, node.getClass().getName()));
    } else if (node instanceof JsonObject object) {
      part = object(object, place, partial);
      part = partial == null ? original.withOmissions(object, place, part) : part;
    } else {
      part = array((JsonArray) node, place, partial, parent);
    }
    return part.weight() > Children.ROOM ? Part.leftOut(place, "oversize", node) : part;
  }

  private Part standIn(StandIn standIn, Json node, Place place, @Nullable String partial) {
    if (standIn instanceof StandIn.Unread unread) {
      return Part.NULL.marked(new Mark(place, unread.as(), null, unread.type()));
    } else if (standIn instanceof StandIn.Secret) {
      return redacted(node, Rules.PLACEHOLDER, place);
    } else if (standIn instanceof StandIn.Repeated repeated) {
      return store(repeated.pairs(), place, null, null)
          .marked(new Mark(place, "pairs", null, null));
    } else if (standIn instanceof StandIn.Bytes bytes) {
      StandIn.Bytes.Reading reading = bytes.reading();
      Json content = reading.content();
      Part part = content == null ? Part.NULL : store(content, place, partial, null);
      return part.marked(new Mark(place, reading.as(), node, null));
    }
    return Part.leftOut(place, "withheld", node);
  }

  private Part text(JsonString string, Place place) {
    String text = string.value();
    if (text.length() > Children.ROOM) {
      return Part.leftOut(place, "oversize", string);
    }
    String redacted = rules.apply(text);
    return redacted.equals(text) ? wellFormed(string, place) : redacted(string, redacted, place);
  }

  private static Part wellFormed(JsonString string, Place place) {
    String text = string.value();
    Weights.Weighed weighed = Weights.of(text);
    if (weighed.wellFormed()) {
      return Part.plain(string, weighed.weight());
    }
    String escaped = Rules.escaped(text);
    return Part.plain(new JsonString(escaped), Weights.of(escaped).weight())
        .marked(new Mark(place, "escaped", null, null));
  }

  private static Part redacted(Json node, String text, Place place) {
    return wellFormed(new JsonString(text), place).marked(new Mark(place, "redacted", node, null));
  }

  private Part number(JsonNumber number, Place place) {
    String digits = number.text();
    String redacted = rules.apply(digits);
    if (!redacted.equals(digits)) {
      return redacted(number, redacted, place);
    }
    String exact = Numbers.exactEs6(number);
    return exact != null
        ? Part.plain(number, Math.max(Weights.VALUE, exact.length() + 1))
        : wellFormed(new JsonString(digits), place).marked(new Mark(place, "number", null, null));
  }

  private Part array(
      JsonArray array, Place place, @Nullable String partial, @Nullable Json parent) {
    List<Json> items = array.items();
    int count = items.size();
    while (partial != null
        && count > 0
        && !isKept(items.get(count - 1), partial + "/" + (count - 1))) {
      count--;
    }
    if (count > Children.ROOM / Weights.VALUE) {
      return Part.leftOut(place, "oversize", array);
    }
    // On its own, ["password", "email"] is more likely a list of names than a pair.
    Map<Integer, String> secrets =
        parent instanceof JsonArray && Neighbours.hidesSecond(rules, items)
            ? Map.of(1, Rules.PLACEHOLDER)
            : Neighbours.arguments(rules, items, parent instanceof JsonObject o ? o : null);
    Children children = new Children(count, Weights.VALUE);
    for (int i = 0; i < count; i++) {
      Json item = items.get(i);
      Place at = place.item(i);
      String pointer = partial == null ? null : partial + "/" + i;
      String secret = secrets.isEmpty() ? null : secrets.get(i);
      if (pointer != null && !isKept(item, pointer)) {
        children.add(item, at, Part.NULL);
      } else if (secret != null) {
        children.add(item, at, redacted(item, secret, at));
      } else {
        children.add(item, at, store(item, at, stillPartial(pointer), array));
      }
    }
    if (!children.trimToFit()) {
      return Part.leftOut(place, "oversize", array);
    }
    return children.in(
        partial == null && children.areUnchanged() ? array : new JsonArray(children.stored()));
  }

  private Part object(JsonObject object, Place place, @Nullable String partial) {
    int[] kept = new int[object.size()];
    long[] nameWeights = new long[object.size()];
    int count = 0;
    long weight = Weights.VALUE;
    boolean needsPairs = false;
    for (int i = 0; i < object.size() && weight <= Children.ROOM; i++) {
      String name = object.name(i);
      if (partial == null || isKept(object.value(i), Trail.pointer(partial, name))) {
        Weights.Weighed weighed = Weights.of(name);
        nameWeights[count] = weighed.weight();
        weight += nameWeights[count];
        kept[count++] = i;
        // Such a name must appear neither in the stored value nor in a mark's pointer.
        needsPairs |= !weighed.wellFormed() || !rules.apply(name).equals(name);
      }
    }
    if (weight > Children.ROOM) {
      return Part.leftOut(place, "oversize", object);
    }
    Children children =
        needsPairs
            ? new Children(2 * count, (count + 1L) * Weights.VALUE)
            : new Children(count, weight);
    for (int i = 0; i < count; i++) {
      String name = object.name(kept[i]);
      Json value = object.value(kept[i]);
      Place at = needsPairs ? place.item(i).item(1) : place.member(name, nameWeights[i]);
      if (needsPairs) {
        JsonString label = new JsonString(name);
        Place labelAt = place.item(i).item(0);
        children.add(label, labelAt, text(label, labelAt));
      }
      String pointer = partial == null ? null : Trail.pointer(partial, name);
      boolean isSecret = Neighbours.hidesMember(rules, object, kept[i], original.seen(value));
      children.add(
          value,
          at,
          isSecret
              ? redacted(value, Rules.PLACEHOLDER, at)
              : store(value, at, stillPartial(pointer), object));
    }
    if (!children.trimToFit()) {
      return Part.leftOut(place, "oversize", object);
    } else if (needsPairs) {
      return children.in(pairs(children.stored())).marked(new Mark(place, "pairs", null, null));
    } else if (partial == null && children.areUnchanged()) {
      return children.in(object);
    }
    List<Json> values = children.stored();
    JsonObject.Builder stored = JsonObject.builder();
    for (int i = 0; i < count; i++) {
      stored.put(object.name(kept[i]), values.get(i));
    }
    return children.in(stored.build());
  }

  private static JsonArray pairs(List<Json> namesAndValues) {
    List<Json> pairs = new ArrayList<>();
    for (int i = 0; i < namesAndValues.size(); i += 2) {
      pairs.add(new JsonArray(namesAndValues.subList(i, i + 2)));
    }
    return new JsonArray(pairs);
  }

  private @Nullable String stillPartial(@Nullable String pointer) {
    return pointer == null || keep.allOf(pointer) ? null : pointer;
  }
}
