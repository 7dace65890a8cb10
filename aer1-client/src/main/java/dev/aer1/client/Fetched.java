package dev.aer1.client;

import dev.aer1.canonical.Sha256;
import dev.aer1.model.FormatException;
import dev.aer1.model.Members;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.verify.Finding;
import dev.aer1.verify.IdVerdict;
import dev.aer1.verify.Report;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a server sent, as it was verified here: its content, whether it is what was asked for, and
 * whether its page agrees. Nothing that the server says of its own checks counts. Immutable.
 */
public final class Fetched {
  private final Report content;
  private final List<Finding> own;
  private final List<Finding> checks;
  private final @Nullable JsonObject record;
  private final @Nullable IdVerdict idVerdict;

  Fetched(
      Report content,
      List<Finding> more,
      @Nullable JsonObject record,
      @Nullable IdVerdict idVerdict) {
    this.content = content;
    this.own = List.copyOf(more);
    this.checks =
        Stream.concat(content.checks().stream(), more.stream())
            .sorted(Comparator.comparing(Finding::verdict).reversed())
            .toList();
    this.record = record;
    this.idVerdict = idVerdict;
  }

  /** Returns the verdict: the worst that any finding leaves. */
  public Verdict verdict() {
    return checks.stream().map(Finding::verdict).reduce(content.verdict(), Verdict::worst);
  }

  /** Tells whether the verdict is {@link Verdict#VERIFIED}. */
  public boolean isVerified() {
    return verdict() == Verdict.VERIFIED;
  }

  /** Returns every finding, the worst first. */
  public List<Finding> checks() {
    return checks;
  }

  /** Returns the id verdict, if a receipt was asked for. */
  public Optional<IdVerdict> idVerdict() {
    return Optional.ofNullable(idVerdict).or(content::idVerdict);
  }

  /**
   * Returns the verifier's report on the bytes alone, for the job, signers and anchors. Go by
   * {@link #verdict}, which is worse than this report's when a sound record is the wrong one.
   */
  public Report content() {
    return content;
  }

  /**
   * Returns the receipt or bundle that was asked for, if it is verified or intact. Not all of it is
   * hashed: take a tool's output from {@link #payload}, never from {@code result_preview}.
   */
  public Optional<JsonObject> record() {
    return Optional.ofNullable(record).filter(json -> ClientFindings.holds(verdict()));
  }

  /**
   * Returns what a receipt's hash covers, if it is verified or intact and that is a JSON object.
   */
  public Optional<JsonObject> payload() {
    JsonObject json = record().orElse(JsonObject.EMPTY);
    // The hosted service has two members for it, and only one need have been checked.
    return Stream.of(Members.CANONICAL_BYTES, "canonical_bytes_base64")
        .flatMap(name -> decoded(json, name).stream())
        .filter(bytes -> json.string(Members.OUTPUT_HASH).equals(Optional.of(Sha256.tagged(bytes))))
        .findFirst()
        .flatMap(Answer::object);
  }

  /** Returns what {@code aer1 verify --json} prints. */
  public JsonObject toJson() {
    JsonObject json =
        content
            .toJson()
            .with("verdict", new JsonString(verdict().word()))
            .with("checks", new JsonArray(checks.stream().<Json>map(Finding::toJson).toList()));
    return idVerdict == null
        ? json
        : json.with("id_verdict", new JsonString(idVerdict.word()))
            .with("id_state", new JsonString(idVerdict.state()));
  }

  /** Returns the verdict and the first reason for it, on one line. */
  @Override
  public String toString() {
    return isVerified() ? content.toString() : verdict().word() + ": " + checks.get(0);
  }

  private static Optional<byte[]> decoded(JsonObject json, String name) {
    try {
      return json.string(name).map(text -> Syntax.base64(name, text));
    } catch (FormatException notBase64) {
      return Optional.empty();
    }
  }

  Fetched and(List<Finding> more) {
    return new Fetched(
        content, Stream.concat(own.stream(), more.stream()).toList(), record, idVerdict);
  }

  /** Verifies one record, which must be what the route names. */
  static Fetched ofRecord(byte[] bytes, Route route, Verifier verifier) {
    boolean bundle = route.subject() == Route.Subject.BUNDLE;
    Report report = (bundle ? verifier : verifier.singleReceipt()).verify(bytes);
    if (report.kind() == Report.Kind.UNKNOWN) {
      return new Fetched(report, List.of(), null, null);
    }
    // The verifier says where the record is, so that the one it checked is the one compared.
    JsonObject json = Answer.object(bytes).orElse(JsonObject.EMPTY);
    JsonObject record =
        switch (report.kind()) {
          case API_ANSWER -> bundle ? JsonObject.EMPTY : json.object("receipt");
          case RECEIPT, JOURNAL -> bundle ? JsonObject.EMPTY : json;
          case BUNDLE -> bundle ? json : JsonObject.EMPTY;
          default -> JsonObject.EMPTY;
        };
    if (route.subject() == Route.Subject.ENTRY) {
      Optional<String> seq =
          record.object(Members.CHAIN).integer(Members.SEQ).stream()
              .mapToObj(Long::toString)
              .findFirst();
      return new Fetched(
          report, List.of(ClientFindings.asked("entry", route.id(), seq)), record, null);
    }
    Optional<String> id = record.string(Members.ID);
    IdVerdict idVerdict =
        id.map(found -> found.equals(route.id()) ? IdVerdict.MATCHED : IdVerdict.MISMATCHED)
            .orElse(IdVerdict.ABSENT);
    Finding asked = ClientFindings.asked(bundle ? "bundle's id" : "receipt's id", route.id(), id);
    return new Fetched(report, List.of(asked), record, bundle ? null : idVerdict);
  }

  /** Takes the report on a stream, which must be the job if the route names one. */
  static Fetched ofStream(Report report, Route route) {
    boolean compared =
        route.subject() == Route.Subject.JOB
            && (report.job().isPresent() || ClientFindings.holds(report.verdict()));
    List<Finding> asked =
        compared
            ? List.of(ClientFindings.asked("job", route.id(), report.job().map(Report.Job::id)))
            : List.of();
    return new Fetched(report, asked, null, null);
  }
}
