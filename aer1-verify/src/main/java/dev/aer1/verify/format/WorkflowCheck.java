package dev.aer1.verify.format;

import dev.aer1.canonical.JsonException;
import dev.aer1.canonical.JsonReader;
import dev.aer1.canonical.JsonStream;
import dev.aer1.model.FormatException;
import dev.aer1.model.export.MerkleVersion;
import dev.aer1.model.export.Workflow;
import dev.aer1.model.internal.Syntax;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.Finding;
import dev.aer1.verify.Report.Kind;
import dev.aer1.verify.check.Code;
import dev.aer1.verify.check.Evidence;
import dev.aer1.verify.check.Findings;
import dev.aer1.verify.check.Options;
import dev.aer1.verify.check.Query;
import dev.aer1.verify.check.Query.Facts;
import dev.aer1.verify.check.ReceiptCheck;
import dev.aer1.verify.check.Result;
import dev.aer1.verify.check.Shape;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks a section 8 workflow receipt, one step at a time. Used once. */
final class WorkflowCheck {
  private static final Finding UNMATCHED =
      Code.STEP_RECEIPTS.notChecked(
          "not every step's receipt is at hand, and the Merkle root covers ids or outputs, never both");

  private final Options options;
  private final Evidence.Builder evidence;
  private final StepTable table = new StepTable();

  // The version may be declared after the steps, so both roots are computed.
  private final MerkleTree byId = new MerkleTree(MerkleVersion.RECEIPT_ID_V0);
  private final MerkleTree byOutput = new MerkleTree(MerkleVersion.SEQ_OUTPUT_V1);

  private Findings stepFindings = Findings.NONE;
  private long steps;
  private long firstWithoutOutput;

  WorkflowCheck(Options options) {
    this.options = options;
    evidence = new Evidence.Builder(options.query());
  }

  Result check(JsonObject workflow) {
    workflow.array("steps").forEach(this::checkStep);
    return finish(workflow);
  }

  /** Checks an object that is past the limits of a record, which only a workflow's steps excuse. */
  Result checkLong(InputStream in) {
    try {
      StepsSplitter splitter = new StepsSplitter(in);
      if (splitter.findSteps()) {
        JsonStream stream = JsonStream.of(splitter);
        stream.enterArray();
        for (Json step = stream.next(); step != null; step = stream.next()) {
          checkStep(step);
        }
      }
      JsonObject header = JsonReader.record(splitter.rest());
      return Shape.of(header) == Kind.WORKFLOW ? finish(header) : stop(InputCheck.PAST_LIMITS);
    } catch (JsonException e) {
      // Its lines were counted in a part of the input, and would mislead.
      return stop(Findings.ofUnparsable(e));
    } catch (IOException e) {
      return stop(Findings.ofTrouble(e));
    }
  }

  private Result stop(Finding fault) {
    return new Result(Kind.UNKNOWN, Findings.NONE.plus(fault), evidence.build(null, null));
  }

  private void checkStep(Json item) {
    steps++;
    try {
      Workflow.Step step = Workflow.Step.of(Syntax.object("steps", item));
      String output = Objects.requireNonNullElse(step.outputHash(), step.receiptHash());
      step.requireAt(
          steps, !table.add(step.receiptId(), step.receiptHash() + output + step.tool()));
      byId.add(step);
      if (step.outputHash() != null) {
        byOutput.add(step);
      } else if (firstWithoutOutput == 0) {
        firstWithoutOutput = steps;
      }
      evidence.offer(new Facts(step.receiptId(), step.tool(), output, null, null), steps);
    } catch (FormatException e) {
      stepFindings = stepFindings.plus(Findings.of(e).at(steps, 0));
    }
  }

  private Result finish(JsonObject json) {
    Findings findings = Findings.NONE.plus(ReceiptCheck.UNSIGNED);
    try {
      Workflow.Header header = Workflow.Header.of(json);
      Code.STEPS.require(steps > 0, "steps is not a non-empty array");
      findings = findings.plus(stepFindings.list());
      if (findings.isSound()) {
        findings = checkStepReceipts(checkRoot(header, findings));
      }
      return new Result(Kind.WORKFLOW, findings, evidence.build(header.sessionId(), null));
    } catch (FormatException e) {
      return new Result(Kind.WORKFLOW, findings.plus(Findings.of(e)), evidence.build(null, null));
    }
  }

  private Findings checkRoot(Workflow.Header header, Findings earlier) {
    boolean overOutputs = header.merkleVersion() == MerkleVersion.SEQ_OUTPUT_V1;
    if (overOutputs && firstWithoutOutput > 0) {
      String missing = "missing output_hash: a seq-output-v1 leaf needs it";
      return earlier.plus(Code.OUTPUT_HASH.failed(missing).at(firstWithoutOutput, 0));
    }
    return earlier.plus(
        (overOutputs ? byOutput : byId).root().equals(header.merkleRoot())
            ? Code.MERKLE_ROOT.passed("the steps give the Merkle root")
            : Code.MERKLE_ROOT.failed("merkle_root does not match the steps"));
  }

  private Findings checkStepReceipts(Findings earlier) {
    Findings findings = earlier;
    InputCheck receipts = new InputCheck(options.with(List.of(), Query.NOTHING), this::compare);
    for (Path file : options.stepReceipts()) {
      for (Finding own : new FileSnapshot(file).check(receipts).findings().list()) {
        if (Findings.isFault(own)) {
          findings =
              findings.plus(
                  Code.STEP_RECEIPTS.finding(own.outcome(), own.verdict(), file + ": " + own));
        }
      }
    }
    if (table.unmatched() > 0) {
      return findings.plus(UNMATCHED);
    }
    String holds = "every step has the tool and the output hash of its receipt";
    return findings.isSound() ? findings.plus(Code.STEP_RECEIPTS.passed(holds)) : findings;
  }

  private @Nullable Finding compare(Facts receipt) {
    String id = receipt.id();
    return table.contradicts(id, receipt.outputDigest() + receipt.outputDigest() + receipt.tool())
        ? Code.STEP.failed("the step for receipt " + id + " has another tool or output hash")
        : null;
  }
}
