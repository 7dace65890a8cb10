package dev.aer1.verify.audit;

import static dev.aer1.model.display.Wording.count;
import static dev.aer1.model.display.Wording.digits;

import dev.aer1.model.display.Wording;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.audit.check.AuditCode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * What an audit of a store found. Immutable.
 *
 * <p>{@link Verdict#VERIFIED} means that up to {@link #reaches} no job is missing or changed, apart
 * from the {@link #removals}. The key's holder can remove any job, so read those too.
 *
 * @param findings the worst first. Of each check, only the first few are listed
 * @param unlisted how many further findings there are
 * @param reaches how far the outside evidence reaches, if every ledger has some
 * @param removals of jobs in the period, oldest first
 * @param longestDelay the longest time from a job's line to its entry in a ledger, adoptions aside
 */
public record AuditReport(
    Verdict verdict,
    Period period,
    Counts counts,
    List<AuditFinding> findings,
    long unlisted,
    List<LedgerSummary> ledgers,
    Optional<Instant> reaches,
    List<Removal> removals,
    Duration longestDelay) {
  /**
   * How many jobs of the period are of each sort.
   *
   * @param jobs in the store, and checked
   * @param open those of them that are not closed
   * @param faulty those of them that fail
   * @param missing in a ledger, and gone with no entry that says so
   * @param adopted found in the store by a ledger, which did not see them written
   * @param erased with payloads erased, and not retired since
   * @param retired removed whole, by a ledger's account
   * @param removedSince erased or retired after the outside evidence
   * @param archived retired, and found in the archive
   * @param published to a server by others, of any period. They are not checked
   */
  public record Counts(
      long jobs,
      long open,
      long faulty,
      long missing,
      long adopted,
      long erased,
      long retired,
      long removedSince,
      long archived,
      long published) {}

  /** Copies the lists. */
  public AuditReport {
    findings = List.copyOf(findings);
    ledgers = List.copyOf(ledgers);
    removals = List.copyOf(removals);
  }

  /** Tells whether the verdict is {@link Verdict#VERIFIED}. */
  public boolean isVerified() {
    return verdict == Verdict.VERIFIED;
  }

  /**
   * Returns what goes with the verdict on its line: the jobs, how far the evidence reaches, any
   * breaks, and the removals. It quotes no text of the store's.
   */
  public String summary() {
    String jobs =
        count(counts.jobs, "job")
            + unlessZero(counts.faulty, "faulty")
            + unlessZero(counts.missing, "missing")
            + unlessZero(counts.adopted, "adopted");
    if (!ledgers.stream().allMatch(LedgerSummary::sound)) {
      return jobs + "; a ledger is damaged or not trusted";
    } else if (ledgers.isEmpty()) {
      return jobs + "; no ledger";
    }
    long breaks = findings.stream().filter(AuditCode.BREAK::isCodeOf).count();
    String ofBreaks = breaks == 0 ? "" : "; " + count(breaks, "break") + " in the ledger";
    return jobs + "; " + describeEvidence() + ofBreaks + "; " + describeRemovals();
  }

  private static String unlessZero(long count, String sort) {
    return count == 0 ? "" : ", " + digits(count) + " " + sort;
  }

  private String describeEvidence() {
    if (reaches.isPresent()) {
      return "outside evidence reaches " + Wording.utc(reaches.get());
    }
    long without = ledgers.stream().filter(ledger -> ledger.evidence().isEmpty()).count();
    return "no outside evidence"
        + (without == ledgers.size()
            ? ""
            : " for " + digits(without) + " of " + count(ledgers.size(), "ledger"));
  }

  private String describeRemovals() {
    if (counts.retired + counts.erased == 0) {
      return "no removals";
    }
    return count(counts.retired + counts.erased, "removal")
        + " (%s retired, %s erased)".formatted(digits(counts.retired), digits(counts.erased))
        + (reaches.isEmpty() ? "" : ", " + digits(counts.removedSince) + " since then");
  }

  /** Returns what {@code aer1 audit --json} prints. */
  public JsonObject toJson() {
    JsonObject.Builder json =
        JsonObject.builder().put("verdict", verdict.word()).put("summary", summary());
    if (period.hasStart()) {
      json.put("since", period.since().toString());
    }
    if (period.hasEnd()) {
      json.put("until", period.until().toString());
    }
    reaches.ifPresent(time -> json.put("evidence_reaches", time.toString()));
    return json.put("jobs", counts.jobs)
        .put("open", counts.open)
        .put("faulty", counts.faulty)
        .put("missing", counts.missing)
        .put("adopted", counts.adopted)
        .put("erased", counts.erased)
        .put("retired", counts.retired)
        .put("removed_since_evidence", counts.removedSince)
        .put("archived", counts.archived)
        .put("published", counts.published)
        .put("longest_delay_ms", longestDelay.toMillis())
        .put("checks", array(findings, AuditFinding::toJson))
        .put("unlisted_checks", unlisted)
        .put("ledgers", array(ledgers, LedgerSummary::toJson))
        .put("removals", array(removals, Removal::toJson))
        .build();
  }

  private static <T> JsonArray array(List<T> items, Function<T, Json> toJson) {
    return new JsonArray(items.stream().map(toJson).toList());
  }

  /** Returns the verdict and the {@link #summary}, on one line. */
  @Override
  public String toString() {
    return verdict.word() + ": " + summary();
  }
}
