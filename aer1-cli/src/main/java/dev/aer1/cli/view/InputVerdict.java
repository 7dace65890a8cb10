package dev.aer1.cli.view;

import dev.aer1.client.Fetched;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.Finding;
import dev.aer1.verify.Report;
import dev.aer1.verify.Verdict;
import java.util.List;
import java.util.function.Supplier;

/**
 * A verdict on one input, from a file or from a server, as it is printed.
 *
 * @param content what gives the job, the signers and the anchors
 */
public record InputVerdict(
    Verdict verdict, List<Finding> checks, Report content, Supplier<JsonObject> json) {
  public static InputVerdict of(Report report) {
    return new InputVerdict(report.verdict(), report.checks(), report, report::toJson);
  }

  public static InputVerdict of(Fetched fetched) {
    return new InputVerdict(
        fetched.verdict(), fetched.checks(), fetched.content(), fetched::toJson);
  }

  List<Finding> reasons() {
    return checks.stream()
        .filter(finding -> verdict != Verdict.VERIFIED && finding.verdict() == verdict)
        .toList();
  }
}
