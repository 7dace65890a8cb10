package dev.aer1.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.aer1.journal.store.JournalStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class EndingsTest {
  private final Fixture fixture = new Fixture(JournalStore.memory());
  private final ReceiptingToolWrapper tools =
      ReceiptingToolWrapper.of(fixture.journal().job("job"));

  private String last(String... path) throws IOException {
    return Fixture.at(fixture.last("job"), path);
  }

  private String outcomeOf(Object result) throws IOException {
    tools.call(Fixture.WRITE, 1, () -> result);
    return last("call", "outcome");
  }

  private String outcomeOf(ReceiptingToolWrapper wrapper, Throwable thrown) throws IOException {
    CheckedSupplier<String, Throwable> tool =
        () -> {
          throw thrown;
        };
    assertThat(catchThrowable(() -> wrapper.call(Fixture.WRITE, 1, tool)) == thrown).isTrue();
    return last("call", "outcome");
  }

  @Test
  void keepsTheCauseOfAnExceptionThatHasNoMessage() throws Exception {
    outcomeOf(tools, new InvocationTargetException(new IOException("card declined")));
    assertThat(last("error", "causes")).contains("card declined");
  }

  @Test
  void cutsAChainOfCausesThatLoopsOrIsVeryLong() throws Exception {
    Exception first = new Exception("first");
    first.initCause(new Exception("second", first));
    outcomeOf(tools, first);
    assertThat(last("error", "causes")).contains("second").doesNotContain("first");

    Exception deep = new Exception("root");
    for (int i = 0; i < 1000; i++) {
      deep = new Exception("link", deep);
    }
    outcomeOf(tools, deep);
    assertThat(Fixture.payload(fixture.last("job")).object("error").array("causes")).hasSize(16);
    assertThat(last("error", "more_causes")).isEqualTo("true");
  }

  @Test
  void seesAnInterruptionThroughAnExceptionThatOnlyCarriesIt() throws Exception {
    assertThat(outcomeOf(tools, new RuntimeException(new InterruptedException())))
        .isEqualTo("cancelled");
    assertThat(outcomeOf(tools, new RuntimeException("rolled back", new InterruptedException())))
        .isEqualTo("failed");
  }

  @Test
  void doesNotCallItAFailureWhenAnExecutorGaveNoAnswer() throws Exception {
    Throwable reset = new UncheckedIOException(new IOException("connection reset"));
    assertThat(outcomeOf(tools, reset)).isEqualTo("failed");
    assertThat(outcomeOf(tools.forwardingTo("billing"), reset)).isEqualTo("unknown");
    assertThat(outcomeOf(tools.forwardingTo("billing"), new IllegalStateException()))
        .isEqualTo("failed");
  }

  @Test
  void readsAPlainFutureThatIsDone() throws Exception {
    FutureTask<String> paid = new FutureTask<>(() -> "paid");
    FutureTask<Integer> failed = new FutureTask<>(() -> Integer.valueOf("x"));
    FutureTask<String> cancelled = new FutureTask<>(() -> "never");
    paid.run();
    failed.run();
    cancelled.cancel(true);

    assertThat(outcomeOf(paid) + " " + last("outputs")).isEqualTo("succeeded paid");
    assertThat(outcomeOf(failed)).isEqualTo("failed");
    assertThat(outcomeOf(cancelled)).isEqualTo("cancelled");
  }

  @Test
  void followsAStageThatCompletesWithAnother() throws Exception {
    CompletableFuture<String> inner = new CompletableFuture<>();
    CompletableFuture<Object> outer = new CompletableFuture<>();
    outer.complete(inner);
    assertThat(tools.call(Fixture.WRITE, 1, () -> outer).join()).isSameAs(inner);
    assertThat(fixture.story("job")).endsWith("refund start");

    inner.completeExceptionally(new IOException("card declined"));
    assertThat(fixture.story("job")).endsWith("refund start", "refund failed");
  }

  @Test
  void givesUpOnAStageThatCompletesWithItselfAndOnLazyWork() throws Exception {
    CompletableFuture<Object> itself = new CompletableFuture<>();
    itself.complete(itself);
    Stream<String> lazy = Stream.of("a");

    assertThat(outcomeOf(itself)).isEqualTo("unknown");
    assertThat(outcomeOf(lazy)).isEqualTo("unknown");
    assertThat(lazy).containsExactly("a");
  }

  @Test
  void aJudgeThatThrowsOrTakesAPromiseForASuccessLeavesTheOutcomeUnknown() throws Exception {
    assertThat(
            tools
                .record(Fixture.WRITE, 1, call -> "x", x -> Ending.succeeded(Long.valueOf(x)))
                .value())
        .isEqualTo("x");
    tools.record(Fixture.WRITE, 1, call -> new FutureTask<>(() -> 1), Ending::succeeded);

    assertThat(fixture.story("job")).endsWith("refund unknown", "refund start", "refund unknown");
  }

  @Test
  void seesAPromiseAnywhereInAContainer() throws Exception {
    FutureTask<String> task = new FutureTask<>(() -> "paid");
    for (Object result :
        List.of(
            List.of("queued", task),
            Map.of("work", task),
            new Object[] {1, task},
            Optional.of(Collections.unmodifiableList(new ArrayList<>(List.of(1, task)))))) {
      assertThat(outcomeOf(result)).isEqualTo("unknown");
    }
    assertThat(outcomeOf(Map.of("work", List.of("done")))).isEqualTo("succeeded");
  }

  @Test
  void looksForNoPromiseInACollectionThatFetchesItsItems() throws Exception {
    AtomicInteger queries = new AtomicInteger();
    List<String> lazy =
        new AbstractList<>() {
          @Override
          public String get(int index) {
            return "row " + queries.incrementAndGet();
          }

          @Override
          public int size() {
            return queries.incrementAndGet();
          }
        };

    assertThat(outcomeOf(Collections.unmodifiableList(lazy))).isEqualTo("succeeded");
    assertThat(queries).hasValue(0);
  }

  @Test
  void aReportOrAnObserverThatTakesAPromiseForASuccessLeavesTheOutcomeUnknown() throws Exception {
    Ending premature = Ending.succeeded(new CompletableFuture<>());

    fixture.journal().job("job").log(LoggedCall.of(Fixture.WRITE, 1, premature));
    assertThat(last("call", "outcome")).isEqualTo("unknown");
    tools.observe(Fixture.WRITE, "billing", 1).end(premature);
    assertThat(last("call", "outcome")).isEqualTo("unknown");
  }

  public static final class Declined extends CompletionException {
    private static final long serialVersionUID = 1;
    public final String reason;

    Declined() {
      super("declined");
      reason = "over the limit";
    }

    @Override
    public String getMessage() {
      throw new AssertionError("the application's code ran");
    }

    @Override
    public synchronized Throwable getCause() {
      throw new AssertionError("the application's code ran");
    }
  }

  @Test
  void runsNoGetterThatAnExceptionOverridesAndKeepsItsProperties() throws Exception {
    assertThat(outcomeOf(tools, new Declined())).isEqualTo("failed");

    assertThat(last("error", "message")).isEqualTo("declined");
    assertThat(last("error", "details", "reason")).isEqualTo("over the limit");
  }
}
