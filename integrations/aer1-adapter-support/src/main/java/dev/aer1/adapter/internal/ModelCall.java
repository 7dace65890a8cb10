package dev.aer1.adapter.internal;

import dev.aer1.journal.Verbatim;
import dev.aer1.journal.Withheld;
import dev.aer1.verify.read.PromptDigest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The exchange with a model that asked for some tools, under OpenTelemetry's GenAI names. The
 * prompt is digested once, and only if a tool is called. Thread-safe.
 */
public final class ModelCall {
  private final Map<String, Object> attributes = new HashMap<>();
  private @Nullable Supplier<String> undigested;

  /** Takes the request. */
  public <M> ModelCall(Turn turn, @Nullable String model, Prompts<M> prompts, List<M> messages) {
    List<M> sent = List.copyOf(messages);
    String conversation = turn.conversation();
    undigested = () -> prompts.digest(conversation, sent);
    put("gen_ai.request.model", model);
  }

  /** Adds what the response says of itself. */
  public synchronized void answered(@Nullable String model, @Nullable String responseId) {
    put("gen_ai.response.model", model);
    put("gen_ai.response.id", responseId);
  }

  /** Adds this exchange's token counts. Hosts say 0 where the provider said nothing. */
  public synchronized void used(@Nullable Integer inputTokens, @Nullable Integer outputTokens) {
    put("gen_ai.usage.input_tokens", inputTokens);
    put("gen_ai.usage.output_tokens", outputTokens);
  }

  synchronized Map<String, Object> attributes() {
    Supplier<String> digest = undigested;
    undigested = null;
    try {
      if (digest != null) {
        attributes.put(PromptDigest.ATTRIBUTE, Withheld.of(digest.get()));
      }
    } catch (RuntimeException e) {
      // Its message could quote the prompt.
      LoggerFactory.getLogger(ModelCall.class)
          .warn("A prompt could not be read, and gets no commitment: {}", e.getClass().getName());
    }
    return Map.copyOf(attributes);
  }

  private void put(String name, @Nullable String text) {
    if (text != null && !text.isBlank()) {
      attributes.put(name, Verbatim.of(text));
    }
  }

  private void put(String name, @Nullable Integer count) {
    if (count != null && count > 0) {
      attributes.put(name, Verbatim.of(count));
    }
  }
}
