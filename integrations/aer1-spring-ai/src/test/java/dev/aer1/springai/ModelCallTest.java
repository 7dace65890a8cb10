package dev.aer1.springai;

import static dev.aer1.springai.Shop.REFUND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.adapter.Books;
import dev.aer1.journal.RequestMetadata;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.AdvisorChain;
import org.springframework.ai.chat.client.advisor.api.BaseAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.content.Media;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.util.MimeTypeUtils;

class ModelCallTest {
  private final Books books = new Books();
  private final ChatClient client =
      SpringAiReceipts.of(books.conversations)
          .builder(new Script())
          .defaultTools(new Shop())
          .build();

  /** Adds to the prompt inside the tool-calling loop, as retrieval does. */
  record Retrieval() implements BaseAdvisor {
    @Override
    public ChatClientRequest before(ChatClientRequest request, AdvisorChain chain) {
      return request.mutate().prompt(request.prompt().augmentSystemMessage("Policy 7")).build();
    }

    @Override
    public ChatClientResponse after(ChatClientResponse response, AdvisorChain chain) {
      return response;
    }

    @Override
    public int getOrder() {
      return 0;
    }
  }

  /** Wraps a request's tools in callbacks of the application's, as for timing or caching. */
  record Decorating(boolean passesOn) implements BaseAdvisor {
    @Override
    public ChatClientRequest before(ChatClientRequest request, AdvisorChain chain) {
      Prompt decorated =
          Place.withEachTool(request.prompt(), tool -> new Decorator(tool, passesOn));
      return request.mutate().prompt(decorated).build();
    }

    @Override
    public ChatClientResponse after(ChatClientResponse response, AdvisorChain chain) {
      return response;
    }

    @Override
    public int getOrder() {
      return HIGHEST_PRECEDENCE + 2;
    }
  }

  record Decorator(ToolCallback tool, boolean passesOn) implements ToolCallback {
    @Override
    public ToolDefinition getToolDefinition() {
      return tool.getToolDefinition();
    }

    @Override
    public String call(String arguments) {
      return passesOn ? tool.call(arguments) : "cached";
    }
  }

  @AfterEach
  void close() {
    books.close();
  }

  @ParameterizedTest
  @EnumSource
  void commitsToThePromptThatTheModelSaw(Mode mode) {
    mode.ask(client.prompt(REFUND).advisors(new Retrieval()));

    assertThat(commitsTo(0, new SystemMessage("Policy 7"), new UserMessage(REFUND))).isTrue();
    assertThat(commitsTo(0, new UserMessage(REFUND))).isFalse();
  }

  @ParameterizedTest
  @EnumSource
  void aToolThatAnAdvisorDecoratesIsRecordedOnceWithItsPrompt(Mode mode) {
    mode.ask(client.prompt(REFUND).advisors(new Decorating(true)));

    assertThat(books.story()).containsExactly("refund succeeded");
    assertThat(commitsTo(0, new UserMessage(REFUND))).isTrue();
  }

  @Test
  void aCallThatADecoratorAnswersItselfIsUnknown() {
    Mode.CALL.ask(client.prompt(REFUND).advisors(new Decorating(false)));

    assertThat(books.story()).containsExactly("refund unknown");
  }

  @Test
  void tokenCountsThatTheApplicationGivesAreNotRedactedButSecretsAre() {
    RequestMetadata metadata =
        RequestMetadata.NONE
            .attribute("gen_ai.usage.input_tokens", 1234567)
            .attribute("gen_ai.usage.cache_read.input_tokens", 98765432)
            .attribute("password", "hunter2-hunter2");
    Mode.CALL.ask(client.prompt(REFUND).advisors(a -> a.param(RequestMetadata.KEY, metadata)));

    assertThat(Books.text(Optional.of(books.calls().get(0).attributes())))
        .contains("1234567", "98765432")
        .doesNotContain("hunter2");
  }

  @Test
  void tellsApartPromptsThatDifferOnlyInAnImage() {
    for (int pixel = 0; pixel < 2; pixel++) {
      Mode.CALL.ask(
          client
              .prompt()
              .messages(withImage(pixel))
              .advisors(a -> a.param(ChatMemory.CONVERSATION_ID, "anna")));
    }

    assertThat(commitsTo(1, withImage(1))).isTrue();
    assertThat(commitsTo(1, withImage(0))).isFalse();
  }

  @Test
  void refusesMetadataOfAnotherTypeRatherThanDropIt() {
    assertThat(
            Mode.CALL.ask(
                client.prompt(REFUND).advisors(a -> a.param(RequestMetadata.KEY, "anna"))))
        .contains("aer1.request takes a RequestMetadata");
    assertThat(books.calls()).isEmpty();
  }

  private static Message withImage(int pixel) {
    Media image =
        Media.builder().mimeType(MimeTypeUtils.IMAGE_PNG).data(new byte[] {(byte) pixel}).build();
    return UserMessage.builder().text(REFUND).media(image).build();
  }

  private boolean commitsTo(int call, Message... prompt) {
    return books.commitsTo(books.calls().get(call), SpringAiReceipts.promptJson(List.of(prompt)));
  }
}
