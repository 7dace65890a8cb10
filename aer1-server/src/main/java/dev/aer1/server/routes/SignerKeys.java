package dev.aer1.server.routes;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.server.http.Capacity;
import dev.aer1.server.routes.ReadAccess.Visible;
import dev.aer1.server.state.Jobs;
import dev.aer1.server.state.OwnedJob;
import dev.aer1.server.state.StoredJob;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.read.Call;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the keys that signed what a reader may see. A token's other keys, and the other names that
 * a key may sign under, would tell the reader who else its owner works for.
 */
final class SignerKeys {
  private static final int JOBS_HELD = 10_000;
  private static final int BATCH = 10_000;
  private static final int SHORT_READ_BYTES = 4 << 20;

  /** A key, and the name that it signed under, which is empty if the payload is withheld. */
  private record Use(String keyId, String issuer) {
    static Use of(Receipt receipt) {
      return new Use(
          receipt.toJson().object("signature").string("key_id").orElse(""),
          Call.of(receipt).issuer().orElse(""));
    }
  }

  /** Who signed a job's first lines. */
  private record Read(long lines, long bytes, Set<Use> uses) {}

  private final Jobs jobs;
  private final Capacity longReads = new Capacity(4, Duration.ofSeconds(10));

  /** Unpublishing starts a new epoch, and within one a job only grows. */
  private final Cache<List<Object>, Read> reads =
      Caffeine.newBuilder().maximumSize(JOBS_HELD).executor(Runnable::run).build();

  SignerKeys(Jobs jobs) {
    this.jobs = jobs;
  }

  /** Returns the keys as a JWK Set, with their revocations and the names that they signed under. */
  JsonObject jwkSet(Visible visible) throws IOException {
    JsonObject all = visible.keys().toJwkSet();
    if (all.array("keys").size() == 1) {
      // Every line was accepted under it, so the job need not be read.
      return all;
    }
    StoredJob.Line line = visible.line();
    Set<Use> uses = line == null ? usesIn(visible.job()) : Set.of(Use.of(line.receipt()));
    Set<Json> keys = new LinkedHashSet<>();
    for (Use use : uses) {
      entryFor(use, all.array("keys")).ifPresent(keys::add);
    }
    return JsonObject.builder().put("keys", new JsonArray(List.copyOf(keys))).build();
  }

  /** Returns the keys that are not revoked. */
  List<VerifyingKey> keys(Visible visible) throws IOException {
    List<String> ids =
        jwkSet(visible).array("keys").stream().map(key -> member(key, "kid")).toList();
    return visible.keys().keys().stream().filter(key -> ids.contains(key.id())).toList();
  }

  private static Optional<Json> entryFor(Use use, List<Json> all) {
    List<Json> ofKey = all.stream().filter(key -> member(key, "kid").equals(use.keyId)).toList();
    return ofKey.stream()
        .filter(key -> member(key, "issuer").equals(use.issuer))
        .findFirst()
        .or(() -> ofKey.stream().findFirst().map(key -> ((JsonObject) key).without("issuer")));
  }

  private Set<Use> usesIn(OwnedJob job) throws IOException {
    List<Object> id = List.of(job.owner(), job.id(), job.epoch());
    Read known = reads.get(id, absent -> new Read(0, 0, Set.of()));
    try (StoredJob stored = jobs.open(job)) {
      Read read =
          stored.lines().size() - known.bytes > SHORT_READ_BYTES
              ? longReads.compute(1, () -> readOn(known, stored))
              : readOn(known, stored);
      reads.put(id, read);
      return read.uses;
    }
  }

  private static Read readOn(Read known, StoredJob stored) throws IOException {
    Set<Use> uses = new LinkedHashSet<>(known.uses);
    long entries = stored.entries();
    for (long seq = known.lines + 1; seq <= entries; seq += BATCH) {
      uses.addAll(stored.read(seq, BATCH, Use::of));
    }
    return new Read(entries, stored.lines().size(), uses);
  }

  private static String member(Json key, String name) {
    return ((JsonObject) key).string(name).orElse("");
  }
}
