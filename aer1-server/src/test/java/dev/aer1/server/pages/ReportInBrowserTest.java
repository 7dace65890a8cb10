package dev.aer1.server.pages;

import static dev.aer1.server.pages.Jobs.REFUND;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.Ending;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.Keep;
import dev.aer1.journal.LoggedCall;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Tool;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.verify.Identity;
import dev.aer1.verify.IssuerSecret;
import dev.aer1.verify.SigningKey;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReportInBrowserTest extends InABrowser {
  @Test
  void aGoodJobIsVerifiedOnlyOnceTheReaderGivesTheSignersFingerprint() throws Exception {
    open(report(REFUND));
    assertThat(browser.text(".verdict h2")).isEqualTo("Intact, signer not confirmed");
    assertThat(browser.text(".checks"))
        .contains("13 of 13 hashes match", "12 of 12 links hold", "13 of 13 hold");

    browser.type("#fingerprint", Jobs.KEY.id().substring(1));
    assertThat(verdict()).isEqualTo("intact");
    assertThat(browser.text(".answer")).contains("not a whole fingerprint");

    browser.type("#fingerprint", Jobs.SECOND_KEY.id());
    assertThat(browser.text(".verdict h2")).isEqualTo("Not the signer you expect");

    browser.type("#fingerprint", " key id: " + Jobs.KEY.id() + " ");
    assertThat(browser.text(".verdict h2")).isEqualTo("Verified");
    assertThat(browser.errors).isEmpty();
    assertThat(browser.requests).filteredOn(address -> !address.startsWith("data:")).hasSize(1);
  }

  @Test
  void callsReadPlainly() throws Exception {
    open(report(REFUND));
    browser.expandAll();

    assertThat(browser.text("h1")).isEqualTo("Refund order 4711 and tell the customer");
    assertThat(browser.text(".title li")).contains("7 calls, 1 failed", "Closed");
    assertThat(browser.text(".position").lines())
        .containsExactly("1", "2", "3, 7", "4", "5, 6", "8, 9", "10, 11", "12", "13");
    assertThat(browser.text("[data-depth='1'] b").lines())
        .containsExactly("check_policy", "send_payment");
    assertThat(browser.text(".calls"))
        .contains("EXECUTED BY ACME", "OBSERVED VIA GATEWAY", "LOGGED BY AGENT")
        .contains("secret removed", "9007199254740993", "not kept", "90 ms\nreported")
        .doesNotContain("hunter2");
  }

  @Test
  void anOpenJobAnUnknownOutcomeAndWithheldContentAreSaidInWords() throws Exception {
    String crashed = Jobs.editLines(REFUND, lines -> lines.subList(5, 13).clear());
    open(report(Jobs.editRecord(crashed, 2, record -> record.without("canonical_bytes"))));
    trustTheSigner();
    browser.expandAll();

    assertThat(browser.text(".verdict"))
        .contains(
            "The end of this job is missing",
            "The key that you trust signed",
            "For 1 entry, the content is withheld");
    assertThat(browser.text(".outcome").lines())
        .containsExactly("Withheld", "Unknown", "Succeeded", "Unknown");
    assertThat(browser.text(".note")).contains("may or may not have taken effect");
  }

  @Test
  void loggedStartsThatShareAnIdPairWithTheirResultsAndThePageSaysHowToKeepMore() throws Exception {
    Tool shell = Tool.of("shell").keep(Keep.ALL);
    JournalStore store = JournalStore.memory();
    Journal.Builder writer =
        Journal.builder()
            .store(store)
            .identity(new Identity(SigningKey.generate(), IssuerSecret.generate()));
    try (Journal journal = writer.build()) {
      Job job = journal.job("job");
      List.of("a", "b", "c").forEach(command -> job.log(LoggedCall.start(shell, command, "0")));
      List.of("a", "d")
          .forEach(
              command ->
                  job.log(LoggedCall.of(shell, command, Ending.succeeded(1)).completes("0")));
      job.log(LoggedCall.start(Tool.of("shell"), "e", "1"));
    }
    try (Journal journal = writer.build()) {
      journal.job("job").close();
    }
    try (InputStream lines = store.read("job")) {
      open(report(new String(lines.readAllBytes(), UTF_8)));
    }

    assertThat(browser.text(".position").lines())
        .containsExactly("1", "2, 5", "3", "4, 6", "7", "8");
    assertThat(browser.text(".calls")).contains("Its last writer took it over");
    assertThat(browser.text(".aside")).contains("--keep all");
    assertThat(browser.errors).isEmpty();
  }

  @Test
  void oneLineOfAJobIsShownAsAReceiptAndNotAsDamage() throws Exception {
    open(report(REFUND.lines().toList().get(5)));

    assertThat(browser.text(".verdict")).contains("Intact", "rest of the job is not checked");
  }

  @Test
  void aTamperedJobLeadsTheReaderToItsFirstBrokenEntry() throws Exception {
    open(
        report(
            Jobs.editLine(Jobs.ofLength(500), 444, line -> line.replace("read_row", "drop_row"))));
    assertThat(browser.text(".verdict h2")).isEqualTo("Broken at entry 444");
    browser.type(".filters input", "no such text");

    browser.click(".verdict button");

    assertThat(browser.text("[data-state=broken] details[open] summary:focus"))
        .contains("444", "drop_row");
    assertThat(browser.count("[data-state=unvouched]")).isEqualTo(56);
  }

  @Test
  void editedTextDoesNotSurviveBesideTheVerdict() throws Exception {
    String edited =
        report(REFUND)
            .replace("Refund order 4711", "FALSE")
            .replace("<head>", "<head><style>h1::after { content: 'FALSE' }</style>")
            .replace("</html>", "</html><p>FALSE</p>");
    open(edited);
    trustTheSigner();

    assertThat(verdict()).isEqualTo("verified");
    assertThat(browser.eval("document.title + document.body.outerHTML"))
        .contains("Refund order 4711")
        .doesNotContain("FALSE");
    assertThat(browser.eval("getComputedStyle(document.querySelector('h1'), '::after').content"))
        .isEqualTo("none");
  }

  @Test
  void recordedMarkupStaysText() throws Exception {
    String markup = "</script><img src=x onerror=\"window.ran=1\"><!--{{title}}";
    open(
        report(
            Jobs.record(
                markup,
                job ->
                    ReceiptingToolWrapper.of(job)
                        .call(
                            Tool.of(markup, markup),
                            Map.of(markup, markup),
                            () -> "pay \u202e001"))));
    browser.expandAll();

    assertThat(browser.text("h1")).isEqualTo(markup);
    assertThat(browser.text(".name b")).isEqualTo(markup);
    assertThat(browser.text(".value")).contains(markup, "pay ⟨U+202E⟩001");
    assertThat(browser.eval("[window.ran, document.images.length]")).isEqualTo("[null,0]");
    assertThat(browser.errors).isEmpty();
  }

  @Test
  void filtersNarrowTheCallsAndTheKeyboardOpensOne() throws Exception {
    open(report(REFUND));

    browser.type(".filters input", "DESK LAMP");
    assertThat(browser.text(".name b")).isEqualTo("find_order");
    assertThat(browser.text(".found")).contains("1 of 7 calls matches “DESK LAMP”");

    browser.type(".filters input", "send");
    browser.eval(
        "{ const list = document.forms[0].outcome; list.value = 'failed'; list.dispatchEvent(new Event('input', {bubbles: true})); }");
    assertThat(browser.text(".position")).isEqualTo("8, 9");

    browser.eval("document.querySelector('summary').focus()");
    browser.pressEnter();
    Browser.await("the call to open", () -> browser.text(".inside").contains("mail.example"));
  }

  @Test
  void aLargeValueIsDrawnAPortionAtATime() throws Exception {
    open(
        report(
            Jobs.record(
                "List",
                job ->
                    ReceiptingToolWrapper.of(job)
                        .call(
                            Tool.of("list").readOnly(), 0, () -> Collections.nCopies(50_000, 7)))));
    browser.expandAll();
    assertThat(browser.text(".tree .more")).isEqualTo("49,801 more items…");

    browser.click(".tree .more");

    assertThat(browser.text(".tree .more")).isEqualTo("49,601 more items…");
    assertThat(browser.text(".tree :focus")).startsWith("200.");
  }

  @Test
  void theDownloadIsTheJournalThatWasChecked() throws Exception {
    browser.send(
        "Browser.setDownloadBehavior",
        "{\"behavior\":\"allow\",\"downloadPath\":%s}",
        folder.toString());
    open(report(REFUND));

    browser.click(".bar a");

    Path file = folder.resolve("refund-4711.jsonl");
    Browser.await("the download", () -> Files.exists(file) && Files.size(file) > 0);
    assertThat(Files.readString(file)).isEqualTo(REFUND);
  }

  @Test
  void aPageThatTheBrowserSavedStillHoldsItsJournal() throws Exception {
    open(report(REFUND));
    String saved = browser.eval("document.documentElement.outerHTML");

    assertThat(ReportFile.read(new ByteArrayInputStream(saved.getBytes(UTF_8))).journal())
        .hasBinaryContent(REFUND.getBytes(UTF_8));
    open(saved);
    assertThat(verdict()).isEqualTo("intact");
  }

  @Test
  void withoutTheSignersKeyNothingIsVerified() throws Exception {
    open(
        new String(
            ReportFile.of(new ByteArrayInputStream(REFUND.getBytes(UTF_8)), List.of()).toHtml(),
            UTF_8));
    trustTheSigner();

    assertThat(browser.text(".verdict"))
        .contains("Partly checked", "lacks the signer's public key");
  }

  @Test
  void withoutEd25519OnlyHashesAreClaimed() throws Exception {
    beforeEachPage(
        "crypto.subtle.importKey = async () => { throw new DOMException('', 'NotSupportedError'); }");
    open(report(REFUND));
    trustTheSigner();

    assertThat(browser.text(".verdict")).contains("Partly checked", "does not support Ed25519");
    assertThat(browser.text(".checks")).contains("13 of 13 hashes match", "0 of 13 hold");
  }

  @Test
  void withoutWebCryptoTheJobIsShownAsNotChecked() throws Exception {
    beforeEachPage("delete Crypto.prototype.subtle");
    open(report(REFUND));

    assertThat(browser.text(".verdict")).contains("Not checked", "no cryptography");
    assertThat(browser.text(".calls")).contains("refund_order");
    assertThat(browser.count("#fingerprint, .checks")).isZero();
  }

  @Test
  void withoutJavaScriptTheOutlineIsShownAsNotChecked() throws Exception {
    browser.send("Emulation.setScriptExecutionDisabled", "{\"value\":true}");
    open(report(REFUND));

    assertThat(browser.text("body"))
        .contains(
            "Not checked", "aer1 verify", "Refund order 4711", "refund_order", "What is this?")
        .doesNotContain("This file is incomplete");
  }

  @Test
  void nothingOverflowsAPhone() throws Exception {
    browser.resize(340, 700, 1);
    open(
        report(
            Jobs.record(
                "g".repeat(200),
                job ->
                    ReceiptingToolWrapper.of(job)
                        .call(Tool.of("t".repeat(200)), List.of("x".repeat(900)), () -> 1))));
    browser.expandAll();

    assertThat(browser.eval("document.documentElement.scrollWidth")).isEqualTo("340");
    assertThat(browser.text(".calls")).as("entry numbers").contains("2, 3");
    assertThat(
            browser.eval(
                "Math.min(...[...document.querySelectorAll('body *')].map(e => parseFloat(getComputedStyle(e).fontSize)))"))
        .isEqualTo("12");
  }
}
