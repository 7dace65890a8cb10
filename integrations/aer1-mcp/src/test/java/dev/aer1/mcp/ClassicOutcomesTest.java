package dev.aer1.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.journal.Tool;
import dev.aer1.journal.contract.InProcessContract;
import dev.aer1.journal.contract.OldHost;
import dev.aer1.journal.contract.OwnEndingContract;
import io.modelcontextprotocol.client.McpAsyncClient;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.AsyncToolSpecification;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;

class ClassicOutcomesTest {
  private static final CallToolRequest REQUEST = Classic.refund("plain");

  private static CallToolResult result(Object text) {
    return CallToolResult.builder().addTextContent(text.toString()).build();
  }

  private static CallToolResult callSync(McpReceipts receipts, Supplier<Object> tool) {
    return receipts
        .tool(new SyncToolSpecification(Classic.REFUND, (context, request) -> result(tool.get())))
        .callHandler()
        .apply(McpTransportContext.EMPTY, REQUEST);
  }

  @Nested
  class SyncServer extends OwnEndingContract {
    @Override
    protected void call(Supplier<Object> tool) {
      callSync(McpReceipts.of(job), tool);
    }

    @Test
    void aMisspeltDeclarationStopsTheCall() throws Exception {
      assertThatThrownBy(
              () -> callSync(McpReceipts.of(job).declare(Tool.of("Refund")), () -> "paid"))
          .hasMessageContaining("a declaration for Refund, but the tool is called refund");
      succeed();
      assertThat(calls()).hasSize(1);
    }
  }

  @Nested
  class AsyncServer extends OwnEndingContract {
    @Override
    protected void call(Supplier<Object> tool) {
      start(tool).join();
    }

    @Override
    public void cancel() throws Exception {
      cancel(this::start);
    }

    private CompletableFuture<?> start(Supplier<Object> tool) {
      var spec =
          new AsyncToolSpecification(
              Classic.REFUND,
              (context, request) -> Mono.fromFuture(later(tool)).map(ClassicOutcomesTest::result));
      return McpReceipts.of(job)
          .tool(spec)
          .callHandler()
          .apply(McpTransportContext.EMPTY, REQUEST)
          .toFuture();
    }
  }

  @Nested
  class Client extends InProcessContract {
    private final ClassicHost.Sessions host = new ClassicHost.Sessions();
    private final CompletableFuture<Boolean> release = new CompletableFuture<>();
    private McpClientTransport transport;

    @Override
    protected void call(Supplier<Object> tool) {
      connect(tool).callTool(REQUEST).block();
    }

    /** The SDK's client never cancels by itself. */
    @Override
    public void cancel() {
      var unused =
          holding(
              release,
              tool -> {
                connect(tool);
                return transport
                    .sendMessage(new McpSchema.JSONRPCRequest("2.0", "tools/call", 7, REQUEST))
                    .toFuture();
              });
      transport
          .sendMessage(
              new McpSchema.JSONRPCNotification(
                  "2.0", "notifications/cancelled", Map.of("requestId", 7)))
          .block();
    }

    @AfterEach
    void hangUp() {
      transport.close();
      release.complete(true);
      host.close();
    }

    private McpAsyncClient connect(Supplier<Object> tool) {
      McpServer.sync(host)
          .tools(
              new McpServerFeatures.SyncToolSpecification(
                  Classic.REFUND, (exchange, request) -> result(tool.get())))
          .build();
      transport = McpReceipts.of(job).client(host.connect(), "billing");
      McpAsyncClient client = McpClient.async(transport).requestTimeout(Recorded.PATIENCE).build();
      client.initialize().block();
      return client;
    }
  }

  @Test
  void anOlderSdkIsRefusedAtSetUp() throws Exception {
    assertThat(OldHost.setUp(McpReceipts.class, "/io/modelcontextprotocol/", "1.1.5"))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("need version 2 of the MCP Java SDK");
  }
}
