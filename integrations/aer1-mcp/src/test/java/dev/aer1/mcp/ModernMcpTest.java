package dev.aer1.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.aer1.journal.FaultyStore;
import dev.aer1.journal.Fixture;
import dev.aer1.journal.ToolCall;
import dev.aer1.model.Receipt;
import dev.aer1.verify.Verdict;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.CallToolOutcome;
import io.modelcontextprotocol.modern.McpSchema.CallToolRequest;
import io.modelcontextprotocol.modern.McpSchema.CallToolResult;
import io.modelcontextprotocol.modern.client.McpAsyncClient;
import io.modelcontextprotocol.modern.client.McpClient;
import io.modelcontextprotocol.modern.client.McpTimeoutException;
import io.modelcontextprotocol.modern.client.transport.HttpClientMcpTransport;
import io.modelcontextprotocol.modern.client.transport.McpClientTransport;
import io.modelcontextprotocol.modern.client.transport.McpTransportRequest;
import io.modelcontextprotocol.modern.client.transport.StdioMcpClientTransport;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpRequestManager;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpSyncResponse;
import io.modelcontextprotocol.modern.server.feature.McpSyncTool;
import io.modelcontextprotocol.modern.server.feature.McpSyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import io.modelcontextprotocol.modern.server.transport.HttpServletMcpTransport;
import io.modelcontextprotocol.modern.server.transport.StdioMcpTransport;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The SDK's modern stdio client and server, joined by two pipes, and its HTTP ones. */
class ModernMcpTest extends Recorded {
  enum Side {
    SERVER,
    CLIENT
  }

  private static final McpSchema.Tool REFUND = McpSchema.Tool.builder("refund", SCHEMA).build();

  private final AtomicInteger runs = new AtomicInteger();
  private final CountDownLatch entered = new CountDownLatch(1);
  private final CountDownLatch released = new CountDownLatch(1);
  private final CountDownLatch interrupted = new CountDownLatch(1);
  private final CountDownLatch together = new CountDownLatch(8);
  private volatile Thread toolThread;
  private volatile boolean sawItsCall;
  private Pipe toClient;

  private McpSyncResponse<CallToolOutcome> handle(CallToolRequest request) {
    runs.incrementAndGet();
    toolThread = Thread.currentThread();
    sawItsCall = ToolCall.current().isPresent();
    String how = String.valueOf(request.arguments().get("how"));
    if (!how.startsWith("stream ")) {
      return McpSyncResponse.result(act(how, request));
    }
    return McpSyncResponse.streaming(
        notifier -> {
          notifier.progress(1, 2.0, "half way");
          return act(how.substring("stream ".length()), request);
        });
  }

  private CallToolOutcome act(String how, CallToolRequest request) {
    switch (how) {
      case "throw" -> throw new IllegalStateException("the bank is closed");
      case "ask" -> {
        if (request.requestState() == null) {
          return McpSchema.InputRequiredResult.builder()
              .elicit("sure", new McpSchema.ElicitFormRequest("Sure?", SCHEMA, null))
              .requestState("step 2")
              .build();
        }
      }
      case "wait" -> await(entered, released);
      case "meet" -> await(together, together);
      default -> {}
    }
    return CallToolResult.builder()
        .addContent(
            McpSchema.TextContent.builder("done " + request.arguments().get("order")).build())
        .isError(how.equals("decline"))
        .build();
  }

  private void await(CountDownLatch arrived, CountDownLatch go) {
    arrived.countDown();
    try {
      go.await();
    } catch (InterruptedException e) {
      interrupted.countDown();
    }
  }

  private McpRequestManager server() {
    McpSyncToolRepository tools =
        new McpSyncToolRepository() {
          @Override
          public ToolsPage list(McpRequestContext context, String cursor) {
            return ToolsPage.of(List.of(REFUND));
          }

          @Override
          public McpSyncTool find(McpRequestContext context, String name) {
            return name.equals("refund") ? McpSyncTool.of(REFUND, (c, r) -> handle(r)) : null;
          }
        };
    return McpServer.builder()
        .serverInfo(McpSchema.Implementation.builder("billing", "1").build())
        .feature(ToolsFeature.ofSync(tools))
        .build();
  }

  /** Wraps one side, or none if that is null. */
  private McpAsyncClient connect(Side side, McpReceipts with) throws IOException {
    Pipe toServer = Pipe.open();
    toClient = Pipe.open();
    StdioMcpTransport served =
        new StdioMcpTransport(
            side == Side.SERVER ? ModernMcp.server(with, server()) : server(),
            MAPPER,
            Channels.newInputStream(toServer.source()),
            Channels.newOutputStream(toClient.sink()));
    served.start().subscribe();
    closeLater(() -> served.closeGracefully().block());
    StdioMcpClientTransport transport =
        StdioMcpClientTransport.builder(
                Channels.newInputStream(toClient.source()),
                Channels.newOutputStream(toServer.sink()))
            .start();
    closeLater(transport);
    return client(side, with, transport);
  }

