package dev.aer1.journal.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonForm;
import dev.aer1.model.Outcome;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** The contract of a way in whose tools return any object, and whose exceptions it sees. */
public abstract class JavaToolContract extends OwnEndingContract {
  @Test
  public void theErrorHasTheToolsOwnExceptionAndItsCausesRedacted() throws Exception {
    IOException cause = new IOException("card declined, password=hunter2hunter2");
    attempt(throwing(new IllegalStateException("tool failed", cause)));

    assertThat(JsonForm.RFC_8785.text(calls().get(0).error().orElseThrow()))
        .isEqualTo(
            "{\"causes\":[{\"message\":\"card declined, password=[REDACTED]\",\"type\":\"java.io.IOException\"}],\"message\":\"tool failed\",\"type\":\"java.lang.IllegalStateException\"}");
  }

  @Test
  public void aResultThatOnlyPromisesWorkIsUnknownAndLeftAlone() throws Exception {
    AtomicBoolean touched = new AtomicBoolean();
    Flow.Publisher<String> publisher = subscriber -> touched.set(true);
    FutureTask<Boolean> task = new FutureTask<>(() -> touched.getAndSet(true));
    List<Object> promises =
        List.of(publisher, task, List.of(task), CompletableFuture.completedFuture(publisher));

    for (Object promise : promises) {
      attempt(() -> promise);
    }

    assertThat(outcomes()).hasSameSizeAs(promises).containsOnly(Outcome.UNKNOWN);
    assertThat(touched).isFalse();
  }
}
