package dev.aer1.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.Fixture;
import dev.aer1.journal.Keep;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Tool;
import dev.aer1.journal.ToolCall;
import dev.aer1.model.Provenance;
import dev.aer1.testing.Npm;
import dev.aer1.testing.Programs;
import dev.aer1.verify.Commitments;
import io.modelcontextprotocol.client.McpAsyncClient;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Context;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

class ClassicClientTest extends Classic {
  private McpAsyncClient observed(Kind kind, McpReceipts with) throws IOException {
    return open(with.client(serve(kind, null).connect(), "billing"));
  }

  @ParameterizedTest
  @EnumSource(names = {"SYNC", "STATELESS_SYNC"})
  void aClientSeesTheSameWrappedAndUnwrapped(Kind kind) throws IOException {
    McpAsyncClient client = observed(kind, receipts);
    assertThat(script(client)).isEqualTo(script(open(serve(kind, null).connect())));
    assertThat(results())
        .containsExactly(
            "refund succeeded",
            "refund failed",
            "refund failed",
            "refund failed",
            "invented failed");
    assertThat(last().provenance()).isEqualTo(Provenance.OBSERVED);
    assertThat(Fixture.at(last(), "call", "executor")).isEqualTo("billing");

    assertThat(inParallel(client)).hasSize(8);
    assertThat(results().subList(5, 13)).containsOnly("refund succeeded");
  }

  @Test
  void aCommitmentCanBeCheckedFromAnyCopyOfTheReply() throws IOException {
    ClassicHost.End server = new ClassicHost.End();
    String reply = "{\"result\": {\"z\": 1.50, \"content\": []}, \"id\": 7, \"jsonrpc\": \"2.0\"}";
    McpClientTransport transport = receipts.client(server, "billing");
    server.peer = request -> {};
    transport.connect(incoming -> incoming).block();
    transport.sendMessage(new McpSchema.JSONRPCRequest("tools/call", 7, refund("plain"))).block();
    server.handler.apply(Mono.just(McpSchema.deserializeJsonRpcMessage(MAPPER, reply))).block();

    byte[] salt = fixture.identity.secret().salt(last().id(), "/outputs");
    assertThat(Fixture.at(last(), "capture", "/outputs", "commitment"))
        .isEqualTo(Commitments.of(salt, JsonForm.RFC_8785.write(JsonReader.read(reply))));
  }

  @Test
  void aSlowDiskHoldsUpOnlyTheCallThatIsBeingRecorded() throws Exception {
    McpAsyncClient client = observed(Kind.SYNC, receipts);
    CompletableFuture<CallToolResult> call = client.callTool(refund("wait")).toFuture();
    entered.await();
    whileTheDiskHangs(
        () -> {
          released.complete(null);
          awaitWriter();
          assertThat(client.listTools().block().tools()).hasSize(1);
          return assertThat(call).isNotDone();
        });
    assertThat(call.get().isError()).isFalse();
    assertThat(results()).containsExactly("refund succeeded");
  }

  @Test
  void theReceiptAndTheServerShareOneReadingOfTheArguments() throws IOException {
    List<String> sent = new CopyOnWriteArrayList<>();
    ClassicHost.End server = new ClassicHost.End();
    server.peer = message -> sent.add(new String(new HostJson(MAPPER).frame(message), UTF_8));
    McpClientTransport transport =
        receipts.declare(Tool.of("refund").keep(Keep.ALL)).client(server, "billing");
    CallToolRequest request =
        new CallToolRequest("refund", Map.of("ticket", new ClassicServerTest.Ticket()), null);

    transport.sendMessage(new McpSchema.JSONRPCRequest("tools/call", 7, request)).block();

    assertThat(sent).singleElement().asString().contains("{\"number\":1}");
    assertThat(Fixture.at(last(), "inputs", "params", "arguments", "ticket", "number"))
        .isEqualTo("1");
    transport.close();
  }

  @Test
  void aCallThatTheClientStopsWaitingForStillGetsItsRealOutcome() throws Exception {
    CompletableFuture<?> call = observed(Kind.SYNC, receipts).callTool(refund("wait")).toFuture();
    entered.await();
    call.cancel(true);
    released.complete(null);
    assertThat(awaitResults(1)).containsExactly("refund succeeded");
  }

  @Test
  void aCancellationIsForwardedAndRecorded() throws IOException {
    List<McpSchema.JSONRPCMessage> sent = new CopyOnWriteArrayList<>();
    ClassicHost.End server = new ClassicHost.End();
    server.peer = sent::add;
    McpClientTransport transport = receipts.client(server, "billing");
    transport.sendMessage(new McpSchema.JSONRPCRequest("tools/call", 7, refund("plain"))).block();
    Object params = Map.of("requestId", 7);
    transport
        .sendMessage(new McpSchema.JSONRPCNotification("notifications/cancelled", params))
        .block();
    assertThat(sent).hasSize(2);
    assertThat(results()).containsExactly("refund cancelled");
  }

