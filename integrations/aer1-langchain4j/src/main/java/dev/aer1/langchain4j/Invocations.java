package dev.aer1.langchain4j;

import dev.aer1.adapter.internal.Attempt;
import dev.aer1.adapter.internal.ModelCall;
import dev.aer1.adapter.internal.Recording;
import dev.aer1.adapter.internal.Setup;
import dev.aer1.adapter.internal.Turn;
import dev.aer1.journal.Ending;
import dev.aer1.journal.RequestMetadata;
import dev.aer1.model.Outcome;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.internal.CurrentInvocation;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.TokenUsage;
import dev.langchain4j.observability.api.event.AiServiceEvent;
import dev.langchain4j.observability.api.event.ToolCompensatedEvent;
import dev.langchain4j.observability.api.listener.AiServiceCompletedListener;
import dev.langchain4j.observability.api.listener.AiServiceErrorListener;
import dev.langchain4j.observability.api.listener.AiServiceListener;
import dev.langchain4j.observability.api.listener.AiServiceRequestIssuedListener;
import dev.langchain4j.observability.api.listener.AiServiceResponseReceivedListener;
import dev.langchain4j.observability.api.listener.ToolCompensatedEventListener;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Follows the calls of an AI service's methods, to put each one's tool calls in the right job. */
final class Invocations {
  private final Setup setup;
  private final Function<InvocationContext, @Nullable Object> conversationId;

  // Weak, because no event tells a lone executor, or an abandoned stream, that its request is over.
  private final Map<UUID, Turn> turns = Collections.synchronizedMap(new WeakHashMap<>());
  private final Map<Turn, ModelCall> latest = Collections.synchronizedMap(new WeakHashMap<>());

  Invocations(Setup setup, Function<InvocationContext, @Nullable Object> conversationId) {
    this.setup = setup;
    this.conversationId = conversationId;
  }

  Setup setup() {
    return setup;
  }

  Function<InvocationContext, @Nullable Object> conversationId() {
    return conversationId;
  }

  Turn turnOf(@Nullable InvocationContext context) {
    if (context == null) {
      return setup.turn(null);
    }
    UUID id = context.invocationId();
    Turn known = turns.get(id);
    if (known != null) {
      return known;
    }
    InvocationParameters parameters = context.invocationParameters();
    Object metadata = parameters == null ? null : parameters.asMap().get(RequestMetadata.KEY);
    Turn turn = setup.turn(conversationId.apply(context), metadata);
    return id == null ? turn : turns.computeIfAbsent(id, absent -> turn.hold());
  }

  Recording recording(Setup ofTool, Attempt attempt, @Nullable InvocationContext context) {
    Turn turn = turnOf(context);
    return ofTool.recording(turn, attempt).askedIn(latest.get(turn));
  }

  /**
   * Records a request for a tool that does not exist, in the invocation that this thread serves.
   */
  void refuse(ToolExecutionRequest request) {
    Turn turn = turns.get(CurrentInvocation.invocationId());
    Attempt attempt =
        new Attempt(Objects.toString(request.name(), ""), request.id(), request.arguments());
    setup
        .reporting(turn == null ? setup.turn(null) : turn, attempt)
        .askedIn(latest.get(turn))
        .report(Ending.of(Outcome.REFUSED), Map.of());
  }

  /** A cancelled request's job is left to fall idle, because its rollbacks come after the event. */
  List<AiServiceListener<?>> listeners() {
    AiServiceCompletedListener completed = this::end;
    AiServiceErrorListener failed = this::end;
    ToolCompensatedEventListener compensated = this::recordRollback;
    List<AiServiceListener<?>> all = new ArrayList<>(modelListeners());
    all.addAll(List.of(completed, failed, compensated));
    return all;
  }

  /** A stream's tools may start before its response is whole, so the request is noted at once. */
  List<AiServiceListener<?>> modelListeners() {
    AiServiceRequestIssuedListener issued =
        event -> note(event.invocationContext(), event.request(), null);
    AiServiceResponseReceivedListener received =
        event -> note(event.invocationContext(), event.request(), event.response());
    return List.of(issued, received);
  }

  private void note(
      InvocationContext context, ChatRequest request, @Nullable ChatResponse response) {
    Turn turn = turnOf(context);
    ChatRequestParameters defaults = context.defaultRequestParameters();
    String model =
        request.modelName() == null && defaults != null
            ? defaults.modelName()
            : request.modelName();
    ModelCall call = new ModelCall(turn, model, Messages.PROMPTS, request.messages());
    if (response != null) {
      call.answered(response.modelName(), response.id());
      TokenUsage usage = response.tokenUsage();
      if (usage != null) {
        call.used(usage.inputTokenCount(), usage.outputTokenCount());
      }
    }
    latest.put(turn, call);
  }

  private void end(AiServiceEvent event) {
    Turn turn = turns.get(event.invocationContext().invocationId());
    if (turn != null) {
      latest.remove(turn);
      turn.release();
    }
  }

  /** The event is the same whether or not the rollback threw, so its outcome is unknown. */
  private void recordRollback(ToolCompensatedEvent event) {
    ToolExecutionRequest undone = event.request();
    Attempt attempt = new Attempt(undone.name() + ".compensate", undone.id(), undone.arguments());
    setup
        .reporting(turnOf(event.invocationContext()), attempt)
        .report(
            Ending.of(Outcome.UNKNOWN),
            Map.of("reason", event.reason().name().toLowerCase(Locale.ROOT)));
  }
}