  private McpAsyncClient connectOverHttp(Side side, Path folder) throws Exception {
    McpRequestManager served =
        side == Side.SERVER ? ModernMcp.server(receipts, server()) : server();
    ServletHost host = new ServletHost(folder, HttpServletMcpTransport.builder(served).build());
    closeLater(host);
    return client(side, receipts, HttpClientMcpTransport.builder(host.address()).build());
  }

  private static McpAsyncClient client(Side side, McpReceipts with, McpClientTransport transport) {
    return McpClient.async(
            side == Side.CLIENT ? ModernMcp.client(with, transport, "billing") : transport)
        .roundTimeout(PATIENCE)
        .formElicitation(form -> Mono.just(McpSchema.ElicitResult.accept(Map.of("order", 4711))))
        .build();
  }

  private static Mono<CallToolResult> refund(McpAsyncClient client, String how) {
    return client.tool("refund").arguments(Map.of("how", how)).call();
  }

  private static List<String> script(McpAsyncClient client) {
    List<String> seen = new CopyOnWriteArrayList<>();
    for (String how : List.of("plain", "decline", "throw", "stream plain", "stream throw")) {
      Mono<CallToolResult> call =
          client
              .tool("refund")
              .arguments(Map.of("how", how))
              .progress(progress -> Mono.fromRunnable(() -> seen.add(progress.message())))
              .call();
      seen.add(seen(call::block));
    }
    seen.add(seen(client.tool("refund").arguments(Map.of("order", "seven")).call()::block));
    seen.add(seen(client.tool("invented").call()::block));
    return seen;
  }

  @ParameterizedTest
  @EnumSource
  void aClientSeesTheSameWrappedAndUnwrapped(Side side) throws IOException {
    List<String> plain = script(connect(null, null));
    assertThat(script(connect(side, receipts))).isEqualTo(plain).contains("half way");
    assertThat(results())
        .containsExactly(
            "refund succeeded",
            "refund failed",
            "refund failed",
            "refund succeeded",
            "refund failed",
            "refund failed",
            "invented failed");
    assertThat(last().provenance().badge())
        .isEqualTo(side == Side.SERVER ? "EXECUTED BY ACME" : "OBSERVED VIA GATEWAY");
  }

  @ParameterizedTest
  @CsvSource({"SERVER,meet", "SERVER,stream meet", "CLIENT,meet"})
  void parallelCallsEachGetTheirOwnReceipt(Side side, String how) throws IOException {
    McpAsyncClient client = connect(side, receipts);
    List<CallToolResult> results =
        Flux.range(0, 8)
            .flatMapSequential(
                order -> client.tool("refund").arguments(Map.of("how", how, "order", order)).call())
            .collectList()
            .block();
    assertThat(results()).hasSize(8).containsOnly("refund succeeded");
    for (int order = 0; side == Side.SERVER && order < 8; order++) {
      Receipt receipt = receipt(results.get(order).meta().get(McpReceipts.RECEIPT_ID));
      assertThat(Fixture.at(receipt, "inputs", "order")).isEqualTo("" + order);
      assertThat(Fixture.at(receipt, "outputs", "content")).contains("done " + order);
    }
  }

  @ParameterizedTest
  @CsvSource({"SERVER,wait", "SERVER,stream wait", "CLIENT,wait"})
  void aCancellationReachesTheToolAndIsRecorded(Side side, String how) throws Exception {
    CompletableFuture<?> call = refund(connect(side, receipts), how).toFuture();
    entered.await();
    call.cancel(true);
    interrupted.await();
    assertThat(awaitResults(1)).containsExactly("refund cancelled");
  }

