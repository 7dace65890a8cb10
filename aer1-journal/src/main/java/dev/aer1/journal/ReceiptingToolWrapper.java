package dev.aer1.journal;

import static java.util.Objects.requireNonNull;

import dev.aer1.journal.call.CallContext;
import dev.aer1.journal.call.CallSetup;
import dev.aer1.journal.draft.Recorder;
import dev.aer1.journal.write.Settings;
import dev.aer1.model.Provenance;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonObject;
import java.lang.reflect.Proxy;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Runs tools and leaves a signed receipt of each call.
 *
 * <pre>{@code
 * ReceiptingToolWrapper tools = ReceiptingToolWrapper.of(job);
 * Function<Query, Hits> search = tools.wrap(Tool.of("search", "1.2.0").readOnly(), index::search);
 * }</pre>
 *
 * <p><b>The tool is undisturbed.</b> What it returns or throws reaches the caller as the same
 * object. If it returns a {@link CompletableFuture}, the caller gets another, which completes with
 * the same value or exception once the receipt is written, and which passes a cancellation on.
 *
 * <p><b>Success needs evidence.</b> A result that only promises work is recorded at the end of that
 * work if it can be watched unnoticed, and else as unknown. The tool's own {@link ToolCall#endAs}
 * wins over all that the wrapper sees.
 *
 * <p><b>Nothing is lost silently.</b> Unless the tool is read-only, a start receipt is durable
 * before it runs; if that write fails, the call throws {@link RecordingException} and the tool does
 * not run. A call returns once its result's receipt is durable. If that write fails, it is tried
 * again, the listeners are told, and later calls are refused until it works. The caller still gets
 * the real result, because an exception would invite a second attempt; only a read-only tool's
 * caller gets a {@link RecordingException} in place of a returned value.
 *
 * <p>A receipt is its issuer's own record. It does not prove that a result is correct.
 *
 * <p>Immutable and thread-safe. The methods that return a wrapper return a copy.
 */
public final class ReceiptingToolWrapper {
  private final Recorder recorder;
  private final Destination destination;
  private final UnaryOperator<CallContext> labelling;
  private final CallContext context;

  private ReceiptingToolWrapper(
      Recorder recorder,
      Destination destination,
      UnaryOperator<CallContext> labelling,
      CallContext context) {
    this.labelling = labelling;
    this.recorder = recorder;
    this.destination = destination;
    this.context = context;
  }

  /** Returns a wrapper that records in a job. */
  public static ReceiptingToolWrapper of(Job job) {
    return new ReceiptingToolWrapper(
        job.recorder(), job.destination(), job.lateLabels()::addTo, CallContext.NONE);
  }

  /**
   * Returns a wrapper that mints one signed receipt for each call, in no job and no store. Keeping
   * them is up to the consumer; a call that a crash cuts short leaves none.
   */
  public static ReceiptingToolWrapper withoutJob(Journal journal, Consumer<Receipt> keeper) {
    Settings settings = journal.settings();
    return new ReceiptingToolWrapper(
        settings.recorder(),
        new JoblessDestination(settings),
        UnaryOperator.identity(),
        CallContext.NONE.withOnReceipt(keeper));
  }

  /** Names who asks for the calls. Receipts hold only a pseudonym and a commitment. */
  public ReceiptingToolWrapper caller(String name) {
    return in(context.withCaller(name));
  }

  /**
   * Adds an attribute to each call. A running tool adds its own through {@link ToolCall#current}.
   */
  public ReceiptingToolWrapper attribute(String name, Object value) {
    return in(context.withAttribute(name, value));
  }

  /**
   * Asks an approver before each call, and puts its decision on the call's receipts. An approved
   * call gets a start receipt even if its tool is read-only. A call that may not run is recorded as
   * refused, and throws {@link CallRefusedException}.
   *
   * @throws IllegalStateException if this wrapper has an approver already
   */
  public ReceiptingToolWrapper approver(Approver approver) {
    return in(context.withApprover(requireNonNull(approver, "approver")));
  }

  /** Hands the receipt of each call's result to a consumer, also when the tool threw. */
  public ReceiptingToolWrapper onReceipt(Consumer<Receipt> consumer) {
    return in(context.withOnReceipt(consumer));
  }

  /** Names the calls' parent. Only calls on another thread than their parent's need this. */
  public ReceiptingToolWrapper within(ToolCall parent) {
    return in(context.withParent(parent));
  }

