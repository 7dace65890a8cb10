package dev.aer1.journal.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.Ending;
import dev.aer1.journal.ToolCall;
import dev.aer1.model.Outcome;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The contract of a way in that runs the tool itself, so that the tool can say how it ended. */
public abstract class OwnEndingContract extends InProcessContract {
  private volatile ToolCall handedOver;

  /** Runs a tool on another thread, as a tool does that has taken its call along. */
  protected final CompletableFuture<Object> later(Supplier<Object> tool) {
    takeTheCallAlong();
    return CompletableFuture.supplyAsync(tool, work -> new Thread(work).start());
  }

  protected final void takeTheCallAlong() {
    handedOver = ToolCall.current().orElseThrow();
  }

  @ParameterizedTest
  @EnumSource
  public void aToolsOwnEndingWinsOverWhatItReturnsWhichIsKept(Outcome told) throws Exception {
    call(ending(Ending.of(told), () -> "over the limit"));

    assertThat(outcomes()).containsExactly(told);
    assertThat(calls().get(0).outputs().orElseThrow().toString()).contains("over the limit");
  }

  @ParameterizedTest
  @EnumSource
  public void aToolsOwnEndingWinsOverWhatItThrowsWhichIsKept(Outcome told) throws Exception {
    attempt(ending(Ending.of(told), throwing(new IllegalStateException("no"))));

    assertThat(outcomes()).containsExactly(told);
    assertThat(calls().get(0).error()).isPresent();
  }

  @Test
  public void aToolsOwnOutputsAndErrorTakeThePlaceOfThoseSeen() throws Exception {
    call(ending(Ending.of(Outcome.REFUSED).withOutputs(null).withError("told"), () -> "seen"));

    assertThat(calls().get(0).payload().toString()).contains("told").doesNotContain("seen");
  }

  private Supplier<Object> ending(Ending told, Supplier<Object> then) {
    return () -> {
      ToolCall.current().orElse(handedOver).endAs(told);
      return then.get();
    };
  }
}