  @ParameterizedTest
  @EnumSource
  void eachRoundIsACallAndOnlyTheLastSucceeds(Side side) throws IOException {
    assertThat(refund(connect(side, receipts), "ask").block().isError()).isFalse();
    assertThat(results()).containsExactly("refund unknown", "refund succeeded");
    Receipt first = fixture.receipts(job.id()).get(2);
    assertThat(Fixture.at(first, "attributes", "mcp.result_type")).isEqualTo("input_required");
    if (side == Side.SERVER) {
      assertThat(Fixture.at(first, "outputs", "requestState")).isEqualTo("null");
      assertThat(Fixture.at(last(), "capture", "/attributes/mcp.input_responses", "as"))
          .contains("withheld");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aCallThatCannotBeRecordedDoesNotRun(Side side) throws IOException {
    McpAsyncClient client = connect(side, receipts);
    store.fault = FaultyStore.Fault.BEFORE_WRITING;
    McpException error = (McpException) catchThrowable(refund(client, "plain")::block);
    assertThat(error.error().code()).isEqualTo(-32603);
    assertThat(error.error().toString()).doesNotContain("/secret/path");
    assertThat(runs).hasValue(0);
  }

  @ParameterizedTest
  @EnumSource
  void aSlowDiskHoldsUpOnlyTheCallThatIsBeingRecorded(Side side) throws Exception {
    McpAsyncClient client = connect(side, receipts);
    CompletableFuture<CallToolResult> call = refund(client, "wait").toFuture();
    entered.await();
    whileTheDiskHangs(
        () -> {
          released.countDown();
          awaitWriter();
          assertThat(client.discover().block()).isNotNull();
          return assertThat(call).isNotDone();
        });
    assertThat(call.get().isError()).isFalse();
  }

  @ParameterizedTest
  @EnumSource
  void withoutSessionsEachRequestHasAJobUnlessTheUserNamesOne(Side side) throws IOException {
    McpReceipts byChat =
        McpReceipts.of(conversations).conversationBy(call -> (String) call.meta().get("app/chat"));
    McpAsyncClient client = connect(side, byChat);
    refund(client, "stream plain").repeat(1).blockLast();
    for (String jobId : store.jobIds()) {
      assertThat(fixture.verdict(jobId)).isEqualTo(Verdict.VERIFIED);
    }
    client
        .tool("refund")
        .arguments(Map.of())
        .meta(Map.of("app/chat", "a"))
        .call()
        .repeat(2)
        .blockLast();
    assertThat(resultsOfEachJob()).map(List::size).containsExactlyInAnyOrder(1, 1, 3);
  }

  @Test
  void aServerThatVanishesLeavesTheOutcomeUnknown() throws Exception {
    CompletableFuture<?> call = refund(connect(Side.CLIENT, receipts), "wait").toFuture();
    entered.await();
    toClient.sink().close();
    assertThatThrownBy(call::get).hasMessageContaining("McpResponseLostException");
    assertThat(results()).containsExactly("refund unknown");
  }

  @Test
  void aRoundThatTimesOutIsCancelled() throws IOException {
    McpAsyncClient.ToolSpec call =
        connect(Side.CLIENT, receipts).tool("refund").arguments(Map.of("how", "wait"));
    assertThatThrownBy(call.roundTimeout(Duration.ofMillis(1)).call()::block)
        .isInstanceOf(McpTimeoutException.class);
    assertThat(results()).containsExactly("refund cancelled");
  }

  @Test
  void aBlockingTransportKeepsTheToolOnItsOwnThread() throws IOException {
    Map<String, Object> meta =
        Map.of(
            "io.modelcontextprotocol/protocolVersion",
            "2026-07-28",
            "io.modelcontextprotocol/clientCapabilities",
            Map.of());
    Object params = Map.of("name", "refund", "arguments", Map.of(), "_meta", meta);
    ModernMcp.server(receipts, server())
        .handleBlocking(McpTransportContext.EMPTY, new JSONRPCRequest("tools/call", 1, params))
        .block();
    assertThat(toolThread).isSameAs(Thread.currentThread());
    assertThat(sawItsCall).isTrue();
    assertThat(results()).containsExactly("refund succeeded");
  }

  @Test
  void aTransportStillSaysWhetherItMirrorsParameters() {
    McpClientTransport mirroring =
        new McpClientTransport() {
          @Override
          public Flux<JSONRPCMessage> exchange(McpTransportRequest request) {
            return Flux.empty();
          }

          @Override
          public boolean mirrorsToolParams() {
            return true;
          }
        };
    assertThat(ModernMcp.client(receipts, mirroring, "billing").mirrorsToolParams()).isTrue();
  }

  @ParameterizedTest
  @EnumSource
  void overHttpAClientSeesTheSameWrappedAndUnwrapped(Side side, @TempDir Path folder)
      throws Exception {
    List<String> plain = script(connectOverHttp(null, folder));
    assertThat(script(connectOverHttp(side, folder))).isEqualTo(plain);
    // Over HTTP, the client looks a tool up first, and sends no call for an invented one.
    assertThat(results())
        .containsExactly(
            "refund succeeded",
            "refund failed",
            "refund failed",
            "refund succeeded",
            "refund failed",
            "refund failed");
  }

  /** The servlet transport does not interrupt a synchronous tool, so the server knows better. */
  @ParameterizedTest
  @CsvSource({
    "CLIENT,wait,cancelled",
    "CLIENT,stream wait,cancelled",
    "SERVER,wait,succeeded",
    "SERVER,stream wait,succeeded"
  })
  void overHttpEachSideRecordsWhatItSawOfADroppedCall(
      Side side, String how, String outcome, @TempDir Path folder) throws Exception {
    CompletableFuture<?> call = refund(connectOverHttp(side, folder), how).toFuture();
    entered.await();
    call.cancel(true);
    released.countDown();
    assertThat(awaitResults(1)).containsExactly("refund " + outcome);
  }
}
