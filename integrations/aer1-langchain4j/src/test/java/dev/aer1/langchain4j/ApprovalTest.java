package dev.aer1.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.adapter.Books;
import dev.aer1.journal.Approver;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ApprovalTest {
  private static final Approver ONLY_ORDER_ONE =
      call ->
          call.inputsJson().equals("{\"order\":1}")
              ? call.approve("anna", "p")
              : call.deny("anna", "p");

  private final Books books = new Books();
  private final LangChain4jReceipts receipts = LangChain4jReceipts.of(books.conversations);
  private final Script script = new Script("refund { \"order\": 1 }", "refund {\"order\":2}");
  private final Shop shop = new Shop();

  @AfterEach
  void close() {
    books.close();
  }

  @ParameterizedTest
  @EnumSource
  void onlyTheApprovedCallRuns(Assistant.Mode mode) {
    String answer =
        mode.ask(
            script
                .drive(receipts.approver(ONLY_ORDER_ONE).builder(Assistant.class))
                .tools(shop)
                .build());

    assertThat(answer).contains("the call was denied").doesNotContain("anna");
    assertThat(shop.done).containsExactly("refund 1");
    assertThat(books.calls())
        .map(call -> Books.tell(call) + " " + call.approval().orElseThrow().approved())
        .containsExactlyInAnyOrder("refund succeeded true", "refund refused false");
  }

  @Test
  void aToolThatWasWrappedEarlierIsAskedForToo() {
    script
        .drive(receipts.approver(ONLY_ORDER_ONE).builder(Assistant.class))
        .toolProvider(receipts.providerOf(shop))
        .build()
        .chat("Go");

    assertThat(shop.done).containsExactly("refund 1");
  }

  @Test
  void theModelDoesNotSeeWhyAnApproverFailed() {
    Approver down =
        call -> {
          throw new IOException("desk.internal is down");
        };
    Assistant assistant =
        script.drive(receipts.approver(down).builder(Assistant.class)).tools(shop).build();

    assertThat(assistant.chat("Go")).contains("approver failed").doesNotContain("desk.internal");
    assertThat(shop.done).isEmpty();
  }
}
