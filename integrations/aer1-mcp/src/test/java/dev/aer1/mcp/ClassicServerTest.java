package dev.aer1.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.aer1.journal.FaultyStore;
import dev.aer1.journal.Fixture;
import dev.aer1.journal.Keep;
import dev.aer1.journal.Tool;
import dev.aer1.model.Receipt;
import dev.aer1.verify.Verdict;
import io.modelcontextprotocol.client.McpAsyncClient;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.AsyncToolSpecification;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.JsonNodeFactory;

class ClassicServerTest extends Classic {
  private static final CallToolResult DONE = CallToolResult.builder().addTextContent("ok").build();

  private Mono<CallToolResult> wrapped(Mono<CallToolResult> handler) {
    return receipts
        .tool(new AsyncToolSpecification(REFUND, (context, request) -> handler))
        .callHandler()
        .apply(McpTransportContext.EMPTY, refund("plain"));
  }

  private McpAsyncClient clientOf(McpSchema.Tool tool, CallToolResult result) {
    ClassicHost.Sessions host = new ClassicHost.Sessions();
    closeLater(host);
    var spec = new McpServerFeatures.SyncToolSpecification(tool, (exchange, request) -> result);
    McpServer.sync(host).tools(receipts.tool(spec)).build();
    return open(host.connect());
  }

  @ParameterizedTest
  @EnumSource
  void aClientSeesTheSameWrappedAndUnwrapped(Kind kind) throws IOException {
    List<String> plain = script(open(serve(kind, null).connect()));
    assertThat(script(open(serve(kind, receipts).connect()))).isEqualTo(plain);
    assertThat(plain.toString()).contains("done 9007199254740993", "kept", "McpError");

    // Bad arguments and unknown tools never reach a handler.
    assertThat(results()).containsExactly("refund succeeded", "refund failed", "refund failed");
    assertThat(last().provenance().badge()).isEqualTo("EXECUTED BY ACME");
    assertThat(Fixture.at(last(), "error", "message")).isEqualTo("the bank is closed");
    assertThat(Fixture.at(last(), "side_effects", "declared")).contains("undeclared");
  }