  /**
   * Says that the wrapped code only passes calls on to an external executor. They are then recorded
   * as {@code OBSERVED VIA GATEWAY}, and keep only commitments unless {@link Tool#keep} says more.
   * If the code throws because no answer came, the outcome is unknown: the executor may have acted.
   */
  public ReceiptingToolWrapper forwardingTo(String executor) {
    return in(context.withExecutor(executor));
  }

  /** Wraps a tool that takes nothing. */
  public <O extends @Nullable Object> Supplier<O> wrap(Tool tool, Supplier<O> body) {
    return () -> call(tool, JsonObject.EMPTY, body::get);
  }

  /** Wraps a tool. Its argument is the receipt's {@code inputs}. */
  public <I extends @Nullable Object, O extends @Nullable Object> Function<I, O> wrap(
      Tool tool, Function<I, O> body) {
    return input -> call(tool, input, () -> body.apply(input));
  }

  /** Wraps a tool that throws a checked exception. */
  public <I extends @Nullable Object, O extends @Nullable Object, E extends Throwable>
      CheckedFunction<I, O, E> wrapChecked(Tool tool, CheckedFunction<I, O, E> body) {
    return input -> call(tool, input, () -> body.apply(input));
  }

  /**
   * Wraps a whole interface. Each method is a tool, named {@code Interface.method} unless {@link
   * DeclaredTool} says more, and its inputs are its arguments by name. The names come from {@code
   * -parameters} or the target's debug information. Where there is none, as for a lambda, or only
   * one such as {@code s1}, a text could be a password that no rule would find, so the receipt
   * keeps only a commitment to it. A Kotlin {@code suspend} function is recorded at its real end.
   */
  public <T> T proxy(Class<T> type, T target) {
    Class<?>[] types = {type};
    return type.cast(
        Proxy.newProxyInstance(type.getClassLoader(), types, new ToolProxy(this, type, target)));
  }

  /** Makes one call. */
  public <O extends @Nullable Object, E extends Throwable> O call(
      Tool tool, @Nullable Object inputs, CheckedSupplier<O, E> body) throws E {
    return record(tool, inputs, call -> body.get()).value();
  }

  /** Makes one call, with a {@link ToolCall} for the tool and the receipt for the caller. */
  public <O extends @Nullable Object, E extends Throwable> Receipted<O> record(
      Tool tool, @Nullable Object inputs, CheckedFunction<ToolCall, O, E> body) throws E {
    CallWatcher watcher = watch(tool, inputs, null);
    return new Receipted<>(watcher.returned(watcher.run(body)), watcher.call());
  }

  /** Makes one call, whose result a judge turns into the ending to record. */
  public <O extends @Nullable Object, E extends Throwable> Receipted<O> record(
      Tool tool,
      @Nullable Object inputs,
      CheckedFunction<ToolCall, O, E> body,
      Judge<? super O> judge)
      throws E {
    CallWatcher watcher = watch(tool, inputs, judge);
    O result = watcher.run(body);
    watcher.returned(result, judge);
    return new Receipted<>(result, watcher.call());
  }

  /** Makes one asynchronous call, whose value a judge turns into the ending to record. */
  public <O extends @Nullable Object> CompletableFuture<O> recordAsync(
      Tool tool,
      @Nullable Object inputs,
      Function<ToolCall, ? extends CompletionStage<O>> body,
      Judge<? super O> judge) {
    CallWatcher watcher = watch(tool, inputs, judge);
    CompletionStage<O> stage = watcher.run(call -> requireNonNull(body.apply(call), "stage"));
    return watcher.after(stage, value -> watcher.returned(value, judge));
  }

  /**
   * Begins a call that the caller sees pass to an external executor, and will see come back.
   *
   * @throws RecordingException if its start cannot be recorded; it must then not be passed on
   */
  public ObservedCall observe(Tool tool, String executor, @Nullable Object inputs) {
    return new ObservedCall(forwardingTo(executor).begin(tool, inputs));
  }

  CallWatcher watch(Tool tool, @Nullable Object inputs, @Nullable Judge<?> judge) {
    return new CallWatcher(begin(tool, inputs), judge);
  }

  private ToolCall begin(Tool tool, @Nullable Object inputs) {
    Provenance lane = context.executor() == null ? recorder.executed() : Provenance.OBSERVED;
    return ToolCall.begin(
        recorder, destination, new CallSetup(tool, inputs, lane, labelling.apply(context)));
  }

  private ReceiptingToolWrapper in(CallContext other) {
    return new ReceiptingToolWrapper(recorder, destination, labelling, other);
  }
}
