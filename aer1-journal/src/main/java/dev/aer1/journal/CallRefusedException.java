package dev.aer1.journal;

import org.jspecify.annotations.Nullable;

/**
 * The tool did not run, because its {@link Approver} did not let it. The message names neither a
 * person nor a policy, so it is fit for a model. The cause is what the approver threw, if anything.
 */
public final class CallRefusedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  CallRefusedException(String reason, @Nullable Throwable cause) {
    super("the tool did not run, because " + reason, cause);
  }
}