  @ParameterizedTest
  @EnumSource
  void eachParallelResultNamesItsOwnReceipt(Kind kind) throws IOException {
    List<CallToolResult> results = inParallel(open(serve(kind, receipts).connect()));
    for (int order = 0; order < 8; order++) {
      Receipt receipt = receipt(results.get(order).meta().get(McpReceipts.RECEIPT_ID));
      assertThat(Fixture.at(receipt, "inputs", "order")).isEqualTo("" + order);
      assertThat(Fixture.at(receipt, "outputs", "content")).contains("done " + order);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aCallThatCannotBeRecordedDoesNotRunAndLeaksNoPath(Kind kind) throws IOException {
    McpAsyncClient client = open(serve(kind, McpReceipts.of(conversations)).connect());
    store.fault = FaultyStore.Fault.BEFORE_WRITING;
    McpError error = (McpError) catchThrowable(() -> client.callTool(refund("plain")).block());
    assertThat(error.getJsonRpcError().code()).isEqualTo(-32603);
    assertThat(error.getJsonRpcError().toString()).doesNotContain("/secret/path");
    assertThat(runs).hasValue(0);
  }

  @ParameterizedTest
  @EnumSource
  void eachSessionOrElseEachRequestHasItsOwnJob(Kind kind) throws IOException {
    ClassicHost host = serve(kind, McpReceipts.of(conversations));
    for (McpAsyncClient client : List.of(open(host.connect()), open(host.connect()))) {
      client.callTool(refund("plain")).repeat(1).blockLast();
    }
    boolean sessions = kind == Kind.SYNC || kind == Kind.ASYNC;
    assertThat(resultsOfEachJob()).hasSize(sessions ? 2 : 4);
    for (String jobId : store.jobIds()) {
      assertThat(results(jobId)).hasSize(sessions ? 2 : 1);
      assertThat(fixture.verdict(jobId)).isEqualTo(sessions ? Verdict.INTACT : Verdict.VERIFIED);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aReadOnlyResultThatCannotBeRecordedIsNotHandedOut(Kind kind) throws Exception {
    McpAsyncClient client =
        open(serve(kind, receipts.declare(Tool.of("refund").readOnly())).connect());
    client.callTool(refund("plain")).block();
    CompletableFuture<?> call = client.callTool(refund("wait")).toFuture();
    entered.await();
    store.fault = FaultyStore.Fault.BEFORE_WRITING;
    released.complete(null);
    McpError error = (McpError) catchThrowable(call::get).getCause();
    assertThat(error.getJsonRpcError().toString()).contains("-32603").doesNotContain("/secret");
  }

  @Test
  void theUserNamesConversationsCallersAndTools() throws IOException {
    McpReceipts named =
        McpReceipts.of(conversations)
            .conversationBy(call -> (String) call.meta().get("chat"))
            .callerBy(call -> "alice")
            .declare(Tool.of("refund", "2.0").sideEffects("payment").keep(Keep.NOTHING));
    McpAsyncClient client = open(serve(Kind.ASYNC, named).connect());
    for (String chat : List.of("a", "b", "a")) {
      client.callTool(new CallToolRequest("refund", Map.of(), Map.of("chat", chat))).block();
    }
    String jobId = conversations.job("a").id();
    assertThat(results(jobId)).hasSize(2);
    Receipt receipt = fixture.last(jobId);
    assertThat(receipt.tool().version()).isEqualTo("2.0");
    assertThat(Fixture.at(receipt, "caller", "type")).isEqualTo("named");
    assertThat(Fixture.at(receipt, "outputs")).isEqualTo("null");
    assertThatThrownBy(() -> receipts.conversationBy(call -> "a")).hasMessageContaining("one job");
  }

  @Test
  void recordsTheModelThatAClientNames() throws IOException {
    McpReceipts named = McpReceipts.of(conversations).conversationBy(call -> "a");
    Map<String, Object> meta = Map.of("x-codex-turn-metadata", Map.of("model", "gpt-5.5"));
    open(serve(Kind.ASYNC, named).connect())
        .callTool(new CallToolRequest("refund", Map.of(), meta))
        .block();

    Receipt receipt = fixture.last(conversations.job("a").id());
    assertThat(Fixture.at(receipt, "attributes", "gen_ai.request.model")).isEqualTo("gpt-5.5");
  }

  @Test
  void eachSubscriptionIsACallAndKeepsItsContext() throws IOException {
    Mono<CallToolResult> call =
        wrapped(Mono.deferContextual(context -> Mono.just(context.<CallToolResult>get("result"))));
    assertThat(store.jobIds()).isEmpty();
    call.repeat(1).contextWrite(context -> context.put("result", DONE)).blockLast();
    assertThat(results()).containsExactly("refund succeeded", "refund succeeded");
  }

  @Test
  void errorEmptyAndCancelAreSeparateEndings() throws Exception {
    IllegalStateException thrown = new IllegalStateException();
    assertThat(catchThrowable(() -> wrapped(Mono.error(thrown)).block())).isSameAs(thrown);
    assertThat(wrapped(Mono.empty()).block()).isNull();

    Mono<CallToolResult> never =
        Mono.<CallToolResult>never()
            .doOnSubscribe(subscription -> entered.countDown())
            .doOnCancel(() -> released.complete(null));
    Disposable subscription = wrapped(never).subscribe();
    entered.await();
    subscription.dispose();
    released.get();
    assertThat(awaitResults(3))
        .containsExactly("refund failed", "refund unknown", "refund cancelled");
  }

  @Test
  void aSlowDiskDoesNotHoldTheSubscriberAndACancelledCallDoesNotRun() throws Exception {
    whileTheDiskHangs(
        () -> {
          wrapped(handleAsync(refund("plain"))).subscribe().dispose();
          return null;
        });
    assertThat(awaitResults(1)).containsExactly("refund cancelled");
    assertThat(runs).hasValue(0);
  }

  @Test
  void theReceiptHoldsWhatTheHandlerReturnedThoughValidationRewritesIt() throws IOException {
    McpSchema.Tool strict = McpSchema.Tool.builder("refund", SCHEMA).outputSchema(SCHEMA).build();
    CallToolResult wrong = CallToolResult.builder().structuredContent(Map.of("order", "x")).build();
    assertThat(clientOf(strict, wrong).callTool(refund("plain")).block().isError()).isTrue();
    assertThat(results()).containsExactly("refund succeeded");
    assertThat(Fixture.at(last(), "outputs", "structuredContent", "order")).isEqualTo("x");
  }

  public static final class Ticket {
    private int reads;

    public int getNumber() {
      return ++reads;
    }
  }

  @Test
  void theReceiptAndTheClientShareOneReadingOfAResult() throws IOException {
    CallToolResult result = CallToolResult.builder().structuredContent(new Ticket()).build();
    assertThat(clientOf(REFUND, result).callTool(refund("plain")).block().structuredContent())
        .isEqualTo(Map.of("number", 1));
    assertThat(Fixture.at(last(), "outputs", "structuredContent", "number")).isEqualTo("1");
  }

  @Test
  void aTreeOfTheHostsJacksonIsRecordedByItsContent() throws IOException {
    Object tree = JsonNodeFactory.instance.objectNode().put("total", 12).put("password", "hunter2");
    CallToolResult result = CallToolResult.builder().structuredContent(tree).build();
    clientOf(REFUND, result).callTool(refund("plain")).block();
    assertThat(Fixture.at(last(), "outputs", "structuredContent"))
        .isEqualTo("{\"password\":\"[REDACTED]\",\"total\":12}");
  }
}
