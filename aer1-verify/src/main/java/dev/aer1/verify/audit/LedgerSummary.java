package dev.aer1.verify.audit;

import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * One ledger, as an audit found it.
 *
 * @param issuer the name that the store gives it, which no signature covers. Escape it to show it
 * @param area where in the store it lies, such as with a server's logged jobs, or the empty text
 * @param sound whether its signature and entries hold. If not, its jobs were not compared with it
 * @param size the count of entries in its latest checkpoint
 * @param time the time of the last of them
 * @param evidence the outside evidence that reaches furthest
 * @param timestamp when a trusted timestamp authority saw it, which is no outside evidence
 */
public record LedgerSummary(
    String origin,
    String issuer,
    String area,
    boolean sound,
    long size,
    Optional<Instant> time,
    Optional<Evidence> evidence,
    Optional<Instant> timestamp) {
  /**
   * What shows, from outside the store, that a ledger was not put back or rewritten.
   *
   * @param size how many entries it covers
   * @param reaches the time up to which it shows that no job is missing
   * @param witnesses the policy's names for those who vouch for it
   */
  public record Evidence(Source source, long size, Instant reaches, List<String> witnesses) {
    /** Copies the list. */
    public Evidence {
      witnesses = List.copyOf(witnesses);
    }
  }

  /** Where outside evidence comes from. */
  public enum Source {
    /** A checkpoint that the caller kept. */
    CHECKPOINT,
    /** A quorum of witnesses, who were asked during the audit. */
    WITNESSES,
    /** A quorum's cosignatures in the store, made after the audited period. */
    COSIGNATURES;

    /** Returns the word that stands in a report. */
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  JsonObject toJson() {
    JsonObject.Builder json =
        JsonObject.builder()
            .put("origin", origin)
            .put("issuer", issuer)
            .put("area", area)
            .put("sound", sound)
            .put("size", size);
    time.ifPresent(last -> json.put("time", last.toString()));
    evidence.ifPresent(best -> json.put("evidence", toJson(best)));
    timestamp.ifPresent(seen -> json.put("timestamp", seen.toString()));
    return json.build();
  }

  private static JsonObject toJson(Evidence evidence) {
    List<Json> names = evidence.witnesses.stream().<Json>map(JsonString::new).toList();
    return JsonObject.builder()
        .put("source", evidence.source.word())
        .put("size", evidence.size)
        .put("reaches", evidence.reaches.toString())
        .put("witnesses", new JsonArray(names))
        .build();
  }
}
