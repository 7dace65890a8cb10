package dev.aer1.benchmarks;

import dev.aer1.benchmarks.harness.Row;
import dev.aer1.benchmarks.plain.Plain;
import dev.aer1.journal.Job;
import dev.aer1.langchain4j.LangChain4jReceipts;
import dev.aer1.mcp.McpReceipts;
import dev.aer1.springai.SpringAiReceipts;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.service.tool.ToolExecutor;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.server.McpStatelessServerFeatures;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import reactor.core.publisher.Mono;

/** One tool call through each host's adapter: a start and a result, recorded in memory. */
final class AdapterRows {
  private AdapterRows() {}

  static List<Row> rows() {
    return List.of(
        ApiRows.recording(
            "adapter/langchain4j", "LangChain4j's executor", AdapterRows::langChain4j),
        ApiRows.recording("adapter/spring-ai", "Spring AI's callback", AdapterRows::springAi),
        ApiRows.recording("adapter/mcp-server", "An MCP server's tool", AdapterRows::mcpServer),
        ApiRows.recording(
            "adapter/mcp-client", "An MCP client's transport", AdapterRows::mcpClient));
  }

  private static Callable<?> langChain4j(Call call, Job job) {
    String result = Plain.text(call.outputs());
    ToolExecutor executor = LangChain4jReceipts.of(job).executor((request, memory) -> result);
    ToolExecutionRequest request =
        ToolExecutionRequest.builder()
            .id("1")
            .name("search")
            .arguments(Plain.text(call.inputs()))
            .build();
    return () -> executor.execute(request, "default");
  }

  private static Callable<?> springAi(Call call, Job job) {
    String arguments = Plain.text(call.inputs());
    ToolCallback tool = SpringAiReceipts.of(job).callback(new Search(Plain.text(call.outputs())));
    return () -> tool.call(arguments);
  }

  private static Callable<?> mcpServer(Call call, Job job) {
    McpSchema.CallToolResult result = result(call);
    McpStatelessServerFeatures.SyncToolSpecification tool =
        McpReceipts.of(job)
            .tool(
                new McpStatelessServerFeatures.SyncToolSpecification(
                    McpSchema.Tool.builder("search", Map.of("type", "object")).build(),
                    (context, request) -> result));
    return () -> tool.callHandler().apply(McpTransportContext.EMPTY, request(call));
  }

  private static Callable<?> mcpClient(Call call, Job job) {
    McpClientTransport transport = McpReceipts.of(job).client(new Answering(result(call)), "index");
    BlockingQueue<JSONRPCMessage> replies = new LinkedBlockingQueue<>();
    transport.connect(reply -> reply.doOnNext(replies::add)).block();
    AtomicLong ids = new AtomicLong();
    return () -> {
      transport
          .sendMessage(
              new JSONRPCRequest("2.0", "tools/call", ids.incrementAndGet(), request(call)))
          .block();
      return replies.take();
    };
  }

  private static McpSchema.CallToolRequest request(Call call) {
    return McpSchema.CallToolRequest.builder("search").arguments(call.inputs()).build();
  }

  private static McpSchema.CallToolResult result(Call call) {
    return McpSchema.CallToolResult.builder().addTextContent(Plain.text(call.outputs())).build();
  }

  record Search(String result) implements ToolCallback {
    private static final ToolDefinition DEFINITION =
        ToolDefinition.builder().name("search").description("Searches").inputSchema("{}").build();

    @Override
    public ToolDefinition getToolDefinition() {
      return DEFINITION;
    }

    @Override
    public String call(String arguments) {
      return result;
    }
  }

  /** A server that answers every request at once. */
  private static final class Answering implements McpClientTransport {
    private final Object result;
    private Function<Mono<JSONRPCMessage>, Mono<JSONRPCMessage>> client = Function.identity();

    Answering(Object result) {
      this.result = result;
    }

    @Override
    public Mono<Void> connect(Function<Mono<JSONRPCMessage>, Mono<JSONRPCMessage>> handler) {
      client = handler;
      return Mono.empty();
    }

    @Override
    public Mono<Void> sendMessage(JSONRPCMessage message) {
      Object id = ((JSONRPCRequest) message).id();
      return client.apply(Mono.just(new JSONRPCResponse("2.0", id, result, null))).then();
    }

    @Override
    public Mono<Void> closeGracefully() {
      return Mono.empty();
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
      return McpJsonDefaults.getMapper().convertValue(data, type);
    }
  }
}
