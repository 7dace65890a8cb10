package com.example;

import java.util.List;
import java.util.function.Function;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.ToolCallAdvisor;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.openai.api.OpenAiApi;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Spring AI 1.1's own ways. */
@Configuration(proxyBeanMethods = false)
final class Line {
  static final boolean MODEL_RUNS_TOOLS = true;
  static final String STREAM_USAGE = "--spring.ai.openai.chat.options.stream-usage=true";

  public record Order(long order) {}

  @Bean
  Function<Order, String> lookup() {
    return order -> "lost";
  }

  @Bean
  Function<Order, String> refund() {
    return order -> "paid";
  }

  /** Returns requests that only this line can make. */
  static List<ChatClient.ChatClientRequestSpec> requests(ChatClient client, Object tools) {
    return List.of(
        client.prompt(Auditor.QUESTION).toolNames("lookup", "refund"),
        client.prompt(Auditor.QUESTION).tools(tools).advisors(ToolCallAdvisor.builder().build()));
  }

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
