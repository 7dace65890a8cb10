package dev.aer1.verify;

import dev.aer1.model.Commitment;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.check.Code;
import dev.aer1.verify.check.Evidence;
import dev.aer1.verify.check.Query.Fit;
import dev.aer1.verify.check.Result;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds an input that has been read to what the caller said of it. */
record ExpectationCheck(
    Expected expected, @Nullable Commitment commitment, @Nullable JsonObject resolvedRecord) {
  /** An input that is broken already is not compared: it would differ for that reason. */
  List<Finding> check(Result result) {
    if (!result.findings().isSound()) {
      return List.of();
    }
    List<Finding> found = new ArrayList<>();
    Evidence evidence = result.evidence();
    if (commitment != null) {
      found.add(checkCommitment(commitment, evidence.wholeJob()));
    }
    if (expected.jobId != null) {
      found.add(checkJob(expected.jobId, evidence.jobId()));
    }
    if (!expected.conditions.isEmpty()) {
      found.add(checkReceipts(evidence));
    }
    if (resolvedRecord != null && result.loneReceipt() == null) {
      found.add(
          Code.RESOLVED_RECORD.notChecked(
              "a resolved record can only be compared with one receipt"));
    } else if (resolvedRecord != null && idVerdict(result) == IdVerdict.MISMATCHED) {
      found.add(
          Code.RESOLVED_RECORD.failed(
              "the id is not the expected one, or resolves to another record"));
    }
    return found;
  }

  @Nullable IdVerdict idVerdict(Result result) {
    JsonObject receipt = result.loneReceipt();
    return receipt == null ? null : IdVerdict.of(receipt, expected.receiptId, resolvedRecord);
  }

  private static Finding checkJob(String expectedId, @Nullable String id) {
    if (id == null) {
      return Code.EXPECTED_JOB.failed("a job was expected, and the input names none");
    }
    return expectedId.equals(id)
        ? Code.EXPECTED_JOB.passed("the job's id is the expected one")
        : Code.EXPECTED_JOB.failed("the job's id is not the expected one");
  }

  private Finding checkReceipts(Evidence evidence) {
    Fit fit = evidence.best().fit();
    Finding finding;
    if (fit == Fit.SAME) {
      finding = Code.EXPECTED.passed("a receipt is as expected");
    } else if (fit == Fit.UNKNOWN) {
      finding =
          Code.EXPECTED.notChecked(
              "the input does not hold enough to show what was expected of it");
    } else if (evidence.compared() == 1 || (expected.receiptId != null && fit == Fit.DIFFERS)) {
      Code code = evidence.best().code();
      String subject = code.text().substring("expected_".length());
      finding = code.failed("the receipt's " + subject + " is not the expected one");
    } else {
      return Code.EXPECTED.failed("no receipt is as expected");
    }
    return finding.at(evidence.bestSeq(), 0);
  }

  private static Finding checkCommitment(Commitment commitment, Report.@Nullable Job job) {
    Code code = Code.COMMITMENT;
    if (job == null) {
      return code.failed("a commitment covers a job from its first entry, and the input is none");
    } else if (!commitment.jobId().equals(job.id())) {
      return code.failed("the commitment's job_id is another job's");
    } else if (commitment.entryCount() != job.entries()) {
      String counts = commitment.entryCount() + ", and the job has " + job.entries();
      return code.failed("the commitment's entry_count is " + counts);
    }
    return commitment.finalEntryDigest().equals(job.rootHash())
        ? code.passed("the job ends where the commitment says")
        : code.failed("the commitment's final_entry_digest is not the job's root hash");
  }
}
