package dev.aer1.mcp;

import dev.aer1.journal.Ending;
import dev.aer1.mcp.wire.Admission;
import dev.aer1.mcp.wire.CallPlace;
import dev.aer1.mcp.wire.McpObserver;
import dev.aer1.mcp.wire.McpSession;
import dev.aer1.model.Outcome;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.client.McpTimeoutException;
import io.modelcontextprotocol.modern.client.transport.McpClientTransport;
import io.modelcontextprotocol.modern.client.transport.McpTransportRequest;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Shows an observer each round of a modern client's calls, off the transport's threads. */
final class ModernClient implements McpClientTransport {
  private final McpReceipts receipts;
  private final McpClientTransport real;
  private final String server;
  private final HostJson json;

  ModernClient(McpReceipts receipts, McpClientTransport real, String server) {
    this.receipts = receipts;
    this.real = real;
    this.server = server;
    this.json = receipts.json();
  }

  @Override
  public Flux<JSONRPCMessage> exchange(McpTransportRequest request) {
    if (!request.method().equals("tools/call")) {
      return real.exchange(request);
    }
    return Flux.deferContextual(
        subscriber -> {
          McpCall about = json.about(request.message().params(), subscriber);
          return new Round(request, receipts.placeOf(about)).run();
        });
  }

  @Override
  public boolean mirrorsToolParams() {
    return real.mirrorsToolParams();
  }

  /** One request. Its steps are recorded in the order in which they happened. */
  private final class Round {
    private final McpTransportRequest request;
    // Its own observer: the SDK's client does not follow tasks, so nothing outlives the round.
    private final McpObserver observer = McpObserver.of(server, receipts.declarations());
    private final McpSession session;
    private final CompletableFuture<Admission> admitted;
    private CompletableFuture<Admission> latest;

    Round(McpTransportRequest request, Supplier<CallPlace> where) {
      byte[] frame = json.frame(request.message());
      McpSession opened = observer.session(where);
      this.request = request;
      this.session = opened;
      this.admitted =
          CompletableFuture.supplyAsync(() -> opened.fromClient(frame), RecordingThreads.POOL);
      this.latest = admitted;
    }

    Flux<JSONRPCMessage> run() {
      return Mono.fromFuture(admitted, true)
          .flatMapMany(admission -> admission.isForwarded() ? forward() : refuse(admission))
          .onErrorResume(failure -> end(endingOf(failure)).then(Mono.error(failure)))
          .concatWith(Mono.defer(() -> end(Ending.of(Outcome.UNKNOWN))))
          .doOnCancel(() -> end(Ending.of(Outcome.CANCELLED)).subscribe());
    }

    private Flux<JSONRPCMessage> forward() {
      // A stream that breaks just after its reply must not take that reply with it.
      return real.exchange(request).concatMapDelayError(this::receive);
    }

    private Mono<JSONRPCMessage> refuse(Admission admission) {
      return Mono.justOrEmpty(admission.reply())
          .map(reply -> json.read(reply, JSONRPCResponse.class));
    }

    private Mono<JSONRPCMessage> receive(JSONRPCMessage message) {
      if (!(message instanceof JSONRPCResponse)) {
        return Mono.just(message);
      }
      return next(admission -> {
            session.fromServer(json.frame(message));
            observer.close();
          })
          .thenReturn(message);
    }

    private Mono<JSONRPCMessage> end(Ending unlessAnswered) {
      return next(admission -> admission.giveUp(unlessAnswered));
    }

    /** A step that fails neither reaches the caller nor holds up the next. */
    private synchronized Mono<JSONRPCMessage> next(Consumer<Admission> step) {
      CompletableFuture<Void> taken = latest.thenAcceptAsync(step, RecordingThreads.POOL);
      latest = taken.handle((done, failure) -> admitted.join());
      return Mono.fromFuture(latest, true).onErrorComplete().then(Mono.empty());
    }
  }

  /** A round that times out is dropped, which in this revision cancels it. */
  private static Ending endingOf(Throwable failure) {
    Outcome outcome = failure instanceof McpTimeoutException ? Outcome.CANCELLED : Outcome.UNKNOWN;
    return Ending.of(outcome).withError(failure.toString());
  }
}
