package dev.aer1.verify.check;

import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.Finding;
import dev.aer1.verify.Report;
import dev.aer1.verify.Report.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the check of one input gives.
 *
 * @param receipt the input's only receipt, or a bundle's closing one
 */
public record Result(
    Kind kind,
    Findings findings,
    Evidence evidence,
    Report.@Nullable Job job,
    List<Report.Signatory> signers,
    @Nullable JsonObject receipt) {
  public Result(Kind kind, Findings findings, Evidence evidence) {
    this(kind, findings, evidence, null, List.of(), null);
  }

  /** Returns the result for an input of no known kind. */
  public static Result of(Finding fault) {
    Evidence none = new Evidence.Builder(Query.NOTHING).build(null, null);
    return new Result(Kind.UNKNOWN, Findings.NONE.plus(fault), none);
  }

  public Result plus(List<Finding> more) {
    return new Result(kind, findings.plus(more), evidence, job, signers, receipt);
  }

  public Result as(Kind other) {
    return new Result(other, findings, evidence, job, signers, receipt);
  }

  /** Returns the receipt, if the input is one. */
  public @Nullable JsonObject loneReceipt() {
    return kind == Kind.BUNDLE ? null : receipt;
  }
}
