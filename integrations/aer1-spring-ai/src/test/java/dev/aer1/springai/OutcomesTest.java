package dev.aer1.springai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.adapter.Books;
import dev.aer1.journal.Keep;
import dev.aer1.journal.Tool;
import dev.aer1.journal.contract.JavaToolContract;
import dev.aer1.model.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.augment.AugmentedToolCallback;
import org.springframework.ai.tool.function.FunctionToolCallback;
import reactor.core.publisher.Mono;

class OutcomesTest {
  record Tools(Supplier<Object> work) {
    @org.springframework.ai.tool.annotation.Tool
    Object refund() {
      return work.get();
    }
  }

  public record Reason(String why) {}

  private static ChatClient.ChatClientRequestSpec request(SpringAiReceipts receipts, Object tools) {
    return receipts.builder(new Script()).build().prompt("refund {}").tools(tools);
  }

  @Nested
  class Method extends JavaToolContract {
    @Override
    protected void call(Supplier<Object> tool) {
      request(SpringAiReceipts.of(job), new Tools(tool)).call().content();
    }

    @Test
    void aToolWhoseResultCannotBeConvertedHasStillDoneItsWork() throws Exception {
      List<Object> cyclic = new ArrayList<>();
      cyclic.add(cyclic);
      assertThatThrownBy(() -> call(() -> cyclic));
      assertThat(outcomes()).containsExactly(Outcome.SUCCEEDED);
    }

    @Test
    void aFutureThatTheFrameworkDoesNotWaitForIsUnknown() throws Exception {
      attempt(CompletableFuture::new);
      attempt(() -> Mono.just("paid"));
      assertThat(outcomes()).containsExactly(Outcome.UNKNOWN, Outcome.UNKNOWN);
    }
  }

  @Nested
  class StreamedFunction extends JavaToolContract {
    @Override
    protected void call(Supplier<Object> tool) {
      ToolCallback function =
          FunctionToolCallback.builder("refund", (Map<?, ?> none) -> tool.get())
              .inputType(Map.class)
              .build();
      request(SpringAiReceipts.of(job), function).stream().content().blockLast();
    }
  }

  @Nested
  class Augmented extends JavaToolContract {
    @Override
    protected void call(Supplier<Object> tool) {
      ToolCallback method = ToolCallbacks.from(new Tools(tool))[0];
      SpringAiReceipts.of(job)
          .callback(new AugmentedToolCallback<>(method, Reason.class, null, true))
          .call("{}");
    }
  }

  @Test
  void aMisspeltDeclarationStopsTheRequest() {
    try (Books books = new Books()) {
      SpringAiReceipts receipts =
          SpringAiReceipts.of(books.conversations).declare(Tool.of("refnud").keep(Keep.NOTHING));

      assertThatThrownBy(() -> request(receipts, new Shop()).call().content())
          .hasMessageContaining("a declaration for refnud, but the tool is called refund");
      assertThat(books.calls()).isEmpty();
    }
  }
}
