package dev.aer1.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aer1.journal.CallRefusedException;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Tool;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ApprovalTest extends OnADesk {
  private String job;

  @BeforeEach
  void record() throws IOException {
    try (Journal journal = desk.journal();
        Job open = journal.job("j")) {
      ReceiptingToolWrapper tools = ReceiptingToolWrapper.of(open).caller("bo");
      tools
          .approver(call -> call.approve("anna", "refunds-v3"))
          .call(Tool.of("refund"), 1, () -> 2);
      ReceiptingToolWrapper strict =
          tools.approver(call -> call.deny("risk desk", "limits").withNameInClear());
      assertThatThrownBy(() -> strict.call(Tool.of("wire"), 1, () -> 2))
          .isInstanceOf(CallRefusedException.class);
    }
    job = desk.job("j");
  }

  @Test
  void showTellsWhoseWordItIs() {
    assertThat(desk.ok("show", job, "--trust", desk.pub()))
        .containsSubsequence(
            "approved, says the issuer, by pseudonym ",
            "under policy refunds-v3",
            "denied, says the issuer, by \"risk desk\"")
        .doesNotContain("anna", "withheld");
  }

  @Test
  void findGoesByDecisionAndByName() {
    assertThat(find("--approval", "denied")).contains("refused (denied)").doesNotContain("refund");
    assertThat(find("--approver", "anna")).contains("succeeded (approved)").doesNotContain("wire");
    assertThat(find("--caller", "bo", "--format", "jsonl").lines())
        .hasSize(2)
        .allMatch(line -> line.contains("\"content_kept\":true"));
  }

  @Test
  void theIssuerFindsANameAndAnyoneChecksIt() throws IOException {
    String key = desk.path("acme.key");
    assertThat(desk.ok("disclose", job, "--name", "anna", "--key", key))
        .contains("2  approved  (in refund)")
        .doesNotContain("wire");
    assertThat(desk.run("disclose", job, "--name", "cy", "--key", key).exitCode()).isEqualTo(1);

    String disclosure =
        desk.write(
            "caller.json",
            desk.ok("disclose", job, "--entry", "2", "--pointer", "/caller/name", "--key", key));
    String[] check = {
      "disclose", job, "--check", disclosure, "--value", "-", "--text", "--integrity-only"
    };
    assertThat(desk.pipe("bo", check).exitCode()).isZero();
    assertThat(desk.pipe("anna", check).exitCode()).isEqualTo(1);
  }

  private String find(String... filters) {
    Stream<String> usual =
        Stream.of("find", "--dir", desk.path("jobs"), "--key", desk.path("acme.key"));
    return desk.ok(Stream.concat(usual, Stream.of(filters)).toArray(String[]::new));
  }
}
