package dev.aer1.journal;

import org.jspecify.annotations.Nullable;

/**
 * A receipt could not be written. The message holds no path and no content, because frameworks pass
 * it on to the model; the cause has the details.
 */
public final class RecordingException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Why not. */
  public enum Reason {
    /** The store failed. Trying again may work. */
    STORE_FAILED,
    /** The signer threw, or gave a signature that is not its key's. Trying again may work. */
    SIGNER_FAILED,
    /** The job has its closing line, or the journal is closed. */
    JOB_CLOSED,
    /** There is no job with that id. */
    NO_SUCH_JOB,
    /** The job has lost a line, or its last line is not a receipt of that job. */
    JOB_DAMAGED,
    /** The job's last line is not properly signed by a key that this journal trusts. */
    UNTRUSTED_HEAD,
    /** Only the issuer of a job's first line can close it. */
    WRONG_ISSUER
  }

  private final Reason reason;

  /** Takes a problem that reads on from "job ID". */
  public RecordingException(
      Reason reason, String jobId, String problem, @Nullable Throwable cause) {
    super("job " + jobId + " " + problem, cause);
    this.reason = reason;
  }

  /** As the other constructor, with no cause. */
  public RecordingException(Reason reason, String jobId, String problem) {
    this(reason, jobId, problem, null);
  }

  /** Repeats the failure of a shared write, with the stack of one of the threads that waited. */
  RecordingException(RecordingException shared) {
    super(shared.getMessage(), shared.getCause());
    this.reason = shared.reason;
  }

  /** Returns the refusal of a job that has its closing line. */
  public static RecordingException closed(String jobId) {
    return new RecordingException(Reason.JOB_CLOSED, jobId, "is closed; start another job");
  }

  /** Returns why the receipt could not be written. */
  public Reason reason() {
    return reason;
  }
}
