package dev.aer1.journal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.JsonReader;
import dev.aer1.model.FormatException;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Copies values of state, and knows the few tables that need more than a comparison. */
record StateCopy(JournalStore from, JournalStore to) {
  /** The areas in which the server of 0.1.0 kept lists, which are no journals. */
  static final Set<String> OLD_LISTS =
      Set.of("server-link-lists", "server-public-jobs", "server-public-receipts");

  enum Outcome {
    COPIED,
    PRESENT,
    CONFLICT
  }

  /** A cursor is a place in one catalog's feed, and the destination has a feed of its own. */
  static boolean isCopied(String table) {
    return !table.equals("cursors");
  }

  Outcome copy(String table, String key) throws IOException {
    String value = from.state(table).get(key).orElse(null);
    KeyedState state = to.state(table);
    String kept = state.get(key).orElse(null);
    // Either lease will do, as a job is idle only if its last line is old too.
    if (value == null || value.equals(kept) || (kept != null && table.startsWith("leases-"))) {
      return Outcome.PRESENT;
    }
    boolean copied =
        (kept == null || (table.startsWith("server-") && grows(kept, value)))
            && state.compareAndSet(key, kept, value)
            && state.get(key).equals(Optional.of(value));
    return copied ? Outcome.COPIED : Outcome.CONFLICT;
  }

  /** Has the destination's next server read the old lists again, which may have grown. */
  void reopenMigration() throws IOException {
    if (from.state("server-settings").get("migrated").isEmpty()) {
      to.state("server-settings").update("migrated", done -> Optional.empty());
    }
  }

  private static boolean grows(String kept, String value) {
    try {
      return grows(
          JsonReader.record(kept.getBytes(UTF_8)), JsonReader.record(value.getBytes(UTF_8)));
    } catch (FormatException noRecord) {
      return false;
    }
  }

  /**
   * Tells whether a server's record has only gained: members, items, higher counts or a revocation.
   * No older record passes for a newer one, so nothing is ever undone.
   */
  private static boolean grows(Json kept, @Nullable Json value) {
    if (kept instanceof JsonObject before && value instanceof JsonObject after) {
      return IntStream.range(0, before.size()).allMatch(i -> grows(before, after, before.name(i)));
    } else if (kept instanceof JsonArray before && value instanceof JsonArray after) {
      int size = before.items().size();
      return size <= after.items().size()
          && IntStream.range(0, size)
              .allMatch(i -> grows(before.items().get(i), after.items().get(i)));
    }
    return kept.equals(value);
  }

  private static boolean grows(JsonObject before, JsonObject after, String name) {
    Json kept = before.get(name);
    boolean advanced =
        switch (name) {
          case "revoked", "hidden" ->
              kept == JsonLiteral.FALSE && after.get(name) == JsonLiteral.TRUE;
          case "epoch", "links", "indexed", "indexed_lines" ->
              after.integer(name).orElse(-1) > before.integer(name).orElse(Long.MAX_VALUE);
          default -> false;
        };
    return advanced || (kept != null && grows(kept, after.get(name)));
  }
}
