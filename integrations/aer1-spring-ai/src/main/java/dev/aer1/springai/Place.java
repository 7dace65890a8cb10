package dev.aer1.springai;

import dev.aer1.adapter.internal.Setup;
import dev.aer1.adapter.internal.Turn;
import dev.aer1.springai.internal.SpringAiLine;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.internal.ToolCallReactiveContextHolder;
import org.springframework.ai.tool.ToolCallback;

/**
 * Where a callback is being called: in which request and, under a manager, in which round. It does
 * not travel in the {@code ToolContext}, whose entries MCP callbacks send to their servers.
 *
 * @param answered the prompt that the model has just answered, if a {@link ModelAdvisor} saw it
 */
record Place(
    Setup setup, Turn turn, @Nullable Round round, AtomicReference<@Nullable Prompt> answered) {
  private static final ThreadLocal<@Nullable Place> CURRENT = new ThreadLocal<>();

  Place(Setup setup, Turn turn, @Nullable Round round) {
    this(setup, turn, round, new AtomicReference<>());
  }

  /** Finds the request that a round of calls belongs to. */
  static Optional<Place> around(Prompt prompt) {
    return current().or(() -> boundIn(prompt));
  }

  /** Finds the place of this thread, or of the stream that it is running tools for. */
  static Optional<Place> current() {
    Place place = CURRENT.get();
    return place != null
        ? Optional.of(place)
        : ToolCallReactiveContextHolder.getContext().getOrEmpty(Place.class);
  }

  /** Finds where a prompt was bound, for a loop that has moved to another thread since. */
  static Optional<Place> boundIn(Prompt prompt) {
    return callbacksOf(prompt).stream()
        .flatMap(
            callback ->
                callback instanceof RecordingCallback wrapped
                    ? wrapped.place().stream()
                    : Stream.empty())
        .findFirst();
  }

  /** Does some work here. */
  <T> T enter(Supplier<T> work) {
    Place outer = CURRENT.get();
    CURRENT.set(this);
    try {
      return turn.holding(work);
    } finally {
      CURRENT.set(outer);
    }
  }

  /** Returns a prompt whose tools are recorded here, on whichever thread they run. */
  Prompt bind(Prompt prompt) {
    List<ToolCallback> callbacks = callbacksOf(prompt);
    if (!callbacks.isEmpty()) {
      setup.checkSpelling(callbacks.stream().map(tool -> tool.getToolDefinition().name()).toList());
    }
    return withEachTool(prompt, tool -> RecordingCallback.around(tool, setup, this));
  }

  static Prompt withEachTool(Prompt prompt, UnaryOperator<ToolCallback> change) {
    List<ToolCallback> callbacks = callbacksOf(prompt);
    if (callbacks.isEmpty() || !(prompt.getOptions() instanceof ToolCallingChatOptions options)) {
      return prompt;
    }
    return new Prompt(
        prompt.getInstructions(),
        SpringAiLine.withTools(options, callbacks.stream().map(change).toList()));
  }

  static List<ToolCallback> callbacksOf(Prompt prompt) {
    return callbacksOf(prompt.getOptions());
  }

  static List<ToolCallback> callbacksOf(@Nullable ChatOptions options) {
    List<ToolCallback> callbacks =
        options instanceof ToolCallingChatOptions calling ? calling.getToolCallbacks() : null;
    return callbacks == null ? List.of() : callbacks;
  }
}