  @Test
  void aCallThatCannotBeSentIsUnknown() throws Exception {
    ClassicHost host = serve(Kind.STATELESS_SYNC, null);
    McpAsyncClient client = open(receipts.client(host.connect(), "billing"));
    CompletableFuture<?> call = client.callTool(refund("wait")).toFuture();
    entered.await();
    host.close();
    assertThat(catchThrowable(call::get)).isInstanceOf(ExecutionException.class);
    assertThat(results()).containsExactly("refund unknown");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void closingTheClientEndsItsOpenCallsAsUnknown(boolean gracefully) throws Exception {
    McpAsyncClient client = observed(Kind.SYNC, receipts);
    client.callTool(refund("wait")).onErrorComplete().subscribe();
    entered.await();
    if (gracefully) {
      client.closeGracefully().block();
    } else {
      client.close();
    }
    assertThat(results()).containsExactly("refund unknown");
  }

  @Test
  void aSharedClientNeverPutsAllItsUsersInOneJob() throws IOException {
    ThreadLocal<String> chat = ThreadLocal.withInitial(() -> "");
    McpReceipts byChat =
        McpReceipts.of(conversations).conversationBy(call -> (String) call.context().get("chat"));
    McpSyncClient client =
        McpClient.sync(byChat.client(serve(Kind.SYNC, null).connect(), "billing"))
            .transportContextProvider(() -> McpTransportContext.create(Map.of("chat", chat.get())))
            .build();
    closeLater(client);
    for (String id : List.of("", "", "a", "a", "a")) {
      chat.set(id);
      client.callTool(refund("plain"));
    }
    assertThat(resultsOfEachJob()).map(List::size).containsExactlyInAnyOrder(1, 1, 3);
  }

  @Test
  void aCallFromInsideAToolNamesItsParent() throws IOException {
    McpAsyncClient client = observed(Kind.SYNC, receipts);
    ToolCall outer =
        ReceiptingToolWrapper.of(job)
            .record(Tool.of("agent"), null, call -> client.callTool(refund("plain")).block())
            .call();
    assertThat(Fixture.at(fixture.receipts(job.id()).get(3), "call", "parent"))
        .isEqualTo(outer.id());
  }

  @Test
  void aReceiptNamesTheSpanOfTheThreadThatMadeTheCall() throws IOException {
    McpAsyncClient client = observed(Kind.SYNC, receipts);
    SpanContext span =
        SpanContext.create(
            "ab".repeat(16), "cd".repeat(8), TraceFlags.getSampled(), TraceState.getDefault());
    Runnable call = () -> client.callTool(refund("plain")).block();
    Context.root().with(Span.wrap(span)).wrap(call).run();
    assertThat(Fixture.at(last(), "attributes", "span_id")).isEqualTo(span.getSpanId());
  }

  @Test
  void theRestOfTheTransportIsForwarded() {
    List<String> heard = new ArrayList<>();
    InvocationHandler recorder =
        (proxy, method, arguments) -> {
          heard.add(method.getName());
          return method.getReturnType() == Mono.class ? Mono.empty() : null;
        };
    Class<?>[] types = {McpClientTransport.class};
    Object real = Proxy.newProxyInstance(getClass().getClassLoader(), types, recorder);
    McpClientTransport transport = receipts.client((McpClientTransport) real, "billing");
    transport.protocolVersions();
    transport.setExceptionHandler(failure -> {});
    transport.unmarshalFrom("", null);
    transport.closeGracefully().block();
    transport.close();
    assertThat(heard)
        .containsExactly(
            "protocolVersions", "setExceptionHandler", "unmarshalFrom", "closeGracefully", "close");
  }

  @Test
  @Timeout(420)
  void aRealNodeServerAnswersTheSameOverStdio() throws Exception {
    Path everything = Npm.install("@modelcontextprotocol/server-everything", "2026.8.31");
    ServerParameters command =
        ServerParameters.builder(Programs.require("node"))
            .args(everything.resolve("dist/index.js").toString(), "stdio")
            .build();
    McpAsyncClient plain = open(new StdioClientTransport(command, MAPPER));
    McpAsyncClient observed =
        open(receipts.client(new StdioClientTransport(command, MAPPER), "everything"));

    for (CallToolRequest request :
        List.of(
            new CallToolRequest("echo", Map.of("message", "a private word"), null),
            new CallToolRequest("get-tiny-image", Map.of(), null),
            new CallToolRequest("get-sum", Map.of("a", "one"), null),
            new CallToolRequest("invented", Map.of(), null))) {
      assertThat(observed.callTool(request).block()).isEqualTo(plain.callTool(request).block());
    }
    assertThat(results())
        .containsExactly(
            "echo succeeded", "get-tiny-image succeeded", "get-sum failed", "invented failed");
    assertThat(fixture.receipts(job.id()))
        .noneMatch(receipt -> Fixture.payload(receipt).toString().contains("private word"));

    Flux.range(0, 100)
        .flatMap(
            n -> observed.callTool(new CallToolRequest("echo", Map.of("message", "" + n), null)))
        .blockLast();
    assertThat(results().subList(4, 104)).containsOnly("echo succeeded");
  }
}
