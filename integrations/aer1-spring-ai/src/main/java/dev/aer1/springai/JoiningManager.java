package dev.aer1.springai;

import java.util.List;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.ai.tool.definition.ToolDefinition;

/**
 * The manager of a Spring AI 1.1 model that several clients may share. It records the rounds of
 * those that have an advisor of ours, as that advisor is set up, and leaves the others alone.
 */
record JoiningManager(ToolCallingManager manager) implements ToolCallingManager {
  static ToolCallingManager around(ToolCallingManager manager) {
    return manager instanceof RecordingManager ? manager : new JoiningManager(manager);
  }

  @Override
  public List<ToolDefinition> resolveToolDefinitions(ToolCallingChatOptions options) {
    return manager.resolveToolDefinitions(options);
  }

  @Override
  public ToolExecutionResult executeToolCalls(Prompt prompt, ChatResponse response) {
    return Place.around(prompt)
        .<ToolCallingManager>map(place -> new RecordingManager(manager, place.setup()))
        .orElse(manager)
        .executeToolCalls(prompt, response);
  }
}
