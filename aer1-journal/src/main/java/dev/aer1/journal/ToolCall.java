package dev.aer1.journal;

import static java.util.Objects.requireNonNull;

import dev.aer1.journal.call.CallContext;
import dev.aer1.journal.call.CallSetup;
import dev.aer1.journal.draft.Draft;
import dev.aer1.journal.draft.Recorder;
import dev.aer1.journal.trace.Traces;
import dev.aer1.journal.write.Listeners;
import dev.aer1.model.Outcome;
import dev.aer1.model.Receipt;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** One call of a wrapped tool, as the tool and its caller see it. Thread-safe. */
public final class ToolCall {
  private static final ThreadLocal<@Nullable ToolCall> CURRENT = new ThreadLocal<>();
  private static final String NOT_RUN = "not_run";
  private static final String NEVER_RAN =
      "the tool did not run, because its start could not be recorded";

  private final Recorder recorder;
  private final Destination destination;
  private final boolean refused;
  private final boolean readOnly;
  private final String id;
  private final String receiptId;
  private final CallDrafts drafts;
  private final String startedAt;
  private final AtomicReference<CallContext> context;
  private final ReentrantLock ending = new ReentrantLock();
  private boolean ended;
  private boolean idUsed;
  private volatile long startNanos = System.nanoTime();
  private volatile boolean startWritten;
  private volatile @Nullable Ending verdict;
  private volatile @Nullable Receipt receipt;

  private ToolCall(
      Recorder recorder, Destination destination, CallSetup setup, ApprovalCheck check) {
    this.recorder = recorder;
    this.destination = destination;
    this.refused = check.refusal() != null;
    this.readOnly =
        refused || (setup.tool().declaredEffects().isNone() && check.approval() == null);
    this.id = recorder.randomId();
    this.receiptId = recorder.randomId();
    this.drafts = new CallDrafts(recorder, setup, id, check);
    this.startedAt = recorder.now();
    this.context = new AtomicReference<>(setup.context());
  }

  /** Begins a call. If this throws, the tool must not run. */
  static ToolCall begin(Recorder recorder, Destination destination, CallSetup setup) {
    CallContext context = Traces.join(setup.context());
    CallSetup nested =
        setup.in(context.parent() == null ? context.withParent(CURRENT.get()) : context);
    ApprovalCheck check = ApprovalCheck.of(recorder, nested);
    ToolCall call = new ToolCall(recorder, destination, nested, check);
    // Held so that closing the job cannot write this call's result ahead of its start.
    call.ending.lock();
    try {
      call.ended = true;
      destination.begin(call);
      call.ended = false;
    } finally {
      call.ending.unlock();
    }
    call.startNanos = System.nanoTime();
    CallRefusedException refusal = check.refusal();
    if (refusal != null) {
      call.attribute(NOT_RUN, Verbatim.of(requireNonNull(refusal.getMessage())));
      call.endAs(Ending.of(Outcome.REFUSED));
      call.endQuietly(Ending.threw(refusal));
      throw refusal;
    }
    return call;
  }

  /** Returns the call whose tool this thread is running, if any. */
  public static Optional<ToolCall> current() {
    return Optional.ofNullable(CURRENT.get());
  }

  /** Returns the id that pairs the call's start with its result, and that nested calls name. */
  public String id() {
    return id;
  }

  /** Returns the id that the result's receipt has or will have. */
  public String receiptId() {
    return receiptId;
  }

  /** Returns the result's receipt, once it is durable. */
  public Optional<Receipt> receipt() {
    return Optional.ofNullable(receipt);
  }

  /**
   * Adds an attribute to the result's receipt, such as a token count. Pass {@link Withheld#of} to
   * keep only a commitment. It has no effect once the call has ended.
   */
  public void attribute(String name, Object value) {
    context.updateAndGet(before -> before.withAttribute(name, value));
  }

  /**
   * Says how to record the call, whatever the tool then returns or throws: for a tool that tells of
   * failure in its result, say, or that refuses to act. Unless the ending has outputs or an error
   * of its own, the receipt keeps what the tool returned or threw.
   */
  public void endAs(Ending how) {
    verdict = requireNonNull(how, "how");
  }

  /** Runs a tool as the current call of this thread. */
  <T extends @Nullable Object, E extends Throwable> T run(CheckedFunction<ToolCall, T, E> tool)
      throws E {
    ToolCall outer = CURRENT.get();
    CURRENT.set(this);
    try {
      return tool.apply(this);
    } finally {
      CURRENT.set(outer);
    }
  }

  /**
   * Records the ending, as a late one if there was another.
   *
   * @throws RecordingException if the call is read-only and its result could not be written
   */
  void end(Ending seen) {
    record(seen.decide(verdict, context().executor() != null), true).run();
  }

  /** Records the ending for a caller that has something else to throw or to pass on. */
  void endQuietly(Ending seen) {
    try {
      end(seen);
    } catch (RecordingException alreadyReported) {
      // The listeners were told, and the write will be tried again.
    } catch (VirtualMachineError e) {
      Listeners.warn("The result of a call could not be drafted; it will show as unknown", e);
    }
  }

  /** Records the outcome as unknown, unless the call has ended. */
  void abandon() {
    try {
      record(Ending.of(Outcome.UNKNOWN), false).run();
    } catch (RecordingException alreadyReported) {
      // The write that follows fails too, and that is thrown.
    }
  }

  private Runnable record(Ending how, boolean evenIfLate) {
    long micros = (System.nanoTime() - startNanos) / 1000;
    ending.lock();
    try {
      if (ended && !evenIfLate) {
        return () -> {};
      }
      // The promised id goes to the real result, not to a stand-in for it.
      String resultId = evenIfLate && !idUsed ? receiptId : recorder.randomId();
      idUsed |= evenIfLate;
      CallDrafts.Timing timing = new CallDrafts.Timing(startedAt, micros, ended);
      Draft result = drafts.result(resultId, how, timing, context().attributes());
      ended = true;
      return destination.end(this, result);
    } finally {
      ending.unlock();
    }
  }

  void written(Receipt result) {
    receipt = result;
    context().onReceipt().accept(result);
  }

  Draft startDraft() {
    return drafts.start(startedAt);
  }

  /**
   * Drafts the result for a start that failed and yet reached the store. The reason is an attribute
   * too, because those are kept whatever the tool's declaration says.
   */
  Draft neverRanDraft() {
    return drafts.result(
        receiptId,
        Ending.of(Outcome.REFUSED).withError(NEVER_RAN),
        new CallDrafts.Timing(startedAt, 0, false),
        context().withAttribute(NOT_RUN, Verbatim.of(NEVER_RAN)).attributes());
  }

  @Nullable ToolCall parent() {
    return context().parent();
  }

  String startedAt() {
    return startedAt;
  }

  /**
   * Tells whether nothing hangs on its start: it is refused, or has no side effects and no
   * approval.
   */
  boolean isReadOnly() {
    return readOnly;
  }

  /** Tells whether its approver has kept it from running. */
  boolean isRefused() {
    return refused;
  }

  boolean isStartWritten() {
    return startWritten;
  }

  void setStartWritten(boolean written) {
    startWritten = written;
  }

  private CallContext context() {
    return requireNonNull(context.get());
  }
}
