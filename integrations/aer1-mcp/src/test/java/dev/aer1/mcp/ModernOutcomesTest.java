package dev.aer1.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.Keep;
import dev.aer1.journal.Tool;
import dev.aer1.journal.contract.InProcessContract;
import dev.aer1.journal.contract.OwnEndingContract;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.CallToolResult;
import io.modelcontextprotocol.modern.client.McpClient;
import io.modelcontextprotocol.modern.client.transport.McpClientTransport;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpRequestManager;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpSyncResponse;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.feature.McpSyncTool;
import io.modelcontextprotocol.modern.server.feature.McpSyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

class ModernOutcomesTest {
  private static final McpSchema.Tool REFUND =
      McpSchema.Tool.builder("refund", Recorded.SCHEMA).build();

  private static McpRequestManager server(Supplier<Object> tool) {
    McpSyncToolRepository tools =
        new McpSyncToolRepository() {
          @Override
          public ToolsPage list(McpRequestContext context, String cursor) {
            return ToolsPage.of(List.of(REFUND));
          }

          @Override
          public McpSyncTool find(McpRequestContext context, String name) {
            return McpSyncTool.of(
                REFUND,
                (c, request) ->
                    McpSyncResponse.result(
                        CallToolResult.builder()
                            .addContent(
                                McpSchema.TextContent.builder(tool.get().toString()).build())
                            .build()));
          }
        };
    return McpServer.builder()
        .serverInfo(McpSchema.Implementation.builder("billing", "1").build())
        .feature(ToolsFeature.ofSync(tools))
        .build();
  }

  /** Hands each request to the server on a thread that may block, as a servlet container does. */
  private static McpClientTransport to(McpRequestManager server) {
    return to(server::handleBlocking);
  }

  private static McpClientTransport to(
      BiFunction<McpTransportContext, JSONRPCRequest, Mono<McpTransportResponse>> server) {
    return request ->
        Mono.defer(
                () ->
                    server.apply(
                        McpTransportContext.EMPTY,
                        overTheWire(request.message(), JSONRPCRequest.class)))
            .<JSONRPCMessage>map(
                response ->
                    overTheWire(
                        response instanceof McpTransportResponse.Result result
                            ? result.response()
                            : ((McpTransportResponse.Error) response).response(),
                        JSONRPCResponse.class))
            .subscribeOn(Schedulers.boundedElastic())
            .flux();
  }

  private static <T> T overTheWire(Object message, Class<T> type) {
    return new HostJson(Recorded.MAPPER).read(new HostJson(Recorded.MAPPER).frame(message), type);
  }

  private static CompletableFuture<?> refund(McpClientTransport transport) {
    return McpClient.async(transport)
        .roundTimeout(Recorded.PATIENCE)
        .build()
        .tool("refund")
        .arguments(Map.of())
        .call()
        .toFuture();
  }

  @Nested
  class Server extends OwnEndingContract {
    @Override
    protected void call(Supplier<Object> tool) {
      start(tool).join();
    }

    /** A blocking transport lets its tool finish. */
    @Override
    public void cancel() throws Exception {
      cancel(tool -> refund(to(ModernMcp.server(McpReceipts.of(job), server(tool))::handle)));
    }

    @Test
    void keepsOnlyCommitmentsOfAToolThatADeclarationNarrowlyMisses() throws Exception {
      McpReceipts receipts = McpReceipts.of(job).declare(Tool.of("refnud").keep(Keep.NOTHING));
      refund(to(ModernMcp.server(receipts, server(() -> "Anna Berg")))).join();
      assertThat(calls().get(0).payload().toString())
          .contains("commitment")
          .doesNotContain("Anna Berg");
    }

    private CompletableFuture<?> start(Supplier<Object> tool) {
      return refund(to(ModernMcp.server(McpReceipts.of(job), server(tool))));
    }
  }

  @Nested
  class Client extends InProcessContract {
    @Override
    protected void call(Supplier<Object> tool) {
      start(tool).join();
    }

    @Override
    public void cancel() throws Exception {
      cancel(this::start);
    }

    private CompletableFuture<?> start(Supplier<Object> tool) {
      return refund(ModernMcp.client(McpReceipts.of(job), to(server(tool)), "billing"));
    }
  }
}
