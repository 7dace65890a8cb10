package dev.aer1.springai;

import dev.aer1.adapter.internal.ModelCall;
import dev.aer1.adapter.internal.Turn;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.metadata.ChatResponseMetadata;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;

/** The tool calls of one answer of the model's. Thread-safe. */
final class Round {
  private final List<AssistantMessage.ToolCall> unclaimed;
  private final ModelCall modelCall;

  /** Takes the calls of the first generation that has any, as the framework does. */
  Round(Turn turn, Prompt prompt, ChatResponse response) {
    ChatOptions options = prompt.getOptions();
    String model = options == null ? null : options.getModel();
    ChatResponseMetadata metadata = response.getMetadata();
    this.modelCall = new ModelCall(turn, model, Messages.PROMPTS, prompt.getInstructions());
    modelCall.answered(metadata.getModel(), metadata.getId());
    History.noteOwnTokens(prompt, History.usageOf(response), modelCall);
    this.unclaimed =
        new ArrayList<>(
            response.getResults().stream()
                .map(Generation::getOutput)
                .filter(AssistantMessage::hasToolCalls)
                .findFirst()
                .map(AssistantMessage::getToolCalls)
                .orElse(List.of()));
  }

  /**
   * Returns the model's id for a call that is about to run. Position cannot tell, since a limit
   * skips calls; arguments cannot always, since blank ones are replaced.
   */
  synchronized @Nullable String claim(String tool, String arguments) {
    List<AssistantMessage.ToolCall> named =
        unclaimed.stream().filter(call -> tool.equals(call.name())).toList();
    if (named.isEmpty()) {
      return null;
    }
    AssistantMessage.ToolCall claimed =
        named.stream()
            .filter(call -> Objects.equals(arguments, call.arguments()))
            .findFirst()
            .orElse(named.get(0));
    unclaimed.remove(claimed);
    return claimed.id();
  }

  ModelCall modelCall() {
    return modelCall;
  }

  synchronized List<AssistantMessage.ToolCall> unclaimed() {
    return List.copyOf(unclaimed);
  }
}
