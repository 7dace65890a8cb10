package dev.aer1.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.Erasure;
import dev.aer1.journal.Retirement;
import dev.aer1.journal.audit.Audit;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Outcome;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;

class ConsoleAuditTest extends WithAConsole {
  @Test
  void onlyATrustedKeyAndOutsideEvidenceTogetherGiveVerified() throws Exception {
    threeRefunds();
    Document verified = console(store, withCheckpoint(Audit.trusting(KEY))).audit();

    assertThat(verdict(verified)).isEqualTo("verified");
    assertThat(verified.select("#verdict").text())
        .contains("up to 6 March 2026, 09:00:15 UTC", "3 jobs were checked", "Checked on");
    assertThat(verified.select(".facts").text()).contains("A checkpoint, kept elsewhere");
    assertThat(verdict(console(store, withCheckpoint(Audit.keyless())).audit()))
        .isEqualTo("intact");
    assertThat(verdict(console().audit())).isEqualTo("intact");
  }

  @Test
  void aDeletedJobAndADamagedOneFailTheNextAudit() throws Exception {
    threeRefunds();
    Reader reader = console(store, withCheckpoint(Audit.trusting(KEY)));
    reader.audit();
    Files.delete(folder.resolve("ticket-4712.jsonl"));
    Files.writeString(folder.resolve("ticket-4713.jsonl"), "junk\n", StandardOpenOption.APPEND);
    reader.send("POST", reader.view("/audit").page().select("#verdict form").attr("action"), "");
    Document audit = reader.audit();

    assertThat(verdict(audit)).isEqualTo("failed");
    assertThat(audit.select(".findings li").text()).contains("Fault", "ticket-4712");
    assertThat(audit.select(".findings a").eachText()).containsOnly("Job ticket-4713");
    assertThat(audit.select("#verdict").text())
        .contains("1 job fails its checks, and 1 job is missing.");
    assertThat(verdict(reader.view("").page())).isEqualTo("failed");
  }

  @Test
  void aStoreThatWasWipedDoesNotPassForANewOne() throws Exception {
    threeRefunds();
    Reader reader = console(JournalStore.memory(), withCheckpoint(Audit.trusting(KEY)));
    reader.audit();

    assertThat(verdict(reader.view("").page())).isEqualTo("failed");
  }

  @Test
  void aNewcomersFirstJobIsAuditedWithoutAsking() throws Exception {
    Reader reader = console();
    assertThat(reader.audit().select("#verdict h2").text()).isEqualTo("Audit: nothing to check");
    desk.refund(4711, "Mei Tanaka", Outcome.SUCCEEDED);
    reader.view("");

    assertThat(reader.audit().select("#verdict").text()).contains("Nothing is broken in 1 job");
  }

  @Test
  void removalsAreListedWithTheirReasonsAndNoViewKeepsWhatWasErased() throws Exception {
    threeRefunds();
    Reader reader = console(store, withCheckpoint(Audit.trusting(KEY)));
    reader.audit();
    assertThat(reader.view("/jobs").body() + reader.view("/calls").body()).contains("Tanaka");
    desk.pass(Duration.ofDays(1));
    Erasure.because("Asked <b>for</b>").job("ticket-4711").run(desk.journal);
    Retirement.because("Too old").job("ticket-4712").run(desk.journal);
    reader.send("POST", reader.home().getPath() + "/audit", "");
    Document audit = reader.audit();

    assertThat(verdict(audit)).isEqualTo("verified");
    assertThat(audit.select("#verdict").text())
        .contains("erased from 1 job, and 1 job was retired. For 2 jobs, that came after");
    assertThat(audit.select("td.reason").eachText()).containsExactly("Too old", "Asked <b>for</b>");
    assertThat(reader.follow(audit.selectFirst(".removals a")).body()).contains("Asked");
    for (String view : new String[] {"", "/jobs", "/calls", "/calls.csv", "/calls?q=4711"}) {
      assertThat(reader.view(view).body()).as(view).doesNotContain("Tanaka", "Weber");
    }
    assertThat(reader.view("/jobs").page().select("td.results").eachText())
        .contains("3 erased or withheld");
    assertThat(reader.view("/calls?q=4711").page().text()).contains("not look inside 3 calls");
  }

  @Test
  void aVerdictSaysWhichOfTheListedJobsItDidNotCheck() throws Exception {
    threeRefunds();
    try (SupportDesk guest = new SupportDesk(store.area("server-published-guest"), Instant.EPOCH)) {
      guest.refund(1, "Owen Price", Outcome.SUCCEEDED);
    }
    Reader reader = console(store, withCheckpoint(Audit.trusting(KEY)));
    reader.audit();
    Document overview = reader.view("").page();

    assertThat(overview.select("#list .open")).hasSize(4);
    assertThat(overview.select("#verdict").text())
        .contains("3 jobs were checked", "Not checked: 1 job that others published");
  }

  @Test
  void aRetiredJobsAddressLeadsToTheAuditAndAnEmptiedStoreBlamesNoFilter() throws Exception {
    desk.refund(4711, "Mei Tanaka", Outcome.SUCCEEDED);
    Retirement.because("Too old").job("ticket-4711").run(desk.journal);
    Reader reader = console();
    reader.audit();

    for (String part : List.of("", "/download", "/report", "/calls.csv")) {
      Reader.Answer gone = reader.view("/jobs/ticket-4711" + part);
      assertThat(gone.status()).isEqualTo(404);
      assertThat(reader.follow(gone.page().selectFirst("main a")).body()).contains("Too old");
    }
    assertThat(reader.view("").page().select("h1").text()).isEqualTo("There is no job here");
    assertThat(reader.view("/jobs").page().select(".nothing").text()).doesNotContain("filter");
    assertThat(reader.view("/calls").page().select(".nothing").text()).doesNotContain("filter");
  }

  private Audit withCheckpoint(Audit audit) throws Exception {
    return audit.withCheckpoint(desk.journal.ledger().checkpoint());
  }

  private static String verdict(Document page) {
    return page.select("#verdict").attr("data-verdict");
  }
}
