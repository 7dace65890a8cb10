package dev.aer1.verify;

import static java.util.Objects.requireNonNull;

import dev.aer1.canonical.JsonForm;
import dev.aer1.model.Members;
import dev.aer1.model.Outcome;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.internal.Times;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.model.payload.EntryKind;
import dev.aer1.verify.check.Code;
import dev.aer1.verify.check.Query.Facts;
import dev.aer1.verify.check.Query.Fit;
import dev.aer1.verify.check.Query.Match;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a caller expects of the input, beyond its being sound. The job id must be the input's. All
 * the rest must hold together for one receipt: the input itself, or any one in it. Immutable.
 *
 * <pre>{@code
 * verifier.expecting(Expected.job("refund-4711").andTool("refund").andOutcome(Outcome.SUCCEEDED))
 * }</pre>
 *
 * <p>What differs fails. What the input cannot show, as when a payload is withheld, leaves it
 * {@code intact}.
 */
public final class Expected {
  /** Expects nothing, and is the start of any other expectation. */
  public static final Expected ANYTHING = new Expected(null, null, List.of());

  final @Nullable String jobId;
  final @Nullable String receiptId;
  final List<Function<Facts, Match>> conditions;

  private Expected(
      @Nullable String jobId, @Nullable String receiptId, List<Function<Facts, Match>> conditions) {
    this.jobId = jobId;
    this.receiptId = receiptId;
    this.conditions = conditions;
  }

  /** Expects a job, or a line of it. For a workflow this is its {@code session_id}. */
  public static Expected job(String jobId) {
    return ANYTHING.andJob(jobId);
  }

  /** Expects the receipt with an id. */
  public static Expected receipt(String id) {
    return ANYTHING.andReceipt(id);
  }

  /** Also expects a job's id. */
  public Expected andJob(String id) {
    if (jobId != null) {
      throw new IllegalStateException("a job id is expected already");
    }
    return new Expected(requireNonNull(id), receiptId, conditions);
  }

  /** Also expects a receipt's id. */
  public Expected andReceipt(String id) {
    return new Expected(jobId, requireNonNull(id), conditions)
        .and(Code.EXPECTED_ID, facts -> facts.id().equals(id) ? Fit.SAME : Fit.OTHER_RECEIPT);
  }

  /** Also expects a tool's name. */
  public Expected andTool(String name) {
    requireNonNull(name);
    return and(Code.EXPECTED_TOOL, facts -> same(facts.tool().equals(name)));
  }

  /** Also expects a result that records this outcome. */
  public Expected andOutcome(Outcome outcome) {
    Optional<String> word = Optional.of(outcome.word());
    return and(
        Code.EXPECTED_OUTCOME,
        facts ->
            facts.payload() == null
                ? Fit.UNKNOWN
                : same(facts.payload().object(Members.CALL).string(Members.OUTCOME).equals(word)));
  }

  /** Also expects a {@code created_at} between two times, both included. */
  public Expected andTime(Instant from, Instant to) {
    if (from.isAfter(to)) {
      throw new IllegalArgumentException("the expected time ends before it begins");
    }
    return and(
        Code.EXPECTED_TIME,
        facts -> {
          Instant time = facts.createdAt() == null ? null : Times.created(facts.createdAt());
          return time == null ? Fit.UNKNOWN : same(!time.isBefore(from) && !time.isAfter(to));
        });
  }

  /** Also expects a tool's output. One that was redacted or not kept cannot be shown this way. */
  public Expected andOutput(Json output) {
    byte[] bytes = JsonForm.LOSSLESS.write(output);
    return and(
        Code.EXPECTED_OUTPUT,
        facts -> facts.payload() == null ? Fit.UNKNOWN : outputFit(facts.payload(), bytes));
  }

  /** Also expects the hash of a whole payload, with or without {@code sha256:}. */
  public Expected andOutputHash(String hash) {
    String digest = Syntax.bareDigest(Members.OUTPUT_HASH, hash);
    return and(Code.EXPECTED_OUTPUT_HASH, facts -> same(facts.outputDigest().equals(digest)));
  }

  private Expected and(Code code, Function<Facts, Fit> test) {
    List<Function<Facts, Match>> more = new ArrayList<>(conditions);
    more.add(facts -> new Match(test.apply(facts), code));
    return new Expected(jobId, receiptId, List.copyOf(more));
  }

  private static Fit same(boolean same) {
    return same ? Fit.SAME : Fit.DIFFERS;
  }

  private static Fit outputFit(JsonObject payload, byte[] expected) {
    Json output = payload.get(payload.has(Members.OUTPUTS) ? Members.OUTPUTS : "output");
    if (output == null
        || payload
            .object(Members.ENTRY)
            .string(Members.KIND)
            .orElse("")
            .equals(EntryKind.START.word())) {
      return Fit.DIFFERS;
    }
    JsonObject marks = payload.object(Members.CAPTURE);
    for (int i = 0; i < marks.size(); i++) {
      boolean parsedOnly =
          marks.object(marks.name(i)).array(Members.AS).equals(List.of(new JsonString("wire")));
      if ((marks.name(i) + "/").startsWith("/outputs/") && !parsedOnly) {
        return Fit.UNKNOWN;
      }
    }
    return same(Arrays.equals(JsonForm.LOSSLESS.write(output), expected));
  }
}
