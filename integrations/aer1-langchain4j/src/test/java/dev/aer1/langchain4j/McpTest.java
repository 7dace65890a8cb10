package dev.aer1.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.aer1.adapter.Books;
import dev.aer1.adapter.WeatherServer;
import dev.aer1.canonical.JsonForm;
import dev.aer1.verify.read.Call;
import dev.langchain4j.mcp.McpToolExecutor;
import dev.langchain4j.mcp.McpToolProvider;
import dev.langchain4j.mcp.client.DefaultMcpClient;
import dev.langchain4j.mcp.client.McpClient;
import dev.langchain4j.mcp.client.transport.stdio.StdioMcpTransport;
import dev.langchain4j.mcp.later.RenamedExecutor;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolProviderResult;
import dev.langchain4j.service.tool.ToolService;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Calls a server in another process through the framework's own MCP client. */
class McpTest {
  private final Books books = new Books();
  private final LangChain4jReceipts receipts = LangChain4jReceipts.of(books.conversations);

  @AfterEach
  void close() {
    books.close();
  }

  @Test
  void observesRemoteToolsBesideExecutedOnes() throws Exception {
    Script script = new Script("forecast {\"city\":\"Oslo\"}", "fail {}", "refund {\"order\":1}");
    try (McpClient client = connect().build()) {
      ToolProvider remote = McpToolProvider.builder().mcpClients(client).build();
      ToolProvider local =
          request ->
              new ToolProviderResult(
                  ToolService.findTools(new Shop()).stream()
                      .filter(tool -> tool.name().equals("refund"))
                      .toList());
      String plain =
          AiServices.builder(Assistant.class)
              .chatModel(script)
              .toolProviders(remote, local)
              .build()
              .chat("Go");

      assertThat(
              receipts
                  .builder(Assistant.class)
                  .chatModel(script)
                  .toolProviders(remote, local)
                  .build()
                  .chat("Go"))
          .isEqualTo(plain)
          .contains("Oslo");
    }

    assertThat(books.calls())
        .map(McpTest::tell)
        .containsExactly(
            "forecast succeeded OBSERVED VIA GATEWAY weather",
            "fail failed OBSERVED VIA GATEWAY weather",
            "refund succeeded EXECUTED BY ACME here");
    assertThat(books.calls().subList(0, 2))
        .allSatisfy(
            call ->
                assertThat(JsonForm.RFC_8785.text(call.payload()))
                    .doesNotContain("Oslo")
                    .contains("commitment"));
    books.assertAllVerified();
  }

  @Test
  void observesAnExecutorThatTheProvidersWrapperHides() throws Exception {
    try (McpClient client = connect().build()) {
      ToolProvider remote =
          McpToolProvider.builder()
              .mcpClients(client)
              .toolWrapper(real -> (request, memoryId) -> real.execute(request, memoryId).strip())
              .build();
      receipts
          .builder(Assistant.class)
          .chatModel(new Script("forecast {}"))
          .toolProvider(remote)
          .build()
          .chat("Go");
    }

    assertThat(books.calls())
        .map(McpTest::tell)
        .containsExactly("forecast succeeded OBSERVED VIA GATEWAY weather");
  }

  @Test
  void knowsTheTimeoutMessageOfEachClientThatAWrapperHides() throws Exception {
    try (McpClient other = connect().key("other").build();
        McpClient hasty =
            connect()
                .toolExecutionTimeout(Duration.ofMillis(50))
                .toolExecutionTimeoutErrorMessage("too slow")
                .build()) {
      // The time-out is also that of the list of tools, which the client keeps once it has it.
      Books.await(() -> catchThrowable(hasty::listTools) == null);
      ToolProvider remote =
          McpToolProvider.builder()
              .mcpClients(other, hasty)
              .filter((client, tool) -> client.key().equals("weather"))
              .toolWrapper(real -> (request, memoryId) -> real.execute(request, memoryId).strip())
              .build();
      receipts
          .builder(Assistant.class)
          .chatModel(new Script("hang {}"))
          .toolProvider(remote)
          .build()
          .chat("Go");
    }

    assertThat(books.calls())
        .map(McpTest::tell)
        .containsExactly("hang unknown OBSERVED VIA GATEWAY mcp");
  }

  @Test
  void doesNotTakeTheClientsTimeoutMessageForASuccess() throws Exception {
    try (McpClient client =
        connect()
            .toolExecutionTimeout(Duration.ofMillis(50))
            .toolExecutionTimeoutErrorMessage("too slow")
            .build()) {
      ToolExecutionResult result =
          receipts
              .executor(new McpToolExecutor(client))
              .executeWithContext(Script.request("c1", "hang {}"), null);

      assertThat(result.isError()).isFalse();
    }

    assertThat(books.calls())
        .map(McpTest::tell)
        .containsExactly("hang unknown OBSERVED VIA GATEWAY weather");
  }

  @Test
  void refusesAnMcpExecutorThatItDoesNotKnowRatherThanCallItExecuted() {
    assertThatIllegalStateException()
        .isThrownBy(() -> receipts.executor(new RenamedExecutor()))
        .withMessageContaining("do not support this version");
  }

  private static DefaultMcpClient.Builder connect() {
    return DefaultMcpClient.builder()
        .key("weather")
        .autoHealthCheck(false)
        .initializationTimeout(Duration.ofMinutes(5))
        .transport(StdioMcpTransport.builder().command(WeatherServer.command()).build());
  }

  private static String tell(Call call) {
    return Books.tell(call)
        + " "
        + call.provenance().badge()
        + " "
        + call.executor().orElse("here");
  }
}
