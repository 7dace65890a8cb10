package dev.aer1.adapter.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.adapter.Books;
import dev.aer1.journal.Ending;
import dev.aer1.journal.Judge;
import dev.aer1.journal.Tool;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SetupTest {
  private static final Attempt REFUND = new Attempt("refund", "c1", "{}");
  private static final Judge<String> JUDGE = Ending::returned;

  private final Books books = new Books();
  private final Setup setup = Setup.of(books.conversations);

  @AfterEach
  void close() {
    books.close();
  }

  @Test
  void neverSharesAJobBetweenRequestsThatNameNoConversation() {
    for (String none : new String[] {null, null, "", "", " ", " ", "default", "default"}) {
      setup.recording(setup.turn(none), REFUND).run(() -> "done", JUDGE);
    }
    assertThat(books.jobs()).hasSize(8);
    books.assertAllVerified();
  }

  @Test
  void leavesTheClosingOfARequestsJobToACallThatOutlastsIt() {
    Turn turn = setup.turn(null).hold();
    CompletableFuture<String> running = new CompletableFuture<>();
    CompletableFuture<String> result = setup.recording(turn, REFUND).runAsync(() -> running, JUDGE);

    turn.release();
    assertThat(books.jobs()).singleElement().matches(job -> !job.closed());
    running.complete("done");

    assertThat(result).isCompletedWithValue("done");
    assertThat(books.story()).containsExactly("refund succeeded");
    books.assertAllVerified();
  }

  @Test
  void recordsACallThatComesAfterItsRequestEnded() {
    Turn turn = setup.turn(null).hold();
    setup.recording(turn, REFUND).run(() -> "first", JUDGE);
    turn.release();
    setup.recording(turn, REFUND).run(() -> "late", JUDGE);

    assertThat(books.story()).containsExactly("refund succeeded", "refund succeeded");
    books.assertAllVerified();
  }

  @Test
  void refusesACallOfAToolThatAForwardedNameNarrowlyMisses() {
    Setup misspelt = setup.forwarded("billing", "refnud");
    assertThatThrownBy(() -> misspelt.recording(misspelt.turn(null), REFUND))
        .hasMessageContaining("refnud");
  }

  @Test
  void refusesToDeclareAToolTwice() {
    assertThatThrownBy(() -> setup.declare(Tool.of("refund")).declare(Tool.of("refund", "2")))
        .hasMessage("refund is declared twice");
  }

  /** Has no text of its own, and the hash codes of "Aa" and "BB" are equal. */
  private static final class Customer {
    private final String name;

    Customer(String name) {
      this.name = name;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Customer that && name.equals(that.name);
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }
  }

  @Test
  void neverSharesAJobBetweenIdsWhoseTextNamesNoOne() {
    for (Object id :
        List.of(new Customer("Aa"), new Customer("BB"), Optional.empty(), Optional.empty())) {
      setup.recording(setup.turn(id), REFUND).run(() -> "done", JUDGE);
    }

    assertThat(books.jobs()).hasSize(4);
  }

  @Test
  void takesAnOptionalIdForItsValue() {
    for (Object id : List.of("anna", Optional.of("anna"))) {
      setup.recording(setup.turn(id), REFUND).run(() -> "done", JUDGE);
    }

    assertThat(books.jobs()).hasSize(1);
  }

  @Test
  void aCopyForOneJobKnowsWhichDeclaredNamesAreTools() {
    Setup declared = setup.declare(Tool.of("refunds"));
    declared.noteTool("refunds");
    Setup inOneJob = declared.in(books.conversations.job("work"));

    inOneJob.recording(inOneJob.turn(null), REFUND).run(() -> "done", JUDGE);

    assertThat(books.story()).containsExactly("refund succeeded");
  }
}
