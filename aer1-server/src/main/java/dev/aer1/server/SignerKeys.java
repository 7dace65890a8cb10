package dev.aer1.server;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.server.Sights.Sight;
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
  private static final int SHORT_READ_BYTES = 4 << 20;

  /** A key, and the name that it signed under, which is empty if the payload is withheld. */
  private record Use(String keyId, String issuer) {
    static Use of(Receipt receipt) {
      return new Use(
          receipt.toJson().object("signature").string("key_id").orElse(""),
          Call.of(receipt).issuer().orElse(""));
    }
  }

  /** Who signed a job's first bytes. */
  private record Read(long bytes, Set<Use> uses) {}

  private final Jobs jobs;
  private final Capacity longReads = new Capacity(4, Duration.ofSeconds(10));

  /** Unpublishing starts a new epoch, and within one a job only grows. */
  private final Cache<List<Object>, Read> reads =
      Caffeine.newBuilder().maximumSize(JOBS_HELD).executor(Runnable::run).build();

  SignerKeys(Jobs jobs) {
    this.jobs = jobs;
  }

  /** Returns the keys as a JWK Set, with their revocations and the names that they signed under. */
  JsonObject jwkSet(Sight sight) throws IOException {
    JsonObject all = sight.keys().toJwkSet();
    if (all.array("keys").size() == 1) {
      // Every line was accepted under it, so the job need not be read.
      return all;
    }
    JobLines.Line line = sight.line();
    Set<Use> uses = line == null ? usesIn(sight.job()) : Set.of(Use.of(line.receipt));
    Set<Json> keys = new LinkedHashSet<>();
    for (Use use : uses) {
      entryFor(use, all.array("keys")).ifPresent(keys::add);
    }
    return JsonObject.builder().put("keys", new JsonArray(List.copyOf(keys))).build();
  }

  /** Returns the keys that are not revoked. */
  List<VerifyingKey> keys(Sight sight) throws IOException {
    List<String> ids = jwkSet(sight).array("keys").stream().map(key -> member(key, "kid")).toList();
    return sight.keys().keys().stream().filter(key -> ids.contains(key.id())).toList();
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
    Read known = reads.get(id, absent -> new Read(0, Set.of()));
    try (JobLines lines = jobs.open(job)) {
      Read read =
          lines.size() - known.bytes > SHORT_READ_BYTES
              ? longReads.compute(1, () -> readOn(known, lines))
              : readOn(known, lines);
      reads.put(id, read);
      return read.uses;
    }
  }

  private static Read readOn(Read known, JobLines lines) throws IOException {
    Set<Use> uses = new LinkedHashSet<>(known.uses);
    long offset = known.bytes;
    while (offset < lines.size()) {
      JobLines.Line line = lines.from(offset);
      uses.add(Use.of(line.receipt));
      offset = line.end;
    }
    return new Read(offset, uses);
  }

  private static String member(Json key, String name) {
    return ((JsonObject) key).string(name).orElse("");
  }
}
