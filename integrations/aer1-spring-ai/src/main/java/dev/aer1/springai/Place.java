package dev.aer1.springai;

import dev.aer1.adapter.internal.Setup;
import dev.aer1.adapter.internal.Turn;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.internal.ToolCallReactiveContextHolder;
import org.springframework.ai.tool.ToolCallback;

/**
 * Where a callback is being called: in which request and, under a manager, in which round. It does
 * not travel in the {@code ToolContext}, whose entries MCP callbacks send to their servers.
 */
record Place(Turn turn, @Nullable Round round) {
  private static final ThreadLocal<@Nullable Place> CURRENT = new ThreadLocal<>();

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
  Prompt bind(Prompt prompt, Setup setup) {
    List<ToolCallback> callbacks = callbacksOf(prompt);
    if (callbacks.isEmpty() || !(prompt.getOptions() instanceof ToolCallingChatOptions options)) {
      return prompt;
    }
    setup.checkSpelling(callbacks.stream().map(tool -> tool.getToolDefinition().name()).toList());
    List<ToolCallback> bound =
        callbacks.stream()
            .<ToolCallback>map(callback -> RecordingCallback.around(callback, setup).at(this))
            .toList();
    return new Prompt(prompt.getInstructions(), options.mutate().toolCallbacks(bound).build());
  }

  static List<ToolCallback> callbacksOf(Prompt prompt) {
    List<ToolCallback> callbacks =
        prompt.getOptions() instanceof ToolCallingChatOptions options
            ? options.getToolCallbacks()
            : null;
    return callbacks == null ? List.of() : callbacks;
  }
}
