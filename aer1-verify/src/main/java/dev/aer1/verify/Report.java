package dev.aer1.verify;

import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.verify.check.Result;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a verification found. Immutable, and of bounded size whatever the input. Unless the verdict
 * is {@code verified}, the job's id and the signers' names are only what the input says.
 */
public final class Report {
  /** What the input turned out to be. */
  public enum Kind {
    /** Lines of one job. */
    JOURNAL,
    /** One receipt. */
    RECEIPT,
    /** Several receipts that are in no job. */
    RECEIPTS,
    /** A section 7 array of entries. */
    TIMELINE,
    /** A section 8 workflow receipt. */
    WORKFLOW,
    /** A handover bundle of the hosted service. */
    BUNDLE,
    /** A receipt inside a server's answer. */
    API_ANSWER,
    /** None of these. */
    UNKNOWN;

    /** Returns the word that stands in a report. */
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * The job that a journal or a timeline holds.
   *
   * @param entries the count of entries that were read
   * @param rootHash the digest of the last of them that was well formed
   */
  public record Job(String id, long entries, boolean closed, String rootHash) {}

  /**
   * A key that the input names, and the issuer that it signs for.
   *
   * @param issuer null if every payload that would name it is withheld
   * @param trusted whether the caller trusts the key
   * @param selfDeclared true unless the caller's trust ties the key to this name
   */
  public record Signatory(
      String keyId, @Nullable String issuer, boolean trusted, boolean selfDeclared) {
    JsonObject toJson() {
      return JsonObject.builder()
          .put("key_id", keyId)
          .put("issuer", issuer == null ? JsonLiteral.NULL : new JsonString(issuer))
          .put("trusted", trusted)
          .put("self_declared", selfDeclared)
          .build();
    }
  }

  private final Kind kind;
  private final Verdict verdict;
  private final List<Finding> checks;
  private final @Nullable String input;
  private final @Nullable Job job;
  private final List<Signatory> signers;
  private final Map<Long, String> digests;
  private final @Nullable IdVerdict idVerdict;
  private final @Nullable AnchorResult anchor;
  private final List<AnchorFinding> anchors;

  Report(
      Result result,
      @Nullable String input,
      @Nullable IdVerdict idVerdict,
      @Nullable AnchorResult anchor,
      List<AnchorFinding> anchors) {
    kind = result.kind();
    verdict = result.findings().verdict();
    checks = result.findings().list();
    job = result.job();
    signers = result.signers();
    digests = result.evidence().digests();
    this.input = input;
    this.idVerdict = idVerdict;
    this.anchor = anchor;
    this.anchors = anchors;
  }

  /** Returns the report on an input that could not be brought before a verifier. */
  public static Report unreadable(String check, String reason) {
    Finding why = new Finding(check, CheckOutcome.NOT_CHECKED, reason, Verdict.UNREADABLE, 0, 0, 1);
    return new Report(Result.of(why), null, null, null, List.of());
  }

  /** Returns the verdict: the worst that any finding leaves. */
  public Verdict verdict() {
    return verdict;
  }

  /** Tells whether the verdict is {@link Verdict#VERIFIED}. */
  public boolean isVerified() {
    return verdict == Verdict.VERIFIED;
  }

  /** Returns what the input was read as. */
  public Kind kind() {
    return kind;
  }

  /** Returns every finding: the worst first, and among those the earliest in the input. */
  public List<Finding> checks() {
    return checks;
  }

  /**
   * Returns the findings that keep the verdict from being better. There are none if it is verified.
   */
  public List<Finding> reasons() {
    return isVerified()
        ? List.of()
        : checks.stream().filter(finding -> finding.verdict() == verdict).toList();
  }

  /** Returns the job, if the input has a well-formed entry of one. */
  public Optional<Job> job() {
    return Optional.ofNullable(job);
  }

  /** Returns the signers, in the order in which they appear: the first hundred. */
  public List<Signatory> signers() {
    return signers;
  }

  /**
   * Returns the digest of entry n, which covers entries 1 to n. It is there if {@link
   * Verifier#withDigestsAt} asked for it, and the hashes and links of those entries hold.
   */
  public Optional<String> digestAt(long n) {
    return Optional.ofNullable(digests.get(n));
  }

  /** Returns the id verdict, if the input is one receipt. */
  public Optional<IdVerdict> idVerdict() {
    return Optional.ofNullable(idVerdict);
  }

  /**
   * Returns what became of each anchor of {@link Verifier#withAnchors}, in order, and then of the
   * Nostr anchor in a hosted receipt or bundle.
   */
  public List<AnchorFinding> anchors() {
    return anchors;
  }

  /**
   * Returns what became of an anchor in the conformance kit's shape, if the input is one receipt.
   */
  public Optional<AnchorResult> anchor() {
    return Optional.ofNullable(anchor);
  }

  /**
   * Returns what {@code aer1 verify --json} prints. It has {@code input} if a file was verified.
   */
  public JsonObject toJson() {
    JsonObject.Builder json =
        JsonObject.builder()
            .put("kind", kind.word())
            .put("verdict", verdict.word())
            .put("checks", new JsonArray(checks.stream().<Json>map(Finding::toJson).toList()));
    if (input != null) {
      json.put("input", input);
    }
    if (job != null) {
      json.put("job_id", job.id)
          .put("entries", job.entries)
          .put("closed", job.closed)
          .put("root_hash", job.rootHash);
    }
    if (kind == Kind.JOURNAL || !signers.isEmpty()) {
      json.put("signers", new JsonArray(signers.stream().<Json>map(Signatory::toJson).toList()));
    }
    if (idVerdict != null) {
      json.put("id_verdict", idVerdict.word()).put("id_state", idVerdict.state());
    }
    if (!anchors.isEmpty()) {
      json.put(
          "anchors", new JsonArray(anchors.stream().<Json>map(AnchorFinding::toJson).toList()));
    }
    if (anchor != null) {
      json.put("anchor", anchor.toJson());
    }
    return json.build();
  }

  /** Returns the verdict and the first reason for it, on one line. */
  @Override
  public String toString() {
    if (!isVerified()) {
      return verdict.word() + ": " + checks.get(0);
    }
    return verdict.word()
        + (job == null ? "" : ": " + job.entries + " entries, root hash " + job.rootHash);
  }
}
