package dev.aer1.journal;

import static java.util.Objects.requireNonNull;

import dev.aer1.journal.call.CallContext;
import dev.aer1.journal.call.CallSetup;
import dev.aer1.journal.chain.KeyedCalls;
import dev.aer1.journal.draft.Draft;
import dev.aer1.journal.draft.Recorder;
import dev.aer1.journal.trace.Traces;
import dev.aer1.model.Members;
import dev.aer1.model.Provenance;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Someone's report of a call that the recorder neither ran nor saw. Immutable. */
public final class LoggedCall {
  private final CallSetup setup;
  private final @Nullable Ending ending;
  private final JsonObject claims;
  private final @Nullable String reportersId;
  private final @Nullable String key;

  private LoggedCall(
      CallSetup setup,
      @Nullable Ending ending,
      JsonObject claims,
      @Nullable String reportersId,
      @Nullable String key) {
    this.setup = setup;
    this.ending = ending;
    this.claims = claims;
    this.reportersId = reportersId;
    this.key = key;
  }

  /** Reports a call. Its receipt keeps only commitments, unless {@link Tool#keep} says more. */
  public static LoggedCall of(Tool tool, @Nullable Object inputs, Ending ending) {
    return new LoggedCall(
        setup(tool, inputs), requireNonNull(ending), JsonObject.EMPTY, null, null);
  }

  /**
   * Reports that a call is about to run. It shows as {@code unknown} until the job has a result of
   * the same tool that {@link #completes} it, and then the two show as one call.
   *
   * @param callId the reporter's id for the call, which may be used again once this call has ended.
   *     The receipt holds only a pseudonym.
   */
  public static LoggedCall start(Tool tool, @Nullable Object inputs, String callId) {
    return new LoggedCall(
        setup(tool, inputs), null, JsonObject.EMPTY, requireNonNull(callId), null);
  }

  /**
   * Makes this the result of the latest unanswered {@link #start} with this id. If the job has
   * none, it stands as a call of its own.
   *
   * @throws IllegalStateException if this is a start
   */
  public LoggedCall completes(String callId) {
    if (ending == null) {
      throw new IllegalStateException("a start completes no call");
    }
    return new LoggedCall(setup, ending, claims, requireNonNull(callId), key);
  }

  /** Names the host or program that is said to have run the call. */
  public LoggedCall executor(String name) {
    return in(setup.context().withExecutor(name));
  }

  /** Names who asked for the call. The receipt holds only a pseudonym. */
  public LoggedCall caller(String name) {
    return in(setup.context().withCaller(name));
  }

  /** Adds an attribute, which the receipt keeps in redacted form. */
  public LoggedCall attribute(String name, Object value) {
    return in(setup.context().withAttribute(name, value));
  }

  /** Gives the time at which the call is said to have begun. It is kept as a claim. */
  public LoggedCall startedAt(Instant time) {
    return claiming(Members.STARTED_AT, new JsonString(time.toString()));
  }

  /** Gives how long the call is said to have taken. It is kept as a claim. */
  public LoggedCall duration(Duration duration) {
    long micros = TimeUnit.MICROSECONDS.convert(duration);
    if (micros < 0 || micros >= 1L << 53) {
      throw new IllegalArgumentException("a duration is between zero and 285 years: " + duration);
    }
    return claiming(Members.DURATION_US, JsonNumber.of(micros));
  }

  /**
   * Makes the report safe to repeat: a job that has a report with this key already returns that
   * one's receipt and writes nothing. A {@link #start}, or a result that {@link #completes} one, is
   * compared only with the latest report under its call id, so a call that is made again is
   * recorded again.
   */
  public LoggedCall key(String idempotencyKey) {
    return new LoggedCall(setup, ending, claims, reportersId, idempotencyKey);
  }

  /** Returns a copy that is joined to the span that is current. */
  LoggedCall traced() {
    return in(Traces.join(setup.context()));
  }

  LoggedCall with(LateLabels labels) {
    return in(labels.addTo(setup.context()));
  }

  Consumer<Receipt> onReceipt() {
    return setup.context().onReceipt();
  }

  Draft draft(Recorder recorder) {
    String callId;
    String reportId = null;
    if (reportersId == null) {
      callId = key == null ? recorder.randomId() : recorder.callIdOf(key);
    } else {
      // The prefixes keep apart a call's id, its start's key and its result's, though they be one
      // text.
      callId = recorder.callIdOf("id\0" + reportersId);
      reportId =
          key == null ? null : recorder.callIdOf((ending == null ? "start\0" : "result\0") + key);
    }
    CallDrafts drafts = new CallDrafts(recorder, setup, callId);
    Ending decided = ending == null ? null : ending.decide(null, false);
    JsonObject record = drafts.logged(decided, claims, reportId);
    String onceAs = key == null ? null : KeyedCalls.onceAs(callId, reportId);
    return new Draft(record, onceAs);
  }

  private static CallSetup setup(Tool tool, @Nullable Object inputs) {
    return new CallSetup(tool, inputs, Provenance.LOGGED, CallContext.NONE);
  }

  private LoggedCall in(CallContext context) {
    return new LoggedCall(setup.in(context), ending, claims, reportersId, key);
  }

  private LoggedCall claiming(String name, Json value) {
    return new LoggedCall(setup, ending, claims.with(name, value), reportersId, key);
  }
}
