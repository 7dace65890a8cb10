package dev.aer1.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.aer1.journal.Ending;
import dev.aer1.journal.RecordingException;
import dev.aer1.journal.Verbatim;
import dev.aer1.journal.Withheld;
import dev.aer1.model.Outcome;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCNotification;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse.JSONRPCError;
import io.modelcontextprotocol.modern.server.McpRequestManager;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Records each {@code tools/call} that a modern server handles. */
final class ModernServer implements McpRequestManager {
  private static final int INTERNAL_ERROR = -32603;

  private final McpReceipts receipts;
  private final McpRequestManager real;
  private final HostJson json;

  ModernServer(McpReceipts receipts, McpRequestManager real) {
    this.receipts = receipts;
    this.real = real;
    this.json = receipts.json();
  }

  @Override
  public Mono<McpTransportResponse> handle(McpTransportContext context, JSONRPCRequest request) {
    return record(context, request, RecordingThreads.POOL, () -> real.handle(context, request));
  }

  /** Stays on the caller's thread, whose thread-locals a synchronous tool may rely on. */
  @Override
  public Mono<McpTransportResponse> handleBlocking(
      McpTransportContext context, JSONRPCRequest request) {
    return record(
        context,
        request,
        RecordingThreads::hereIfAllowed,
        () -> real.handleBlocking(context, request));
  }

  @Override
  public Mono<Void> handleNotification(
      McpTransportContext context, JSONRPCNotification notification) {
    return real.handleNotification(context, notification);
  }

  private Mono<McpTransportResponse> record(
      McpTransportContext context,
      JSONRPCRequest request,
      Executor writer,
      Supplier<Mono<McpTransportResponse>> handler) {
    if (!request.method().equals("tools/call")) {
      return handler.get();
    }
    return Mono.defer(
            () -> {
              Map<String, Object> params = json.members(request.params());
              McpCall about = json.about(params, context);
              ReactiveCall execution = new ReactiveCall(writer);
              return execution.run(
                  receipts.placeOf(about),
                  receipts.declarations().of(about.tool()),
                  requireNonNullElse(params.get("arguments"), Map.of()),
                  () -> run(handler, params, execution));
            })
        .onErrorResume(RecordingException.class, e -> Mono.just(whole(error(request.id(), e))));
  }

  private Mono<McpTransportResponse> run(
      Supplier<Mono<McpTransportResponse>> handler,
      Map<String, Object> params,
      ReactiveCall execution) {
    Object answers = params.get("inputResponses");
    if (answers != null) {
      execution.call().attribute("mcp.input_responses", Withheld.of(answers));
    }
    return handler
        .get()
        .flatMap(response -> ended(response, execution))
        .switchIfEmpty(execution.endEmpty());
  }

  private Mono<McpTransportResponse> ended(McpTransportResponse response, ReactiveCall execution) {
    if (response instanceof McpTransportResponse.Streaming streaming) {
      return Mono.just(McpTransportResponse.streaming(ended(streaming.messages(), execution)));
    }
    JSONRPCResponse reply =
        response instanceof McpTransportResponse.Result result
            ? result.response()
            : ((McpTransportResponse.Error) response).response();
    return ended(reply, execution).map(ModernServer::whole);
  }

  private Flux<JSONRPCMessage> ended(Flux<JSONRPCMessage> messages, ReactiveCall execution) {
    return messages
        .<JSONRPCMessage>concatMapDelayError(
            message ->
                message instanceof JSONRPCResponse reply
                    ? ended(reply, execution)
                    : Mono.just(message))
        .onErrorResume(execution::fail)
        .concatWith(execution.<JSONRPCMessage>endEmpty().onErrorComplete())
        .doOnCancel(execution::cancel);
  }

  private Mono<JSONRPCResponse> ended(JSONRPCResponse reply, ReactiveCall execution) {
    if (reply.error() != null) {
      Ending failed = Ending.of(Outcome.FAILED).withOutputs(json.plain(reply.error()));
      return execution
          .end(failed.withError(String.valueOf(reply.error().message())))
          .onErrorComplete()
          .thenReturn(reply);
    }
    // Converted once, so that the application's getters run as often as they would unwrapped.
    Object plain = json.plain(reply.result());
    Map<String, Object> result = json.members(plain);
    Map<String, Object> meta = json.members(result.get("_meta"));
    meta.put(McpReceipts.RECEIPT_ID, execution.call().receiptId());
    result.put("_meta", meta);
    Object type = result.get("resultType");
    if (type != null && !type.equals("complete")) {
      execution.call().attribute("mcp.result_type", Verbatim.of(type.toString()));
    }
    return execution
        .end(json.ending(plain))
        .thenReturn(JSONRPCResponse.result(reply.id(), result))
        .onErrorResume(RecordingException.class, e -> Mono.just(error(reply.id(), e)));
  }

  private static McpTransportResponse whole(JSONRPCResponse reply) {
    return reply.error() == null
        ? McpTransportResponse.result(reply)
        : McpTransportResponse.error(reply);
  }

  private static JSONRPCResponse error(Object id, RecordingException e) {
    return JSONRPCResponse.error(id, new JSONRPCError(INTERNAL_ERROR, e.getMessage()));
  }
}
