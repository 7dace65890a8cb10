package dev.aer1.springai;

import dev.aer1.adapter.internal.ModelCall;
import dev.aer1.springai.internal.SpringAiLine;
import java.util.ArrayList;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.metadata.EmptyUsage;
import org.springframework.ai.chat.metadata.Usage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolExecutionResult;

/**
 * The messages after a round, with the tokens used so far. A model of Spring AI 1.1 adds the
 * earlier rounds' tokens to each response, and makes this very list its next prompt, so the next
 * round can take them off again.
 */
@SuppressWarnings("serial") // Messages cannot be serialized.
final class History extends ArrayList<Message> {
  private final Usage soFar;

  private History(ToolExecutionResult result, Usage soFar) {
    super(result.conversationHistory());
    this.soFar = soFar;
  }

  static ToolExecutionResult after(Prompt prompt, Usage usage, ToolExecutionResult result) {
    return SpringAiLine.modelRunsTools(prompt.getOptions())
        ? ToolExecutionResult.builder()
            .conversationHistory(new History(result, usage))
            .returnDirect(result.returnDirect())
            .build()
        : result;
  }

  /** Notes the tokens of one response. Where the provider's own figures are there, it is no sum. */
  @SuppressWarnings("ReferenceEquality") // A response without figures is given the earlier object.
  static void noteOwnTokens(Prompt prompt, Usage usage, ModelCall call) {
    if (prompt.getInstructions() instanceof History earlier
        && (usage.getNativeUsage() == null || usage == earlier.soFar)) {
      call.used(
          less(usage.getPromptTokens(), earlier.soFar.getPromptTokens()),
          less(usage.getCompletionTokens(), earlier.soFar.getCompletionTokens()));
    } else {
      call.used(usage.getPromptTokens(), usage.getCompletionTokens());
    }
  }

  static Usage usageOf(ChatResponse response) {
    return Objects.requireNonNullElseGet(response.getMetadata().getUsage(), EmptyUsage::new);
  }

  private static int less(@Nullable Integer total, @Nullable Integer earlier) {
    return Objects.requireNonNullElse(total, 0) - Objects.requireNonNullElse(earlier, 0);
  }
}
