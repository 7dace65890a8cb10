package dev.aer1.server.pages;

import dev.aer1.journal.ledger.ErasedLines;
import dev.aer1.model.FormatException;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.verify.Trust;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a page's maker knows of a job beyond its lines. A page labels it as their word, and it can
 * never improve a verdict. Immutable.
 */
public final class JobNotes {
  /** Nothing is known. */
  public static final JobNotes NONE = new JobNotes(List.of(), List.of());

  private final List<Json> revoked;
  private final List<Json> erasures;

  private JobNotes(List<Json> revoked, List<Json> erasures) {
    this.revoked = revoked;
    this.erasures = erasures;
  }

  /** Adds the revocations among these keys. A page fails an entry that such a key signed. */
  public JobNotes withRevocations(Trust keys) {
    Stream<Json> ids =
        keys.toJwkSet().array("keys").stream()
            .map(JsonObject.class::cast)
            .filter(key -> key.has("revoked"))
            .map(key -> new JsonString(key.requiredText("kid")));
    return new JobNotes(union(revoked, ids), erasures);
  }

  /** Adds that the payloads of entries {@code first} to {@code last} were erased. */
  public JobNotes withErasure(long first, long last, Instant time, String reason) {
    return new JobNotes(revoked, union(erasures, Stream.of(erasure(first, last, time, reason))));
  }

  /** Adds the erasures that {@link ErasedLines#of} finds in a store. */
  public JobNotes withErasures(List<ErasedLines> found) {
    Stream<Json> ranges =
        found.stream()
            .flatMap(
                erasure ->
                    erasure.lines().stream()
                        .map(
                            lines ->
                                erasure(
                                    lines.first(),
                                    lines.last(),
                                    erasure.time(),
                                    erasure.reason().orElse(""))));
    return new JobNotes(revoked, union(erasures, ranges));
  }

  /** Returns these notes and those. */
  public JobNotes plus(JobNotes more) {
    return new JobNotes(
        union(revoked, more.revoked.stream()), union(erasures, more.erasures.stream()));
  }

  /** Reads them from a page's data, or throws {@link FormatException}. */
  static JobNotes in(JsonObject data) {
    data.array("erasures").forEach(item -> Syntax.object("erasures", item));
    return new JobNotes(data.array("revoked"), data.array("erasures"));
  }

  /** Other revoked keys would tell a reader who else the maker trusted. */
  JobNotes about(List<String> signers) {
    return new JobNotes(
        revoked.stream()
            .filter(id -> id instanceof JsonString text && signers.contains(text.value()))
            .toList(),
        erasures);
  }

  void addTo(JsonObject.Builder data) {
    data.put("revoked", new JsonArray(revoked)).put("erasures", new JsonArray(erasures));
  }

  private static Json erasure(long first, long last, Instant time, String reason) {
    return JsonObject.builder()
        .put("first", first)
        .put("last", last)
        .put("time", time.toString())
        .put("reason", reason)
        .build();
  }

  private static List<Json> union(List<Json> some, Stream<Json> more) {
    return Stream.concat(some.stream(), more).distinct().toList();
  }
}
