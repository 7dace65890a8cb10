package dev.aer1.cli.shell;

import dev.aer1.journal.RecordingException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import org.jspecify.annotations.Nullable;

/** Ends a command with a message that says what is wrong, where, and what to do. */
public final class Failure extends RuntimeException {
  /** The exit code of a command that could not do its work. */
  public static final int EXIT_CODE = 2;

  private static final long serialVersionUID = 1;
  private static final int CLOSED_PIPE_EXIT_CODE = 141;

  private final boolean closedPipe;

  public Failure(String message) {
    this(message, null, false);
  }

  public Failure(String message, Throwable cause) {
    this(message, cause, false);
  }

  private Failure(String message, @Nullable Throwable cause, boolean closedPipe) {
    super(message, cause);
    this.closedPipe = closedPipe;
  }

  /** Names the input that a fault was found in. */
  public static Failure in(Object input, Throwable cause) {
    String fault = describe(cause);
    return new Failure(fault.contains(input.toString()) ? fault : input + ": " + fault, cause);
  }

  public static Failure ofOutput(IOException cause) {
    String reason = describe(cause);
    return new Failure("cannot write the output: " + reason, cause, reason.contains("pipe"));
  }

  /** Tells the user of anything that was thrown, and returns the exit code. */
  public static int report(Shell shell, Throwable thrown, int exitCode) {
    if (thrown instanceof Failure failure && failure.closedPipe) {
      return CLOSED_PIPE_EXIT_CODE; // The reader has seen enough, as with head.
    }
    shell.note(describe(thrown));
    return exitCode;
  }

  public static String describe(Throwable thrown) {
    if (thrown instanceof OutOfMemoryError) {
      return "out of memory. Give Java more, such as with AER1_JAVA_OPTS=-Xmx1g or java -Xmx1g.";
    } else if (thrown instanceof FileSystemException e && e.getReason() == null) {
      return e.getFile() + ": " + reason(e);
    } else if (thrown instanceof UncheckedIOException e && e.getCause() != null) {
      return describe(e.getCause());
    } else if (thrown instanceof RecordingException e) {
      return e.getMessage()
          + (e.getCause() == null ? "" : ": " + describe(e.getCause()))
          + advice(e);
    }
    boolean foreseen =
        thrown instanceof Failure
            || thrown instanceof IOException
            || thrown instanceof IllegalArgumentException
            || thrown instanceof IllegalStateException;
    String message = thrown.getMessage();
    return foreseen && message != null ? message : "internal error, please report it: " + thrown;
  }

  private static String advice(RecordingException e) {
    return switch (e.reason()) {
      case STORE_FAILED -> ". Check that --dir or --database can be written and has room.";
      case SIGNER_FAILED -> ". Check the key that --key names.";
      case JOB_CLOSED -> " by giving --job a new id.";
      case NO_SUCH_JOB -> ". Run 'aer1 list' with the same --dir or --database to see the jobs.";
      case JOB_DAMAGED -> ". Run 'aer1 verify' on it to find the fault.";
      case UNTRUSTED_HEAD -> ". If the other writer is yours, name its public key with --trust.";
      case WRONG_ISSUER -> ". Give that name with --issuer.";
    };
  }

  private static String reason(FileSystemException e) {
    if (e instanceof NoSuchFileException) {
      return "no such file or folder";
    } else if (e instanceof AccessDeniedException) {
      return "permission denied";
    } else if (e instanceof FileAlreadyExistsException) {
      return "a file of that name already exists";
    }
    return e instanceof NotDirectoryException ? "not a folder" : "cannot be used";
  }
}
