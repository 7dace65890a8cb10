package dev.aer1.journal;

import static java.util.Objects.requireNonNull;

import dev.aer1.journal.async.KotlinCoroutines;
import dev.aer1.journal.async.Promises;
import dev.aer1.journal.call.CauseChain;
import dev.aer1.journal.capture.inspect.Throwables;
import dev.aer1.model.Outcome;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** How a call ended, and with what. Immutable. */
public final class Ending {
  /** Stands for outputs that were not given, as opposed to outputs that are null. */
  private static final Object UNSAID = new Object();

  private final Outcome outcome;
  private final @Nullable Object outputs;
  private final @Nullable Object error;
  private final boolean unanswered;

  private Ending(
      Outcome outcome, @Nullable Object outputs, @Nullable Object error, boolean unanswered) {
    this.outcome = outcome;
    this.outputs = outputs;
    this.error = error;
    this.unanswered = unanswered;
  }

  /** The call ended so. */
  public static Ending of(Outcome outcome) {
    return new Ending(requireNonNull(outcome, "outcome"), UNSAID, null, false);
  }

  /** The call did its work, and gave these outputs. */
  public static Ending succeeded(@Nullable Object outputs) {
    return of(Outcome.SUCCEEDED).withOutputs(outputs);
  }

  /**
   * The call returned this. That is a success, unless the result only promises work, as a future or
   * a publisher does: then the outcome is unknown.
   */
  public static Ending returned(@Nullable Object result) {
    Throwable failure = KotlinCoroutines.failureIn(result);
    if (failure != null) {
      return threw(failure);
    }
    return succeeded(result).unlessOnlyPromised();
  }

  /**
   * The call threw. A cancellation or an interruption is recorded as cancelled, the rest as failed.
   * The error has the type and message of the exception and of its first 16 causes.
   */
  public static Ending threw(Throwable thrown) {
    CauseChain causes = CauseChain.of(unwrapped(thrown));
    Outcome outcome = causes.isCancellation() ? Outcome.CANCELLED : Outcome.FAILED;
    return new Ending(outcome, UNSAID, causes.describe(), causes.isMissingAnswer());
  }

  /** Returns a copy with these outputs. A call that failed may have some too. */
  public Ending withOutputs(@Nullable Object value) {
    return new Ending(outcome, value, error, unanswered);
  }

  /** Returns a copy with this account of what went wrong. */
  public Ending withError(String text) {
    return new Ending(outcome, outputs, text, unanswered);
  }

  /** Returns the outcome. */
  public Outcome outcome() {
    return outcome;
  }

  /**
   * Decides the ending to record, of which this is what the recorder saw. The tool's own word wins,
   * and what it leaves unsaid is taken from here. An executor that a call was forwarded to may have
   * acted although no answer came, so that is no failure. A promise of work is no success.
   */
  Ending decide(@Nullable Ending told, boolean forwarded) {
    if (told != null) {
      return new Ending(
          told.outcome,
          told.outputs == UNSAID ? outputs : told.outputs,
          told.error == null ? error : told.error,
          false);
    }
    return forwarded && unanswered
        ? new Ending(Outcome.UNKNOWN, outputs, error, false)
        : unlessOnlyPromised();
  }

  private Ending unlessOnlyPromised() {
    return outcome == Outcome.SUCCEEDED && Promises.holdsOne(outputs())
        ? of(Outcome.UNKNOWN)
            .withOutputs(outputs)
            .withError("the tool returned a promise of work, whose end was not seen")
        : this;
  }

  @Nullable Object outputs() {
    return outputs == UNSAID ? null : outputs;
  }

  @Nullable Object error() {
    return error;
  }

  /** Takes off what a dependent stage puts around its source's exception. */
  static Throwable unwrapped(Throwable thrown) {
    Throwable cause = thrown instanceof CompletionException ? Throwables.causeOf(thrown) : null;
    return cause == null ? thrown : cause;
  }
}
