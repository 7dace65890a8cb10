package dev.aer1.journal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.store.format.AreaNames;
import dev.aer1.model.FormatException;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Copies values of state, and knows the few tables that need more than a comparison. */
record StateCopy(JournalStore from, JournalStore to) {
  /** The areas in which the server of 0.1.0 kept lists, which are no journals. */
  static final Set<String> OLD_LISTS =
      Set.of("server-link-lists", "server-public-jobs", "server-public-receipts");

  /** The tables whose keys are the ids of the jobs beside them. */
  private static final Pattern OF_JOBS =
      Pattern.compile("losses|(leases|published|publishing|anchors-due)-.*");

  enum Outcome {
    COPIED,
    PRESENT,
    CONFLICT
  }

  /** The destination has a feed and writers of its own, so cursors and turns mean nothing there. */
  static boolean isCopied(String table) {
    return !table.equals("cursors") && !table.equals("turns");
  }

  /**
   * Returns a name that each store has given to a token of its own. Links name a job by its token's
   * name and its id, so those of one store would open the other's jobs.
   */
  Optional<String> clashingToken() throws IOException {
    KeyedState ours = from.state("server-tokens");
    KeyedState theirs = to.state("server-tokens");
    for (String name : ours.keys()) {
      Optional<String> made = ours.get(name).flatMap(StateCopy::createdAt);
      if (theirs.get(name).filter(token -> !createdAt(token).equals(made)).isPresent()) {
        return Optional.of(name);
      }
    }
    return Optional.empty();
  }

  private static Optional<String> createdAt(String token) {
    try {
      return JsonReader.record(token.getBytes(UTF_8)).string("created_at");
    } catch (FormatException noRecord) {
      return Optional.empty();
    }
  }

  Outcome copy(String table, String key) throws IOException {
    String value = from.state(table).get(key).orElse(null);
    KeyedState state = to.state(table);
    String kept = state.get(key).orElse(null);
    boolean joined = table.equals("losses") && kept != null && value != null;
    if (joined) {
      value = Arrays.stream((kept + "," + value).split(",", -1)).distinct().collect(joining(","));
    }
    // Either lease will do, as a job is idle only if its last line is old too.
    if (value == null || value.equals(kept) || (kept != null && table.startsWith("leases-"))) {
      return Outcome.PRESENT;
    } else if (OF_JOBS.matcher(table).matches() && new JobCopy(from, to, key).meetsAnotherJob()) {
      throw new JobCopy.Conflict("left out, as the destination has another job of that id");
    }
    boolean copied =
        (kept == null || joined || (table.startsWith(AreaNames.OF_SERVER) && grows(kept, value)))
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
