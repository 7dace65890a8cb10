package dev.aer1.journal;

import static dev.aer1.journal.Fixture.READ;
import static dev.aer1.journal.Fixture.WRITE;
import static dev.aer1.journal.Fixture.at;
import static dev.aer1.journal.Fixture.report;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.canonical.JsonForm;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Outcome;
import dev.aer1.model.Provenance;
import dev.aer1.model.Receipt;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class ReceiptingToolWrapperTest {
  private final Fixture fixture = new Fixture(JournalStore.memory());
  private final Journal journal = fixture.journal();
  private final Job job = journal.job("job");
  private final ReceiptingToolWrapper tools = ReceiptingToolWrapper.of(job);

  @AfterEach
  void theJobVerifies() throws IOException {
    job.log(report("end"));
    job.close();
    assertThat(fixture.verdict("job")).isEqualTo(Verdict.VERIFIED);
  }

  private Receipt last() throws IOException {
    return fixture.last("job");
  }

  @Test
  void returnsTheToolsOwnObjectAndRecordsTheCall() throws Exception {
    record Query(String text, int limit) {}
    List<String> hits = List.of("a");
    Function<Query, List<String>> search = tools.wrap(READ, query -> hits);

    assertThat(search.apply(new Query("cats", 3))).isSameAs(hits);
    assertThat(fixture.story("job")).containsExactly("journal.open", "search succeeded");
    assertThat(last().provenance().badge()).isEqualTo("EXECUTED BY ACME");
    assertThat(at(last(), "inputs")).isEqualTo("{\"limit\":3,\"text\":\"cats\"}");
    assertThat(at(last(), "outputs")).isEqualTo("[\"a\"]");
    assertThat(at(last(), "side_effects", "declared")).isEqualTo("[\"none\"]");
  }

  @Test
  void writesAStartBeforeAnUndeclaredToolRuns() throws Exception {
    Receipt start = tools.call(Tool.of("mystery"), null, this::last);

    assertThat(at(start, "entry", "kind")).isEqualTo("start");
    assertThat(at(start, "side_effects", "declared")).isEqualTo("[\"undeclared\"]");
    assertThat(at(last(), "entry", "call_id")).isEqualTo(at(start, "entry", "call_id"));
  }

  @Test
  void throwsTheToolsOwnExceptionOrError() throws Exception {
    for (Throwable thrown : List.of(new IOException("no"), new StackOverflowError("no"))) {
      assertThatThrownBy(
              () ->
                  tools
                      .wrapChecked(
                          WRITE,
                          in -> {
                            throw thrown;
                          })
                      .apply(1))
          .isSameAs(thrown);
      assertThat(at(last(), "call", "outcome")).isEqualTo("failed");
      assertThat(at(last(), "error", "type")).isEqualTo(thrown.getClass().getName());
    }
  }

  @Test
  void capturesArgumentsBeforeTheToolChangesThem() throws Exception {
    List<Integer> cart = new ArrayList<>(List.of(1));
    tools.call(READ, cart, () -> cart.add(2));
    assertThat(at(last(), "inputs")).isEqualTo("[1]");
  }

  @Test
  void tellsApartIdsThatADoubleWouldMerge() throws Exception {
    tools.call(READ, Map.of("order", 9007199254740993L), () -> null);
    assertThat(at(last(), "inputs", "order")).isEqualTo("9007199254740993");
    assertThat(at(last(), "capture", "/inputs/order", "as")).isEqualTo("[\"number\"]");
  }

  @Test
  void recordsResultsThatCannotBeSerialized() throws Exception {
    List<Object> cyclic = new ArrayList<>();
    cyclic.add(cyclic);
    Object deep = "leaf";
    for (int i = 0; i < 20_000; i++) {
      deep = List.of(deep);
    }
    for (Object result : new Object[] {cyclic, deep, Double.NaN, "cut \ud83d"}) {
      assertThat(tools.call(READ, 1, () -> result) == result).isTrue();
      assertThat(at(last(), "capture")).contains("/outputs");
    }
  }

  @Test
  void theFullestCallStaysWithinTheVerifiersLimits() throws Exception {
    for (int count : new int[] {65_000, 95_000}) {
      int[] crowd = new int[count];
      tools.attribute("crowd", crowd).call(READ, crowd, () -> crowd);

      assertThat(Fixture.payload(last()).array("outputs")).hasSize(count == 65_000 ? count : 0);
    }
  }

  @Test
  void keepsASecretOutOfEveryTextOfAReceipt() throws Exception {
    String jwt =
        "eyJhbGciOiJIUzI1NiJ9." + "eyJzdWIiOiIxMjM0NTY3ODkwIn0." + "c2lnbmF0dXJlc2lnbmF0dXJl";
    Job other = journal.start("use " + jwt, Map.of("auth", jwt));
    ReceiptingToolWrapper leaky =
        ReceiptingToolWrapper.of(other).caller(jwt).attribute("note", jwt);
    Tool tool = Tool.of("t " + jwt, jwt).scope(jwt).sideEffects(jwt);
    leaky.call(tool, "https://example.com/?t=" + jwt, () -> Map.of(jwt, jwt));
    assertThatThrownBy(
        () ->
            leaky
                .forwardingTo(jwt)
                .call(
                    tool.keep(Keep.ALL),
                    1,
                    () -> {
                      throw new IOException(jwt);
                    }));

    for (Receipt receipt : fixture.receipts(other.id())) {
      assertThat(JsonForm.RFC_8785.text(receipt.toJson().without("canonical_bytes")) + at(receipt))
          .doesNotContain("c2lnbmF0dXJl");
    }
    assertThatThrownBy(() -> journal.job(jwt)).hasMessageContaining("secret");
  }

  @Test
  void givesTheCallerTheReceiptAndTheToolItsAttributes() throws Exception {
    Receipted<String> result =
        tools
            .attribute("model", "m1")
            .record(
                WRITE,
                1,
                call -> {
                  ToolCall.current().orElseThrow().attribute("tokens", 12);
                  return call.receiptId();
                });

    assertThat(result.receipt()).contains(last());
    assertThat(result.value()).isEqualTo(last().id());
    assertThat(at(last(), "attributes")).isEqualTo("{\"model\":\"m1\",\"tokens\":12}");
    assertThat(ToolCall.current()).isEmpty();
  }

  @Test
  void namesTheParentOfANestedCallOnAnyThread() throws Exception {
    Receipted<Integer> outer =
        tools.record(
            READ,
            1,
            call -> {
              Threads.run(1, thread -> tools.within(call).call(READ, 2, () -> 2));
              return tools.call(READ, 3, () -> 3);
            });

    assertThat(fixture.receipts("job").subList(1, 3))
        .allSatisfy(inner -> assertThat(at(inner, "call", "parent")).isEqualTo(outer.call().id()));
    assertThat(at(last(), "call")).doesNotContain("parent");
  }

  @Test
  void givesCallersStablePseudonyms() throws Exception {
    List<String> ids = new ArrayList<>();
    for (String name : List.of("alice", "bob", "alice")) {
      tools.caller(name).call(READ, 1, () -> 1);
      ids.add(at(last(), "caller", "id"));
    }
    assertThat(ids.get(0)).isEqualTo(ids.get(2)).isNotEqualTo(ids.get(1)).doesNotContain("alice");
  }

  @Test
  void completesAStageOnlyOnceItsReceiptIsWritten() throws Exception {
    CompletableFuture<String> pending = new CompletableFuture<>();
    Supplier<CompletableFuture<String>> tool = tools.wrap(WRITE, () -> pending);
    AtomicBoolean written = new AtomicBoolean();
    CompletableFuture<Boolean> seen =
        tools
            .onReceipt(receipt -> written.set(true))
            .call(READ, 1, () -> pending)
            .thenApply(value -> written.get());
    CompletableFuture<String> result = tool.get();
    assertThat(fixture.story("job")).endsWith("refund start");

    pending.complete("paid");
    assertThat(seen.get()).isTrue();
    assertThat(result.get()).isEqualTo("paid");
    assertThat(at(last(), "outputs")).isEqualTo("paid");
  }

  @Test
  void passesOnAStagesFailureAndCancellation() throws Exception {
    IOException thrown = new IOException("no");
    CompletionStage<String> failed =
        tools.call(READ, 1, () -> CompletableFuture.<String>failedStage(thrown));
    assertThat(failed.handle((value, error) -> error).toCompletableFuture().get()).isSameAs(thrown);

    CompletableFuture<String> pending = new CompletableFuture<>();
    tools.call(READ, 1, () -> pending).cancel(true);
    assertThat(pending).isCancelled();
    assertThat(fixture.story("job")).endsWith("search failed", "search cancelled");
  }

  @Test
  void handsOnAStageOfTheUsersOwnClassAsItIs() throws Exception {
    class Own extends CompletableFuture<String> {}
    Own own = new Own();
    Own returned = tools.call(READ, 1, () -> own);
    own.complete("done");

    assertThat(returned).isSameAs(own);
    assertThat(at(last(), "outputs")).isEqualTo("done");
  }

  interface Payments {
    @DeclaredTool(version = "3", sideEffects = "payment", keep = "/inputs/order")
    String refund(int order, String reason) throws IOException;

    default int balance() {
      return 7;
    }
  }

  @Test
  void makesEachMethodOfAnInterfaceATool() throws Exception {
    IOException declined = new IOException("declined");
    Payments payments =
        tools.proxy(
            Payments.class,
            (order, reason) -> {
              throw declined;
            });

    assertThat(payments.balance()).isEqualTo(7);
    assertThatThrownBy(() -> payments.refund(4711, "personal")).isSameAs(declined);
    assertThat(Set.of(payments)).contains(payments);
    assertThat(fixture.story("job"))
        .containsExactly(
            "journal.open",
            "Payments.balance start",
            "Payments.balance succeeded",
            "Payments.refund start",
            "Payments.refund failed");
    assertThat(last().tool().version()).isEqualTo("3");
    assertThat(at(last())).contains("\"order\":4711").doesNotContain("personal", "declined");
  }

  @Test
  void keepsOnlyCommitmentsOfObservedAndLoggedCalls() throws Exception {
    Ending ending = Ending.of(Outcome.FAILED).withOutputs("private").withError("private");
    Receipt observed =
        job.observe(WRITE, "https://me:pw@mcp.example.com:8443/x?k=v", "private")
            .end(ending)
            .orElseThrow();
    Receipt logged =
        job.log(
            LoggedCall.of(WRITE, "private", ending)
                .executor("/usr/bin/git -c a=b")
                .startedAt(Instant.EPOCH));

    assertThat(observed.provenance()).isEqualTo(Provenance.OBSERVED);
    assertThat(at(observed, "call", "executor")).isEqualTo("mcp.example.com");
    assertThat(logged.provenance()).isEqualTo(Provenance.LOGGED);
    assertThat(at(logged, "call")).isEqualTo("{\"executor\":\"git\",\"outcome\":\"failed\"}");
    assertThat(at(logged, "claims", "started_at")).startsWith("1970");
    assertThat(at(observed) + at(logged)).doesNotContain("private");
    assertThat(at(observed, "capture", "/inputs", "commitment"))
        .isNotEqualTo(at(logged, "capture", "/inputs", "commitment"));
  }

  @Test
  void notesAnAnswerThatComesAfterACancellation() throws Exception {
    ObservedCall call = job.observe(WRITE, "server", 1);
    call.end(Ending.of(Outcome.CANCELLED));
    call.end(Ending.succeeded(2));

    assertThat(fixture.story("job"))
        .endsWith("refund start", "refund cancelled", "refund succeeded");
    assertThat(at(last(), "call", "late")).isEqualTo("true");
    assertThat(fixture.receipts("job")).map(Receipt::id).doesNotHaveDuplicates();
  }

  @Test
  void mintsAReceiptWithNoJob() throws Exception {
    List<Receipt> minted = new ArrayList<>();
    ReceiptingToolWrapper.withoutJob(journal, minted::add).call(WRITE, 1, () -> 2);

    assertThat(journal.jobs()).isEmpty();
    assertThat(minted).hasSize(1);
    assertThat(minted.get(0).link()).isEmpty();
    assertThat(Verifier.trusting(journal.publicKey()).verify(minted.get(0)).verdict())
        .isEqualTo(Verdict.VERIFIED);
  }
}
