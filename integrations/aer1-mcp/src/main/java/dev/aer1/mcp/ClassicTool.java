package dev.aer1.mcp;

import dev.aer1.journal.Receipted;
import dev.aer1.journal.RecordingException;
import dev.aer1.journal.Tool;
import dev.aer1.journal.ToolCall;
import dev.aer1.mcp.wire.CallPlace;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Runs the handler of one tool of a classic server, of any of its four kinds. */
final class ClassicTool {
  private final McpReceipts receipts;
  private final HostJson json;
  private final String name;

  ClassicTool(McpReceipts receipts, String name) {
    this.receipts = receipts;
    this.json = receipts.json();
    this.name = name;
    receipts.declarations().noteTool(name);
  }

  McpCall about(CallToolRequest request, McpTransportContext context, @Nullable String session) {
    return new McpCall(request.name(), json.members(request.meta()), context, session);
  }

  @Nullable CallToolResult call(
      McpCall about, CallToolRequest request, Supplier<@Nullable CallToolResult> handler) {
    Tool tool = tool();
    Supplier<CallPlace> where = receipts.placeOf(about);
    try {
      return callIn(where.get(), tool, request, handler);
    } catch (RecordingException e) {
      throw forClient(e);
    }
  }

  Mono<CallToolResult> callAsync(
      McpCall about, CallToolRequest request, Supplier<Mono<CallToolResult>> handler) {
    return Mono.defer(
            () -> {
              ReactiveCall execution = new ReactiveCall(RecordingThreads.POOL);
              return execution.run(
                  receipts.placeOf(about),
                  tool(),
                  inputs(request),
                  () -> ended(handler.get(), execution));
            })
        .onErrorMap(RecordingException.class, ClassicTool::forClient);
  }

  private @Nullable CallToolResult callIn(
      CallPlace place,
      Tool tool,
      CallToolRequest request,
      Supplier<@Nullable CallToolResult> handler) {
    try {
      Receipted<Optional<CallToolResult>> ran =
          place
              .tools()
              .record(
                  tool,
                  inputs(request),
                  call -> Optional.ofNullable(handler.get()).map(this::converted),
                  result -> result.map(json::ending).orElseGet(ReactiveCall::noResult));
      return ran.value().map(result -> stamped(result, ran.call())).orElse(null);
    } finally {
      place.onEnd().run();
    }
  }

  /** Checked at each call, when all of the server's tools have been wrapped. */
  private Tool tool() {
    receipts.declarations().checkSpelling(List.of(name));
    return receipts.declarations().of(name);
  }

  private Mono<CallToolResult> ended(Mono<CallToolResult> results, ReactiveCall execution) {
    return results
        .map(this::converted)
        .flatMap(
            result ->
                execution.end(json.ending(result)).thenReturn(stamped(result, execution.call())))
        .switchIfEmpty(execution.endEmpty());
  }

  private Map<String, Object> inputs(CallToolRequest request) {
    return json.members(request.arguments());
  }

  /** The receipt and the transport share one conversion, so the application's getters run once. */
  private CallToolResult converted(CallToolResult result) {
    Object content = result.structuredContent();
    return new CallToolResult(
        result.content(),
        result.isError(),
        content == null ? null : json.plain(content),
        result.meta());
  }

  private CallToolResult stamped(CallToolResult result, ToolCall call) {
    Map<String, Object> meta = json.members(result.meta());
    meta.put(McpReceipts.RECEIPT_ID, call.receiptId());
    return new CallToolResult(result.content(), result.isError(), result.structuredContent(), meta);
  }

  /** The SDK sends the client the messages of an exception's causes, which name paths and hosts. */
  private static McpError forClient(RecordingException e) {
    return McpError.builder(ErrorCodes.INTERNAL_ERROR).message(e.getMessage()).build();
  }
}
