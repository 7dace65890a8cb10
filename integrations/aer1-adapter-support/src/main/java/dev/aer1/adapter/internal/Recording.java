package dev.aer1.adapter.internal;

import dev.aer1.journal.Approver;
import dev.aer1.journal.Ending;
import dev.aer1.journal.Judge;
import dev.aer1.journal.LoggedCall;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.RecordingException;
import dev.aer1.journal.Tool;
import dev.aer1.journal.Verbatim;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One call on its way into its request's job. The wrapper decides its outcome. */
public final class Recording {
  private final Turn turn;
  private final Tool tool;
  private final Attempt attempt;
  private final @Nullable String server;
  private final @Nullable Approver approver;
  private final @Nullable ModelCall cause;

  Recording(
      Turn turn,
      Tool tool,
      Attempt attempt,
      @Nullable String server,
      @Nullable Approver approver,
      @Nullable ModelCall cause) {
    this.turn = turn;
    this.tool = tool;
    this.attempt = attempt;
    this.server = server;
    this.approver = approver;
    this.cause = cause;
  }

  /** Returns a copy that tells of the exchange in which the model asked for this call. */
  public Recording askedIn(@Nullable ModelCall exchange) {
    return new Recording(turn, tool, attempt, server, approver, exchange);
  }

  /** Runs the call, with the guarantees of {@link ReceiptingToolWrapper}. */
  public <T extends @Nullable Object> T run(Supplier<T> body, Judge<T> judge) {
    return turn.holding(
        () -> wrapper().record(tool, attempt.inputs(), call -> body.get(), judge).value());
  }

  /** Runs a call that ends later. Cancelling the returned future cancels the tool's. */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback does not throw.
  public <T> CompletableFuture<T> runAsync(Supplier<CompletableFuture<T>> body, Judge<T> judge) {
    turn.hold();
    CompletableFuture<T> tools = new CompletableFuture<>();
    CompletableFuture<T> recorded;
    try {
      recorded =
          wrapper()
              .recordAsync(
                  tool,
                  attempt.inputs(),
                  call -> {
                    CompletableFuture<T> running = body.get();
                    cancelWith(tools, running);
                    return running;
                  },
                  judge);
    } catch (RuntimeException | Error e) {
      turn.release();
      throw e;
    }
    // A copy, because cancelling the dependent future itself would skip the release.
    CompletableFuture<T> released =
        recorded.whenComplete((result, thrown) -> turn.release()).copy();
    cancelWith(released, tools);
    return released;
  }

  /** Passes a cancellation on, which a derived future does not do by itself. */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback does not throw.
  public static void cancelWith(CompletableFuture<?> derived, Future<?> source) {
    derived.whenComplete(
        (result, thrown) -> {
          if (derived.isCancelled()) {
            source.cancel(true);
          }
        });
  }

  /**
   * Records the framework's word for a call that no wrapper saw. It is over by now, so a failure to
   * write is logged and does not disturb the agent.
   */
  public void report(Ending ending, Map<String, String> attributes) {
    LoggedCall report = LoggedCall.of(tool, attempt.inputs(), ending);
    report = turn.metadata().caller().map(report::caller).orElse(report);
    for (Map.Entry<String, Object> attribute : attributes().entrySet()) {
      report = report.attribute(attribute.getKey(), attribute.getValue());
    }
    for (Map.Entry<String, String> attribute : attributes.entrySet()) {
      report = report.attribute(attribute.getKey(), Verbatim.of(attribute.getValue()));
    }
    LoggedCall complete = report;
    try {
      turn.holding(() -> turn.job().log(complete));
    } catch (RecordingException e) {
      LoggerFactory.getLogger(Recording.class)
          .error("A call that the framework reported has no receipt", e);
    }
  }

  private ReceiptingToolWrapper wrapper() {
    ReceiptingToolWrapper wrapper = ReceiptingToolWrapper.of(turn.job());
    wrapper = turn.metadata().caller().map(wrapper::caller).orElse(wrapper);
    for (Map.Entry<String, Object> attribute : attributes().entrySet()) {
      wrapper = wrapper.attribute(attribute.getKey(), attribute.getValue());
    }
    wrapper = approver == null ? wrapper : wrapper.approver(approver);
    return server == null ? wrapper : wrapper.forwardingTo(server);
  }

  /** What the host says wins over an attribute of the application's with the same name. */
  private Map<String, Object> attributes() {
    Map<String, Object> all = new HashMap<>(turn.metadata().attributes());
    if (cause != null) {
      all.putAll(cause.attributes());
    }
    if (attempt.id() != null) {
      all.put(Attempt.ID_ATTRIBUTE, Verbatim.of(attempt.id()));
    }
    return all;
  }
}
