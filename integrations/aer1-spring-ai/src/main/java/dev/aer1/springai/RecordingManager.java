package dev.aer1.springai;

import dev.aer1.adapter.internal.Attempt;
import dev.aer1.adapter.internal.Setup;
import dev.aer1.adapter.internal.Turn;
import dev.aer1.journal.Ending;
import dev.aer1.model.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.DefaultToolCallingManager;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.ai.tool.definition.ToolDefinition;

/** Sees each round of tool calls, with the model's ids for them. */
record RecordingManager(ToolCallingManager manager, Setup setup) implements ToolCallingManager {
  /** A vendor's model asks its manager for the definitions before it sends a request. */
  @Override
  public List<ToolDefinition> resolveToolDefinitions(ToolCallingChatOptions options) {
    ModelGuard.check(options);
    return manager.resolveToolDefinitions(options);
  }

  @Override
  public ToolExecutionResult executeToolCalls(Prompt prompt, ChatResponse response) {
    Optional<Place> around = Place.around(prompt);
    Turn turn = RecordingCallback.turnOf(setup, around);
    Prompt sent = around.map(request -> request.answered().getAndSet(null)).orElse(prompt);
    Round round = new Round(turn, sent, response);
    Place place = new Place(setup.within(around.map(Place::setup).orElse(setup)), turn, round);
    return place.enter(
        () -> {
          ToolExecutionResult result;
          try {
            result = manager.executeToolCalls(place.bind(prompt), response);
          } catch (RuntimeException e) {
            reportUnseen(round, place.turn(), prompt, e);
            throw e;
          }
          reportUnseen(round, place.turn(), prompt, null);
          return History.after(prompt, History.usageOf(response), result);
        });
  }

  /**
   * Reports the calls that reached no wrapped callback: past a limit, after an abort, or for a tool
   * that does not exist. One that a decorator, an unwrapped resolver or another manager may have
   * run is unknown.
   */
  private void reportUnseen(
      Round round, Turn turn, Prompt prompt, @Nullable RuntimeException abort) {
    for (AssistantMessage.ToolCall call : round.unclaimed()) {
      boolean wrapped =
          Place.callbacksOf(prompt).stream()
              .filter(tool -> tool instanceof RecordingCallback || !Origin.isRecorded(tool))
              .anyMatch(tool -> tool.getToolDefinition().name().equals(call.name()));
      boolean missing =
          abort instanceof IllegalStateException
              && ("No ToolCallback found for tool name: " + call.name()).equals(abort.getMessage());
      boolean neverRan = manager instanceof DefaultToolCallingManager && (wrapped || missing);
      setup
          .reporting(
              turn, new Attempt(Objects.toString(call.name(), ""), call.id(), call.arguments()))
          .askedIn(round.modelCall())
          .report(Ending.of(neverRan ? Outcome.REFUSED : Outcome.UNKNOWN), Map.of());
    }
  }
}
