package dev.aer1.server.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.Sha256;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.verify.tlog.Checkpoint;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Function;

/**
 * The ledgers that the server witnesses: each one's token, and the latest checkpoint that it
 * cosigned. Nothing here is ever removed, and a checkpoint only moves forward.
 */
public final class WitnessedLogs {
  private static final String TOKEN = "token";
  private static final String ORIGIN = "origin";
  private static final String CHECKPOINT = "checkpoint";

  /** By the hash of the origin. */
  private final StateTable logs;

  /** By token: the one origin that it could bring itself. */
  private final StateTable firstOrigins;

  public WitnessedLogs(JournalStore store) {
    logs = new StateTable(store, "witnessed");
    firstOrigins = new StateTable(store, "first-origins");
  }

  /** Returns the name of the token whose keys may sign an origin's checkpoints. */
  public Optional<String> tokenOf(String origin) throws IOException {
    return logs.get(hash(origin)).map(log -> log.requiredText(TOKEN));
  }

  /** Makes an origin a token's first, and tells whether the token had no other. */
  public boolean claim(String token, String origin) throws IOException {
    JsonObject first = JsonObject.builder().put(ORIGIN, origin).build();
    return firstOrigins.update(token, known -> known.orElse(first)).equals(first);
  }

  /** Gives an origin to a token. What was cosigned for it stays. */
  public void assign(String token, String origin) throws IOException {
    claim(token, origin);
    logs.update(
        hash(origin), log -> log.orElse(JsonObject.EMPTY).with(TOKEN, new JsonString(token)));
  }

  /** Returns the latest checkpoint of the origin with this SHA-256 hash, given in hex. */
  public Optional<Checkpoint> latest(String originHash) throws IOException {
    return originHash.matches("[0-9a-f]{64}") ? latest(logs.get(originHash)) : Optional.empty();
  }

  /** Replaces an assigned origin's checkpoint atomically. If the step throws, it stays. */
  public void advance(String origin, Function<Optional<Checkpoint>, Checkpoint> step)
      throws IOException {
    logs.update(
        hash(origin),
        log ->
            log.orElseThrow().with(CHECKPOINT, new JsonString(step.apply(latest(log)).toString())));
  }

  private static Optional<Checkpoint> latest(Optional<JsonObject> log) {
    return log.flatMap(found -> found.string(CHECKPOINT)).map(Checkpoint::parse);
  }

  private static String hash(String origin) {
    return Sha256.hex(origin.getBytes(UTF_8));
  }
}
