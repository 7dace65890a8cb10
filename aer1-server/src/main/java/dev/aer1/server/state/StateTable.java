package dev.aer1.server.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.KeyedState;
import dev.aer1.journal.store.format.AreaNames;
import dev.aer1.model.FormatException;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A table of JSON objects in the store. Nothing is cached, so all servers of a store see a change
 * at once.
 */
public final class StateTable {
  private static final long VERSION = 1;

  private final KeyedState values;

  public StateTable(JournalStore store, String name) {
    values = store.state(AreaNames.OF_SERVER + name);
  }

  List<String> keys() throws IOException {
    return values.keys().stream().sorted().toList();
  }

  public Optional<JsonObject> get(String key) throws IOException {
    return parse(values.get(key));
  }

  /**
   * Replaces a value atomically, and returns the new one. The change may be run more than once, and
   * if it throws nothing is written.
   */
  public JsonObject update(String key, Function<Optional<JsonObject>, JsonObject> change)
      throws IOException {
    while (true) {
      Optional<String> stored = values.get(key);
      Optional<JsonObject> before = parse(stored);
      JsonObject after = change.apply(before);
      if (before.equals(Optional.of(after))
          || values.compareAndSet(key, stored.orElse(null), text(after))) {
        return after;
      }
    }
  }

  /** Returns a member that is a list of texts, which is empty if there is no value. */
  static List<String> texts(Optional<JsonObject> value, String name) {
    return value.orElse(JsonObject.EMPTY).array(name).stream()
        .map(text -> ((JsonString) text).value())
        .toList();
  }

  private static Optional<JsonObject> parse(Optional<String> text) throws IOException {
    return text.isEmpty() ? Optional.empty() : Optional.of(parse(text.get().getBytes(UTF_8)));
  }

  // To guess at a newer state could miss a revocation, so it stops the request.
  static JsonObject parse(byte[] value) throws IOException {
    JsonObject record;
    try {
      record = JsonReader.record(value);
    } catch (FormatException e) {
      throw new IOException("the server's state is damaged", e);
    }
    if (record.integer("v").orElse(0) != VERSION) {
      throw new IOException("the server's state is not of version " + VERSION + "; upgrade aer1");
    }
    return record.without("v");
  }

  private static String text(JsonObject record) {
    return JsonForm.RFC_8785.text(record.with("v", JsonNumber.of(VERSION)));
  }
}
