package dev.aer1.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Tool;
import dev.aer1.journal.store.JobLines.Version;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.verify.Verdict;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UnpublishingTest extends OnAServer {
  private List<String> lines;

  @BeforeEach
  void signAJob() throws IOException {
    lines = signed(ACME, "j", 4);
  }

  /** Returns the job as its key's holder can rewrite it: so many true lines, and then another. */
  private List<String> rewrittenAfter(int kept) throws IOException {
    JournalStore copy = JournalStore.memory();
    List<byte[]> start =
        lines.subList(0, kept).stream()
            .map(line -> (line + "\n").getBytes(StandardCharsets.UTF_8))
            .toList();
    copy.append("j", Version.EMPTY, start);
    ReceiptingToolWrapper.of(journal(copy, ACME, "acme").job("j"))
        .call(Tool.of("harmless").readOnly(), 1, () -> "fine");
    return lines(copy, "j");
  }

  private Visitor.Answer unpublish() {
    return acme.send("DELETE", "/api/jobs/j", "");
  }

  @Test
  void aTokenCannotUnpublishUnlessItWasGivenTheRight() throws IOException {
    acme.publish("j", lines);
    String link = acme.share("j");
    assertThat(unpublish().error()).isEqualTo("403 unpublish_not_allowed");
    tokens.allowUnpublish("acme", true);
    tokens.allowUnpublish("acme", false);
    assertThat(unpublish().text("message")).contains("aer1 token allow-unpublish acme");
    assertThat(verdict(ACME, reader.get(link + "/download"))).isEqualTo(Verdict.VERIFIED);
  }

  @Test
  void anotherServerRefusesEveryRewritingOfAnUnpublishedJobAndTakesTheTrueOneInPieces()
      throws IOException {
    tokens.allowUnpublish("acme", true);
    acme.publish("j", lines);
    assertThat(unpublish().status()).isEqualTo(204);
    Visitor restarted = acmeAtAnother(builder -> builder);
    for (int kept = 0; kept < lines.size(); kept++) {
      List<String> rewritten = rewrittenAfter(kept);
      assertThat(restarted.publish("j", rewritten).error()).isEqualTo("409 fork");
      assertThat(restarted.publish("j", List.of(withheld(rewritten.get(kept)))).error())
          .isEqualTo("409 fork");
      assertThat(restarted.publish("j", lines.subList(kept, kept + 1)).number("added")).isOne();
    }
    assertThat(verdict(ACME, restarted.get("/api/jobs/j/download"))).isEqualTo(Verdict.VERIFIED);
    assertThat(rival.publish("j", signed(RIVAL, "j", 1)).status()).isEqualTo(200);
  }

  @Test
  void unpublishingAShorterCopyForgetsNothing() throws IOException {
    tokens.allowUnpublish("acme", true);
    for (int count : List.of(3, 5, 1)) {
      assertThat(acme.publish("j", lines.subList(0, count)).number("added")).isEqualTo(count);
      unpublish();
    }
    assertThat(acme.publish("j", rewrittenAfter(4)).error()).isEqualTo("409 fork");
    assertThat(acme.log("j").toolError()).isEqualTo("wrong_kind");
  }

  /**
   * Returns the owner at a server that runs this just before its first write to an area or table.
   */
  private Visitor overtakenAt(String name, Runnable meanwhile) throws IOException {
    WatchedStore watched = new WatchedStore(store);
    Visitor other = acmeAtAnother(builder -> builder.store(watched.store));
    AtomicBoolean due = new AtomicBoolean(true);
    watched.hook.set(
        written -> {
          if (written.equals(name) && due.getAndSet(false)) {
            meanwhile.run();
          }
        });
    return other;
  }

  @Test
  void aRewritingThatIsOvertakenByTheTrueJobAndItsUnpublishingIsNotKept() throws IOException {
    tokens.allowUnpublish("acme", true);
    Visitor other =
        overtakenAt(
            "server-seals-acme",
            () -> {
              acme.publish("j", lines);
              unpublish();
            });
    assertThat(other.publish("j", rewrittenAfter(2)).error()).isEqualTo("409 fork");
    assertThat(acme.get("/api/jobs/j").status()).isEqualTo(404);
  }

  @Test
  void ofTwoHistoriesThatRaceForAnIdOnlyTheFirstIsEverStored() throws IOException {
    List<String> rewritten = rewrittenAfter(2);
    List<String> answers = new CopyOnWriteArrayList<>();
    Visitor other =
        overtakenAt(
            "server-published-acme", () -> answers.add(acme.publish("j", rewritten).error()));
    assertThat(other.publish("j", lines).number("added")).isEqualTo(lines.size());
    assertThat(answers).containsExactly("409 fork");
  }

  @Test
  void anUploadThatIsOvertakenByPartOfItselfAddsTheRest() throws IOException {
    Visitor other =
        overtakenAt("server-published-acme", () -> acme.publish("j", lines.subList(0, 2)));
    assertThat(other.publish("j", lines).number("added")).isEqualTo(lines.size() - 2);
    assertThat(acme.get("/api/jobs/j/download").body().lines()).isEqualTo(lines);
  }

  @Test
  void anUploadWhoseJobIsUnpublishedUnderItLeavesNoLinesWithoutTheirStart() throws IOException {
    tokens.allowUnpublish("acme", true);
    acme.publish("j", lines.subList(0, 2));
    Visitor other = overtakenAt("server-published-acme", this::unpublish);
    assertThat(other.publish("j", lines.subList(2, 4)).error()).isEqualTo("409 gap");
    assertThat(acme.get("/api/jobs/j").status()).isEqualTo(404);
  }

  @Test
  void linesThatComeJustBeforeTheDeletionAreRememberedToo() throws IOException {
    tokens.allowUnpublish("acme", true);
    acme.publish("j", lines.subList(0, 2));
    Visitor other = overtakenAt("server-published-acme", () -> acme.publish("j", lines));
    assertThat(other.send("DELETE", "/api/jobs/j", "").status()).isEqualTo(204);
    assertThat(acme.publish("j", rewrittenAfter(3)).error()).isEqualTo("409 fork");
  }
}
