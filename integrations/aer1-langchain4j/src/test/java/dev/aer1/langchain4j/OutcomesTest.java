package dev.aer1.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.adapter.Books;
import dev.aer1.journal.Keep;
import dev.aer1.journal.Tool;
import dev.aer1.journal.contract.JavaToolContract;
import dev.aer1.journal.contract.OldHost;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agentic.Agent;
import dev.langchain4j.agentic.AgenticServices;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.V;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolExecutionErrorHandler;
import dev.langchain4j.service.tool.ToolExecutor;
import java.util.function.Supplier;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutcomesTest {
  private static final ToolExecutionRequest REQUEST = Script.request("c1", "refund {}");

  record Tools(Supplier<Object> work) {
    @dev.langchain4j.agent.tool.Tool
    Object refund() {
      return work.get();
    }
  }

  public interface Clerk {
    @Agent
    @UserMessage("Refund {{order}}")
    String serve(@V("order") String order);
  }

  private static AiServices<Assistant> service(
      LangChain4jReceipts receipts, Supplier<Object> tool) {
    return new Script("refund {}")
        .drive(receipts.builder(Assistant.class))
        .tools(new Tools(tool))
        .toolExecutionErrorHandler(ToolExecutionErrorHandler.failInvocation());
  }

  @Nested
  class Service extends JavaToolContract {
    @Override
    protected void call(Supplier<Object> tool) {
      service(LangChain4jReceipts.of(job), tool).build().chat("Go");
    }
  }

  @Nested
  class Asynchronous extends JavaToolContract {
    @Override
    protected void call(Supplier<Object> tool) {
      service(LangChain4jReceipts.of(job), () -> (Object) later(tool))
          .build()
          .chatLater("Go")
          .join();
    }
  }

  @Nested
  class Agentic extends JavaToolContract {
    @Override
    protected void call(Supplier<Object> tool) {
      AgenticServices.agentBuilder(Clerk.class)
          .chatModel(new Script("refund {}"))
          .toolProvider(LangChain4jReceipts.of(job).providerOf(new Tools(tool)))
          .toolExecutionErrorHandler(ToolExecutionErrorHandler.failInvocation())
          .build()
          .serve("4711");
    }
  }

  @Test
  void aFailureThatTheFrameworksExecutorTurnsIntoTextIsAFailure() {
    try (Books books = new Books()) {
      ToolExecutor real = new DefaultToolExecutor(new Shop(), Script.request("c1", "fail {}"));

      assertThat(
              LangChain4jReceipts.of(books.conversations).executor(real).execute(REQUEST, "anna"))
          .isEqualTo(real.execute(REQUEST, "anna"));
      assertThat(books.story()).containsExactly("refund failed");
    }
  }

  @Test
  void aMisspeltDeclarationStopsTheRequest() {
    try (Books books = new Books()) {
      LangChain4jReceipts receipts =
          LangChain4jReceipts.of(books.conversations).declare(Tool.of("refnud").keep(Keep.NOTHING));

      assertThatThrownBy(() -> service(receipts, () -> "paid").build().chat("Go"))
          .hasMessageContaining("a declaration for refnud, but the tool is called refund");
      assertThat(books.calls()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.11.0", "1.19.0"})
  void anOlderFrameworkIsRefusedAtSetUp(String version) throws Exception {
    assertThat(OldHost.setUp(LangChain4jReceipts.class, "/dev/langchain4j/", version))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("need LangChain4j 1.24.0 or later");
  }
}
