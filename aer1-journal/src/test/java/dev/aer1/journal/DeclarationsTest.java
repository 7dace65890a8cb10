package dev.aer1.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Provenance;
import dev.aer1.model.ToolId;
import dev.aer1.model.payload.SideEffects;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeclarationsTest {
  interface Billing {
    @DeclaredTool(version = "3")
    String refund(String customer);
  }

  @Test
  void takesWhatIsLeftUnsaidFromTheToolsOwnDeclaration() {
    Tool own = Tool.of("Shop.refund", "1").scope("billing").readOnly().keep(Keep.fields("/error"));

    Tool tool =
        Declarations.NONE.and(Tool.of("refund", "2")).othersKeep(Keep.ALL).of("refund", own);

    assertThat(tool.id()).isEqualTo(new ToolId("refund", "2", "billing"));
    assertThat(tool.declaredEffects()).isEqualTo(SideEffects.NONE);
    assertThat(tool.keptUnder(Provenance.OBSERVED)).isEqualTo(Keep.fields("/error"));
  }

  @Test
  void keepsNoMoreOfAToolBecauseItsVersionIsDeclared() {
    Keep little = Keep.fields("/error");

    Tool tool = Declarations.NONE.othersKeep(little).and(Tool.of("refund", "2")).of("refund");

    assertThat(tool.keptUnder(Provenance.OBSERVED)).isEqualTo(little);
  }

  @Test
  void keepsOnlyCommitmentsOfAForwardedMethodWhoseAnnotationNamesNoFields() throws Exception {
    Fixture fixture = new Fixture(JournalStore.memory());
    try (Journal journal = fixture.journal()) {
      ReceiptingToolWrapper.of(journal.job("work"))
          .forwardingTo("billing")
          .proxy(Billing.class, customer -> "paid " + customer)
          .refund("Anna Berg");
    }

    assertThat(Fixture.payload(fixture.last("work")).toString())
        .contains("commitment")
        .doesNotContain("Anna Berg");
  }

  @Test
  void refusesToCallAToolReadOnlyThatHasSideEffects() {
    Tool pay = Tool.of("pay").sideEffects("payment");
    Tool look = Tool.of("pay").readOnly();
    ReceiptingToolWrapper tools =
        ReceiptingToolWrapper.of(new Fixture(JournalStore.memory()).journal().job("work"));
    class Denying implements Paying {
      @Override
      @DeclaredTool(readOnly = true)
      public void pay() {}
    }

    for (ThrowingCallable contradiction :
        List.<ThrowingCallable>of(
            pay::readOnly,
            () -> pay.sideEffects("none"),
            () -> look.sideEffects("payment"),
            () -> Declarations.NONE.and(look).of("pay", pay),
            () -> tools.proxy(Paying.class, new Denying()))) {
      assertThatThrownBy(contradiction)
          .hasMessageEndingWith("pay is declared both read-only and with side effects");
    }
  }

  interface Paying {
    @DeclaredTool(sideEffects = "payment")
    void pay();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sendEmial",
        "sendemail",
        "send_email",
        "send-email",
        "sendMail",
        "sendEmails",
        "sndEmial",
        "sendEmail "
      })
  void refusesADeclarationThatNarrowlyMissesAToolsName(String misspelt) {
    Declarations declarations = Declarations.NONE.and(Tool.of(misspelt)).othersKeep(Keep.ALL);

    assertThatThrownBy(() -> declarations.checkSpelling(List.of("refund", "sendEmail")))
        .hasMessageContainingAll(misspelt, "the tool is called sendEmail");
    assertThat(declarations.of("sendEmail").keptUnder(Provenance.OBSERVED)).isEqualTo(Keep.NOTHING);
  }

  @Test
  void acceptsToolsWhoseNamesAreAlikeAndDeclarationsOfOtherTools() {
    Declarations declarations =
        Declarations.NONE
            .and(Tool.of("getUser"), Tool.of("sendEmail"), Tool.of("ls"))
            .othersKeep(Keep.ALL);

    declarations.checkSpelling(List.of("getUsers", "getUser", "readEmail", "ps"));
    declarations.checkSpelling(List.of("getUsers"));
    assertThat(declarations.of("getUsers").keptUnder(Provenance.OBSERVED)).isEqualTo(Keep.ALL);
  }

  @ParameterizedTest
  @CsvSource({"getOrder,setOrder", "search_v1,search_v2", "read_file,read_line"})
  void runsAToolWhoseNameLooksMeantButKeepsOnlyCommitments(String declared, String tool) {
    Declarations declarations = Declarations.NONE.and(Tool.of(declared)).othersKeep(Keep.ALL);

    declarations.checkSpelling(List.of(tool));
    assertThat(declarations.of(tool).keptUnder(Provenance.OBSERVED)).isEqualTo(Keep.NOTHING);
  }
}
