package dev.aer1.mcp;

import dev.aer1.journal.Ending;
import dev.aer1.mcp.wire.Admission;
import dev.aer1.mcp.wire.CallPlace;
import dev.aer1.mcp.wire.McpObserver;
import dev.aer1.mcp.wire.McpSession;
import dev.aer1.model.Outcome;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCNotification;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Shows an observer what passes through a classic client's transport, off that one's threads. */
final class ClassicClient implements McpClientTransport {
  private final McpReceipts receipts;
  private final McpClientTransport real;
  private final HostJson json;
  private final McpObserver observer;
  private final McpSession session;
  private final Set<CompletableFuture<?>> writes = ConcurrentHashMap.newKeySet();

  ClassicClient(McpReceipts receipts, McpClientTransport real, String server) {
    this.receipts = receipts;
    this.real = real;
    this.json = receipts.json();
    this.observer = McpObserver.of(server, receipts.declarations());
    this.session = observer.session(ClassicClient::noCall);
  }

  @Override
  public Mono<Void> connect(Function<Mono<JSONRPCMessage>, Mono<JSONRPCMessage>> handler) {
    // Cached, so that a stream which breaks just after a reply does not take that reply with it.
    return real.connect(incoming -> handler.apply(incoming.flatMap(this::receive)).cache());
  }

  @Override
  public Mono<Void> sendMessage(JSONRPCMessage message) {
    String method = methodOf(message);
    if (method.equals("tools/call")) {
      return Mono.deferContextual(
          subscriber -> {
            JSONRPCMessage call = converted(message);
            return send(call, receipts.placeOf(json.about(paramsOf(call), subscriber)));
          });
    }
    if (method.startsWith("tasks/") || method.equals("notifications/cancelled")) {
      return Mono.defer(() -> send(message, ClassicClient::noCall));
    }
    return enqueue(message);
  }

  @Override
  public Mono<Void> closeGracefully() {
    Mono<Void> ended =
        Mono.fromFuture(
            () -> CompletableFuture.runAsync(this::endOpenCalls, RecordingThreads.POOL), true);
    return real.closeGracefully()
        .onErrorResume(failure -> ended.then(Mono.error(failure)))
        .doOnCancel(ended::subscribe)
        .then(ended);
  }

  @Override
  public void close() {
    try {
      real.close();
    } finally {
      endOpenCalls();
    }
  }

  @Override
  public void setExceptionHandler(Consumer<Throwable> handler) {
    real.setExceptionHandler(handler);
  }

  @Override
  public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
    return real.unmarshalFrom(data, type);
  }

  @Override
  public List<String> protocolVersions() {
    return real.protocolVersions();
  }

  /**
   * The receipt and the transport share one conversion, by the transport's own mapper. So the
   * application's getters run once, and what is recorded is what is sent.
   */
  private JSONRPCMessage converted(JSONRPCMessage message) {
    if (!(message instanceof JSONRPCRequest request) || request.params() == null) {
      return message;
    }
    Object params = request.params();
    try {
      Object plain =
          params instanceof CallToolRequest
              ? real.unmarshalFrom(params, new TypeRef<CallToolRequest>() {})
              : real.unmarshalFrom(params, new TypeRef<Object>() {});
      return new JSONRPCRequest(request.jsonrpc(), request.method(), request.id(), plain);
    } catch (RuntimeException unconvertible) {
      return message;
    }
  }

  /** Cached, so that a call whose start is recorded is also sent, or else given up. */
  private Mono<Void> send(JSONRPCMessage message, Supplier<CallPlace> where) {
    byte[] frame = json.frame(message);
    return write(() -> session.fromClient(frame, where))
        .flatMap(
            admission -> admission.isForwarded() ? forward(message, admission) : refuse(admission))
        .cache();
  }

  private Mono<Void> forward(JSONRPCMessage message, Admission admission) {
    return Mono.defer(() -> enqueue(message))
        .onErrorResume(
            failure -> {
              Ending unknown = Ending.of(Outcome.UNKNOWN).withError(failure.toString());
              return writeQuietly(() -> admission.giveUp(unknown)).then(Mono.error(failure));
            });
  }

  /** The stdio transport can fail under concurrent sends, and ours come from many threads. */
  private synchronized Mono<Void> enqueue(JSONRPCMessage message) {
    return real.sendMessage(message);
  }

  private Mono<Void> refuse(Admission admission) {
    return Mono.justOrEmpty(admission.reply())
        .map(reply -> new McpError(json.read(reply, JSONRPCResponse.class).error()))
        .flatMap(Mono::error);
  }

  private Mono<JSONRPCMessage> receive(JSONRPCMessage message) {
    if (message instanceof JSONRPCResponse || methodOf(message).startsWith("notifications/tasks")) {
      return writeQuietly(() -> session.fromServer(json.frame(message))).thenReturn(message);
    }
    return Mono.just(message);
  }

  /** A call whose ending cannot be read stays open, and ends as unknown. */
  private Mono<Boolean> writeQuietly(Runnable step) {
    Supplier<Boolean> done =
        () -> {
          step.run();
          return true;
        };
    return write(done).onErrorComplete();
  }

  // The callback does not throw, and a future is equal only to itself.
  @SuppressWarnings({"FutureReturnValueIgnored", "CollectionUndefinedEquality"})
  private <T> Mono<T> write(Supplier<T> step) {
    CompletableFuture<T> write = CompletableFuture.supplyAsync(step, RecordingThreads.POOL);
    writes.add(write);
    write.whenComplete((value, failure) -> writes.remove(write));
    return Mono.fromFuture(write, true);
  }

  /** A reply that has arrived is recorded first, or its call would pass for unanswered. */
  private void endOpenCalls() {
    for (CompletableFuture<?> write : writes) {
      write.handle((value, failure) -> true).join();
    }
    observer.close();
  }

  private static String methodOf(JSONRPCMessage message) {
    if (message instanceof JSONRPCRequest request) {
      return request.method();
    }
    return message instanceof JSONRPCNotification notification ? notification.method() : "";
  }

  private static @Nullable Object paramsOf(JSONRPCMessage message) {
    return message instanceof JSONRPCRequest request
        ? request.params()
        : ((JSONRPCNotification) message).params();
  }

  private static CallPlace noCall() {
    throw new IllegalStateException("the mapper wrote a message that is not well-formed JSON");
  }
}
