package dev.aer1.server.routes;

import static java.util.stream.Collectors.toSet;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.model.FormatException;
import dev.aer1.model.Members;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.server.http.Capacity;
import dev.aer1.server.pages.JobNotes;
import dev.aer1.server.routes.ReadAccess.Visible;
import dev.aer1.server.state.Jobs;
import dev.aer1.server.state.OwnedJob;
import dev.aer1.server.state.StoredJob;
import dev.aer1.verify.Trust;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.io.LineReader;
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
    /** A damaged line has none. It must not cost the reader the page that shows the damage. */
    static Optional<Use> of(byte[] line) {
      try {
        Receipt receipt = Receipt.of(JsonReader.record(line));
        String keyId = receipt.toJson().object(Members.SIGNATURE).string(Members.KEY_ID).orElse("");
        return Optional.of(new Use(keyId, Call.of(receipt).issuer().orElse("")));
      } catch (FormatException damaged) {
        return Optional.empty();
      }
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
    List<Json> all = visible.keys().toJwkSet().array("keys");
    Set<Json> keys = new LinkedHashSet<>();
    for (Use use : uses(visible, all)) {
      entryFor(use, all).ifPresent(keys::add);
    }
    return JsonObject.builder().put("keys", new JsonArray(List.copyOf(keys))).build();
  }

  /** Returns the keys that are not revoked. */
  List<VerifyingKey> keys(Visible visible) throws IOException {
    List<String> ids =
        jwkSet(visible).array("keys").stream().map(key -> member(key, "kid")).toList();
    return visible.keys().keys().stream().filter(key -> ids.contains(key.id())).toList();
  }

  /** Reads the job only if its owner has a revoked key at all. */
  boolean anyIsRevoked(Visible visible) throws IOException {
    return hasRevoked(visible.keys().toJwkSet()) && hasRevoked(jwkSet(visible));
  }

  private static boolean hasRevoked(JsonObject jwkSet) {
    return jwkSet.array("keys").stream().anyMatch(key -> ((JsonObject) key).has("revoked"));
  }

  /** Returns which of the keys are revoked. */
  JobNotes revocations(Visible visible) throws IOException {
    JsonObject signers = jwkSet(visible);
    return signers.array("keys").isEmpty()
        ? JobNotes.NONE
        : JobNotes.NONE.withRevocations(Trust.parse(JsonForm.LOSSLESS.text(signers)));
  }

  private static Optional<Json> entryFor(Use use, List<Json> all) {
    List<Json> ofKey = all.stream().filter(key -> member(key, "kid").equals(use.keyId)).toList();
    return ofKey.stream()
        .filter(key -> member(key, "issuer").equals(use.issuer))
        .findFirst()
        .or(() -> ofKey.stream().findFirst().map(key -> ((JsonObject) key).without("issuer")));
  }

  private Set<Use> uses(Visible visible, List<Json> keys) throws IOException {
    StoredJob.Line line = visible.line();
    if (line != null) {
      return Use.of(line.bytes()).map(Set::of).orElse(Set.of());
    } else if (keys.size() > 1) {
      return usesIn(visible.job());
    }
    // Every line was accepted under the only key, so the job need not be read.
    try (StoredJob stored = jobs.open(visible.job())) {
      String issuer = Use.of(stored.lines().last()).map(Use::issuer).orElse("");
      return keys.stream().map(key -> new Use(member(key, "kid"), issuer)).collect(toSet());
    }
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
    long count = known.lines;
    LineReader rest = new LineReader(stored.lines().from(count + 1));
    for (LineReader.Line line = rest.next(); line != null; line = rest.next(), count++) {
      Use.of(line.bytes()).ifPresent(uses::add);
    }
    return new Read(count, stored.lines().size(), uses);
  }

  private static String member(Json key, String name) {
    return ((JsonObject) key).string(name).orElse("");
  }
}
