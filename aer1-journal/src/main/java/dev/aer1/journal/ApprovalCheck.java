package dev.aer1.journal;

import static java.time.temporal.ChronoUnit.MILLIS;
import static java.util.Objects.requireNonNull;

import dev.aer1.journal.call.CallSetup;
import dev.aer1.journal.capture.Captured;
import dev.aer1.journal.capture.Unredacted;
import dev.aer1.journal.draft.Recorder;
import dev.aer1.model.ToolId;
import dev.aer1.model.json.JsonObject;
import dev.aer1.verify.read.RecordedApproval;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What came of asking a call's approver. Every way in ends here.
 *
 * @param approval the decision about this very call, if there is one
 * @param refusal why the tool must not run, if it must not
 */
record ApprovalCheck(@Nullable Approval approval, @Nullable CallRefusedException refusal) {
  static final ApprovalCheck NOT_NEEDED = new ApprovalCheck(null, null);

  static ApprovalCheck of(Recorder recorder, CallSetup setup) {
    Approver approver = setup.context().approver();
    if (approver == null) {
      return NOT_NEEDED;
    }
    Unredacted inputs = recorder.capture().unredacted(setup.inputs());
    ToolId tool = setup.tool().id();
    ApprovalRequest call =
        new ApprovalRequest(tool.name(), tool, inputs, setup.context(), recorder::instant);
    Approval approval;
    try {
      approval = requireNonNull(approver.decide(call), "the approver returned null");
    } catch (Exception e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      return refused(null, "its approver failed", e);
    }
    if (approval.request == null) {
      return NOT_NEEDED;
    } else if (!approval.request.covers(call)) {
      return refused(null, "the decision given was about another call", null);
    } else if (!inputs.readsAs(recorder.capture().unredacted(setup.inputs()))) {
      return refused(null, "its inputs changed while the decision was made", null);
    }
    return approval.approved
        ? new ApprovalCheck(approval, null)
        : refused(approval, "the call was denied", null);
  }

  /** Returns the attribute's value if there is a decision, and adds its texts to the captured. */
  @Nullable JsonObject toJson(Recorder recorder, List<Captured> captured) {
    if (approval == null) {
      return null;
    }
    String at = RecordedApproval.POINTER;
    Object kept = approval.nameInClear ? approval.name : Withheld.of(approval.name);
    Captured name = recorder.capture().value(at + "/name", kept, Keep.ALL);
    Captured policy = recorder.capture().name(at + "/policy", approval.policy);
    captured.addAll(List.of(name, policy));
    return JsonObject.builder()
        .put("approver", recorder.callerId(approval.name))
        .put("at", approval.time.truncatedTo(MILLIS).toString())
        .put("decision", approval.approved ? "approved" : "denied")
        .put("name", name.stored())
        .put("policy", policy.stored())
        .build();
  }

  private static ApprovalCheck refused(
      @Nullable Approval approval, String reason, @Nullable Exception cause) {
    return new ApprovalCheck(approval, new CallRefusedException(reason, cause));
  }
}
