package dev.aer1.journal.capture;

import dev.aer1.canonical.JsonForm;
import dev.aer1.journal.Wire;
import dev.aer1.journal.capture.inspect.View.Omissions;
import dev.aer1.journal.redact.Rules;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.util.ArrayList;
import java.util.Base64;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A private, unredacted copy of one value. Where JSON cannot hold a part, the tree has a string
 * that is known by its identity, so no value can pose as one. Not thread-safe.
 */
final class Original {
  private final @Nullable Function<Object, String> serializer;
  private final Rules rules;
  private @Nullable IdentityHashMap<Json, StandIn> standIns;
  private @Nullable IdentityHashMap<Json, Omissions> omissions;
  private boolean isLight;

  Original(@Nullable Function<Object, String> serializer, Rules rules) {
    this.serializer = serializer;
    this.rules = rules;
  }

  /** Returns a value's tree. What the value shares is one node at several places. */
  Json copy(@Nullable Object value) {
    // A hook's process lives for moments, and need not load the reader for its wire bytes.
    if (value instanceof Wire wire) {
      return nodeFor(new StandIn.Bytes(wire.bytes(), true));
    }
    ValueReader reader = new ValueReader(this, serializer, rules);
    Json tree = reader.read(value, 0);
    isLight = reader.isLight();
    return tree;
  }

  /** Weighs a text of the value, exactly unless the value seems too light to be trimmed. */
  Weights.Weighed weigh(String text) {
    return isLight ? Weights.roughly(text) : Weights.of(text);
  }

  /** Ends the rough weighing, and tells whether there was any. */
  boolean weighExactly() {
    boolean wasLight = isLight;
    isLight = false;
    return wasLight;
  }

  /** Returns what a node stands for, or null if it is what it seems. */
  @Nullable StandIn standIn(Json node) {
    return standIns == null ? null : standIns.get(node);
  }

  /** Adds the mark of an object some of whose Java members were not read. */
  Part withOmissions(JsonObject object, Place place, Part part) {
    Omissions omitted = omissions == null ? null : omissions.get(object);
    return omitted == null || part.stored() == JsonLiteral.NULL
        ? part
        : part.marked(
            new Mark(place, "incomplete", null, omitted.type().getName(), omitted.names()));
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

  /** Returns a value's tree in plain JSON, with what a wire holds in place of its bytes. */
  Unredacted unredacted(Json tree) {
    if (standIn(tree) instanceof StandIn.Bytes bytes) {
      StandIn.Bytes.Reading reading = bytes.reading();
      Json content = reading.content();
      if (content != null) {
        return new Unredacted(content, reading.as().equals("wire"));
      }
    }
    boolean unread =
        standIns != null && standIns.values().stream().anyMatch(StandIn.Unread.class::isInstance);
    return new Unredacted(resolved(tree), !unread && omissions == null);
  }

  private Json unwrapped(Json node) {
    StandIn standIn = standIn(node);
    if (standIn instanceof StandIn.Hidden hidden) {
      return unwrapped(hidden.content());
    }
    return standIn instanceof StandIn.Secret secret ? unwrapped(secret.content()) : node;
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

  JsonObject noteOmissions(JsonObject object, @Nullable Omissions omitted) {
    if (omitted != null) {
      omissions = omissions == null ? new IdentityHashMap<>() : omissions;
      omissions.put(object, omitted);
    }
    return object;
  }

  Json nodeFor(StandIn standIn) {
    if (standIns == null) {
      standIns = new IdentityHashMap<>();
    }
    Json node = new JsonString("(stand-in)");
    standIns.put(node, standIn);
    return node;
  }
}
