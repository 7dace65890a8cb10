package dev.aer1.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.adapter.Books;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.service.AiServices;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ModelCallTest {
  private final Books books = new Books();
  private final LangChain4jReceipts receipts = LangChain4jReceipts.of(books.conversations);
  private final Script script = new Script("look {}");

  static final class Window {
    @Tool
    String look() {
      return "sunny";
    }
  }

  @AfterEach
  void close() {
    books.close();
  }

  @ParameterizedTest
  @EnumSource
  void commitsToThePrompt(Assistant.Mode mode) {
    mode.ask(script.drive(receipts.builder(Assistant.class)).tools(new Window()).build());

    assertCommitsToThePrompt();
  }

  @ParameterizedTest
  @EnumSource
  void commitsToThePromptAlsoWhereToolsStartInMidStream(Assistant.Mode mode) {
    AiServices<Assistant> builder = script.drive(receipts.builder(Assistant.class));
    mode.ask(builder.tools(new Window()).executeToolsConcurrently().build());

    assertCommitsToThePrompt();
  }

  @Test
  void theListenersDoThatForAnotherBuilder() {
    script
        .drive(AiServices.builder(Assistant.class))
        .toolProvider(receipts.providerOf(new Window()))
        .registerListeners(receipts.listeners())
        .build()
        .chat("Go");

    assertCommitsToThePrompt();
  }

  private void assertCommitsToThePrompt() {
    assertThat(List.of("Go", "Stop"))
        .map(text -> LangChain4jReceipts.promptJson(List.of(UserMessage.from(text))))
        .map(prompt -> books.commitsTo(books.calls().get(0), prompt))
        .containsExactly(true, false);
  }
}
