package dev.aer1.journal.capture;

import dev.aer1.canonical.internal.Numbers;
import dev.aer1.canonical.internal.Trail;
import dev.aer1.journal.Keep;
import dev.aer1.journal.redact.Context;
import dev.aer1.journal.redact.Redactor;
import dev.aer1.journal.redact.Rules;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One walk over an original, which selects, redacts, marks and trims it from the leaves up. */
final class Walk {
  /** Arrays and objects begin no deeper than this, which leaves two levels for a list of pairs. */
  static final int DEEPEST = 398;

  /** How many characters of a value that is not kept are searched for secrets to remember. */
  private static final int SKIMMED = 8192;

  private final Original original;
  private final Redactor redactor;
  private final Keep keep;

  Walk(Original original, Redactor redactor, Keep keep) {
    this.original = original;
    this.redactor = redactor;
    this.keep = keep;
  }

  Captured capture(Json value, Place root) {
    if (!keep.allOf(root.pointer())) {
      skim(value, Context.NONE, SKIMMED);
    }
    int known = redactor.version();
    Part part = select(value, root);
    if (redactor.version() != known) {
      part = select(value, root); // A secret may stand bare before the place that gave it away.
    }
    if (part.hasMark("oversize") && original.weighExactly()) {
      part = select(value, root);
    }
    return new Captured(part.stored(), part.marks(), original);
  }

  /** Shows the redactor the start of a value that is not stored, and returns the budget left. */
  private int skim(Json node, Context context, int budget) {
    int left = budget - 8 * Weights.VALUE;
    StandIn standIn = original.standIn(node);
    if (standIn instanceof StandIn.Secret secret) {
      return skim(secret.content(), Context.SECRET, left);
    } else if (standIn instanceof StandIn.Hidden hidden) {
      return skim(hidden.content(), context, left);
    } else if (standIn instanceof StandIn.Bytes bytes && bytes.bytes.length <= budget) {
      Json content = bytes.reading().content();
      return content == null ? left : skim(content, context, budget);
    } else if (standIn == null && node instanceof JsonString string) {
      String text = string.value();
      redactor.apply(text.length() <= budget ? text : "", context);
      return left - Math.min(text.length(), budget / 2);
    } else if (node instanceof JsonObject object && object.size() <= budget) {
      Context[] members = redactor.members(object, context);
      for (int i = 0; i < members.length && left > 0; i++) {
        left = skim(object.value(i), members[i], left);
      }
    } else if (node instanceof JsonArray array && array.items().size() <= budget) {
      Context[] items = redactor.items(array, context);
      for (int i = 0; i < items.length && left > 0; i++) {
        left = skim(array.items().get(i), items[i], left);
      }
    }
    return left;
  }

