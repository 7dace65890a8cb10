package com.example;

import java.util.List;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.tool.ToolCallback;

/** Spring AI 2's own ways. */
final class Line {
  static final boolean MODEL_RUNS_TOOLS = false;
  static final String STREAM_USAGE = "--spring.ai.openai.chat.stream-options.include-usage=true";

  /** Returns requests that only this line can make. */
  static List<ChatClient.ChatClientRequestSpec> requests(ChatClient client, Object tools) {
    return List.of(
        client
            .prompt(Auditor.QUESTION)
            .tools(tools)
            .advisors(ToolCallingAdvisor.builder().build()));
  }

  static ChatModel model(String url) {
    return OpenAiChatModel.builder()
        .options(OpenAiChatOptions.builder().baseUrl(url).apiKey("none").model("gpt-test").build())
        .build();
  }

  static OpenAiChatOptions options(List<ToolCallback> tools, boolean neverRunByModel) {
    return OpenAiChatOptions.builder().model("gpt-test").toolCallbacks(tools).build();
  }
}
