package com.example;

import java.util.List;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.openai.api.OpenAiApi;
import org.springframework.ai.tool.ToolCallback;

/** Spring AI 1.1's own ways. */
final class Line {
  static final boolean MODEL_RUNS_TOOLS = true;
  static final String STREAM_USAGE = "--spring.ai.openai.chat.options.stream-usage=true";

  static ChatModel model(String url) {
    return OpenAiChatModel.builder()
        .openAiApi(OpenAiApi.builder().baseUrl(url).apiKey("none").build())
        .defaultOptions(options(List.of(), true))
        .build();
  }

  static OpenAiChatOptions options(List<ToolCallback> tools, boolean runByModel) {
    return OpenAiChatOptions.builder()
        .model("gpt-test")
        .streamUsage(true)
        .toolCallbacks(tools)
        .internalToolExecutionEnabled(runByModel)
        .build();
  }
}
