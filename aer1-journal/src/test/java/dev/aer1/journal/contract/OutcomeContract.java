package dev.aer1.journal.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.model.Outcome;
import dev.aer1.verify.read.Call;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * What every way of recording a call must say of it. Each method makes one call of a tool named
 * {@code refund}. The cases that only some ways can meet are in {@link Gatekeeper} and in {@link
 * InProcessContract} and its subclasses.
 */
@Timeout(120)
public interface OutcomeContract {
  /** Returns the calls that are recorded so far. */
  List<Call> calls() throws Exception;

  /** Makes a call that succeeds. */
  void succeed() throws Exception;

  /** Makes a call that fails. */
  void fail() throws Exception;

  /** Makes a call that is cancelled, and returns once that is recorded. */
  void cancel() throws Exception;

  /** Returns once a call is under way. Closing the result lets it succeed, and waits for that. */
  AutoCloseable begin() throws Exception;

  default List<Outcome> outcomes() throws Exception {
    return calls().stream().map(call -> call.outcome().orElseThrow()).toList();
  }

  @Test
  default void aToolThatReturnsHasSucceeded() throws Exception {
    succeed();
    assertThat(outcomes()).containsExactly(Outcome.SUCCEEDED);
    assertThat(calls().get(0).tool().name()).isEqualTo("refund");
  }

  @Test
  default void aToolThatFailsHasFailed() throws Exception {
    fail();
    assertThat(outcomes()).containsExactly(Outcome.FAILED);
  }

  @Test
  default void aCancelledCallIsCancelled() throws Exception {
    cancel();
    assertThat(outcomes()).containsExactly(Outcome.CANCELLED);
  }

  @Test
  default void aCallIsUnknownUntilItEnds() throws Exception {
    AutoCloseable underWay = begin();
    try (underWay) {
      assertThat(outcomes()).containsExactly(Outcome.UNKNOWN);
    }
    assertThat(outcomes()).containsExactly(Outcome.SUCCEEDED);
  }

  /** A way in that stands between the caller and the tool, and so can refuse a call. */
  interface Gatekeeper extends OutcomeContract {
    /** Attempts a call while the store takes no writes, and tells whether the tool ran. */
    boolean runsWhileTheStoreIsDown() throws Exception;

    @Test
    default void noToolRunsWhileTheStoreIsDown() throws Exception {
      assertThat(runsWhileTheStoreIsDown()).isFalse();
      succeed();
      assertThat(outcomes()).containsExactly(Outcome.SUCCEEDED);
    }
  }
}