  private Part select(Json value, Place root) {
    String pointer = root.pointer();
    if (value == JsonLiteral.NULL) {
      return Part.NULL;
    } else if (keep.allOf(pointer)) {
      return store(value, root, null, Context.NONE);
    } else if (isKept(value, pointer)) {
      return store(value, root, pointer, Context.NONE)
          .marked(new Mark(root, "partial", value, null));
    }
    return Part.leftOut(root, "withheld", value);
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
   */
  private Part store(Json node, Place place, @Nullable String partial, Context context) {
    Part part;
    if (node instanceof JsonString string) {
      StandIn standIn = original.standIn(string);
      part =
          standIn == null
              ? text(string, place, context)
              : standIn(standIn, node, place, partial, context);
    } else if (node instanceof JsonNumber number) {
      part = scalar(number, redactor.apply(number, context), place);
    } else if (node instanceof JsonLiteral) {
      part = Part.plain(node, Weights.VALUE);
    } else if (redactor.hidesWhole(node, context)) {
      part = secret(node, place);
    } else if (place.depth() > DEEPEST) {
      part = Part.NULL.marked(new Mark(place, "unserializable", node, node.getClass().getName()));
    } else if (node instanceof JsonObject object) {
      part = object(object, place, partial, context);
      part = partial == null ? original.withOmissions(object, place, part) : part;
    } else {
      part = array((JsonArray) node, place, partial, context);
    }
    return part.weight() > Children.ROOM ? Part.leftOut(place, "oversize", node) : part;
  }

  private Part standIn(
      StandIn standIn, Json node, Place place, @Nullable String partial, Context context) {
    if (standIn instanceof StandIn.Unread unread) {
      return Part.NULL.marked(new Mark(place, unread.as(), null, unread.type()));
    } else if (standIn instanceof StandIn.Secret || context.isSecret()) {
      return secret(node, place);
    } else if (standIn instanceof StandIn.Repeated repeated) {
      return store(repeated.pairs(), place, null, context)
          .marked(new Mark(place, "pairs", null, null));
    } else if (standIn instanceof StandIn.Bytes bytes) {
      StandIn.Bytes.Reading reading = bytes.reading();
      Json content = reading.content();
      Part part = content == null ? Part.NULL : store(content, place, partial, context);
      return part.marked(new Mark(place, reading.as(), node, null));
    }
    return Part.leftOut(place, "withheld", node);
  }

  private Part secret(Json node, Place place) {
    skim(node, Context.SECRET, SKIMMED);
    return redacted(node, Rules.PLACEHOLDER, place);
  }

  private Part text(JsonString string, Place place, Context context) {
    return string.value().length() > Children.ROOM
        ? Part.leftOut(place, "oversize", string)
        : scalar(string, redactor.apply(string.value(), context), place);
  }

  /** Returns the part for a string or a number, given its text after redaction. */
  private Part scalar(Json node, String text, Place place) {
    if (node instanceof JsonString string && string.value().equals(text)) {
      return wellFormed(string, place);
    } else if (node instanceof JsonNumber number && number.text().equals(text)) {
      return number(number, place);
    }
    return redacted(node, text, place);
  }

  private Part wellFormed(JsonString string, Place place) {
    String text = string.value();
    Weights.Weighed weighed = original.weigh(text);
    if (weighed.wellFormed()) {
      return Part.plain(string, weighed.weight());
    }
    String escaped = Rules.escaped(text);
    return Part.plain(new JsonString(escaped), Weights.of(escaped).weight())
        .marked(new Mark(place, "escaped", null, null));
  }

  private Part redacted(Json node, String text, Place place) {
    return wellFormed(new JsonString(text), place).marked(new Mark(place, "redacted", node, null));
  }

  private Part number(JsonNumber number, Place place) {
    String exact = Numbers.exactEs6(number);
    return exact != null
        ? Part.plain(number, Math.max(Weights.VALUE, exact.length() + 1))
        : wellFormed(new JsonString(number.text()), place)
            .marked(new Mark(place, "number", null, null));
  }

  private Part array(JsonArray array, Place place, @Nullable String partial, Context context) {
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
    List<String> texts = redactor.together(array, context);
    Context[] contexts = redactor.items(array, context);
    Children children = new Children(count, Weights.VALUE);
    for (int i = 0; i < count; i++) {
      Json item = items.get(i);
      Place at = place.item(i);
      String pointer = partial == null ? null : partial + "/" + i;

      if (pointer != null && !isKept(item, pointer)) {
        children.add(item, at, Part.NULL);
      } else if (texts != null && original.standIn(item) == null) {
        children.add(item, at, scalar(item, texts.get(i), at));
      } else {
        children.add(item, at, store(item, at, stillPartial(pointer), contexts[i]));
      }
    }
    if (!children.trimToFit()) {
      return Part.leftOut(place, "oversize", array);
    }
    return children.in(
        partial == null && children.areUnchanged() ? array : new JsonArray(children.stored()));
  }

  private Part object(JsonObject object, Place place, @Nullable String partial, Context context) {
    int[] kept = new int[object.size()];
    long[] nameWeights = new long[object.size()];
    int count = 0;
    long weight = Weights.VALUE;
    boolean needsPairs = false;
    for (int i = 0; i < object.size() && weight <= Children.ROOM; i++) {
      String name = object.name(i);
      if (partial == null || isKept(object.value(i), Trail.pointer(partial, name))) {
        Weights.Weighed weighed = original.weigh(name);
        nameWeights[count] = weighed.weight();
        weight += nameWeights[count];
        kept[count++] = i;
        // Such a name must appear neither in the stored value nor in a mark's pointer.
        needsPairs |= !weighed.wellFormed() || redactor.isInName(name);
      }
    }
    if (weight > Children.ROOM) {
      return Part.leftOut(place, "oversize", object);
    }
    Context[] contexts = redactor.members(object, context);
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
        children.add(label, labelAt, text(label, labelAt, Context.NAME));
      }
      String pointer = partial == null ? null : Trail.pointer(partial, name);
      children.add(value, at, store(value, at, stillPartial(pointer), contexts[kept[i]]));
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
