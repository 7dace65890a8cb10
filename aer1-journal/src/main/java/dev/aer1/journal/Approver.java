package dev.aer1.journal;

/**
 * Says whether a call may run, and on whose word. It is asked before each call, on the thread that
 * would run the tool, and may wait for a person.
 *
 * <pre>{@code
 * Approver approver = call -> call.tool().equals("refund")
 *     ? call.approve("anna", "refunds-v3")
 *     : Approval.NOT_NEEDED;
 * }</pre>
 *
 * <p>If it denies the call, throws, returns null, or returns a decision about another call, the
 * tool does not run. The call is recorded as refused, and throws a {@link CallRefusedException}.
 */
@FunctionalInterface
public interface Approver {
  /** Decides now, or looks up what was decided earlier. */
  Approval decide(ApprovalRequest call) throws Exception;
}
