package dev.aer1.server.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Tool;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LongJobInBrowserTest extends InABrowser {
  /** Notes what the page says when it first has rows and lets another task run. */
  private static final String WATCH_FIRST_ROWS =
      """
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        const { verdict } = document.querySelector(".indicator").dataset;
        const read = document.querySelector("progress")?.value;
        window.first ??= `${verdict} ${document.querySelectorAll(".call").length} ${read > 0}`;
      };
      new MutationObserver(() => document.querySelector(".call") && port2.postMessage(0))
        .observe(document, { childList: true, subtree: true });
      """;

  private static final String LONG = Jobs.ofLength(700);

  @Test
  void theFirstRowsComeWithProgressBeforeTheRestIsChecked() throws Exception {
    beforeEachPage(WATCH_FIRST_ROWS);
    open(report(LONG));
    trustTheSigner();

    assertThat(browser.eval("first")).isEqualTo("checking 200 true");
    assertThat(browser.text(".checks")).contains("700 of 700 hold");
    assertThat(verdict()).isEqualTo("verified");
  }

  @Test
  void aPrintHasEveryRowAndLeavesThePageAsItWas() throws Exception {
    open(report(LONG));
    browser.eval(
        "addEventListener('beforeprint', () => window.printed = document.querySelectorAll('.call').length)");

    browser.send("Page.printToPDF", "{\"pageRanges\":\"1\"}");

    assertThat(browser.eval("printed")).isEqualTo("700");
    assertThat(browser.count(".call")).isEqualTo(200);
  }

  @Test
  void aReaderJumpsToAnEntryAndTheFocusGoesAlong() throws Exception {
    open(report(LONG));

    browser.type(".jump input", "650");
    browser.pressEnter();
    awaitText("[open] summary:focus .position", "650");

    browser.eval("document.querySelector('.extend button').focus()");
    browser.pressEnter();
    assertThat(browser.text("summary:focus .position")).isEqualTo("629");
    assertThat(browser.text("[open] .position")).isEqualTo("650");
  }

  @Test
  void aLargeJournalIsCompressedAndReadBackExactly() throws Exception {
    String output = "word ".repeat(180_000);
    String journal =
        Jobs.record(
            "Large", job -> List.of(1, 2, 3, 4, 5).forEach(i -> Jobs.read(job, "read", i, output)));
    String html = report(journal);
    open(html);
    trustTheSigner();

    assertThat(verdict()).isEqualTo("verified");
    assertThat(html.length()).isLessThan(journal.length() / 4);
    assertThat(
            ReportFile.read(new ByteArrayInputStream(html.getBytes(UTF_8)))
                .journal()
                .readAllBytes())
        .isEqualTo(journal.getBytes(UTF_8));
  }

  @Test
  @Tag("soak")
  void twentyFiveThousandCallsWithTheirStartsFit() throws Exception {
    String journal =
        Jobs.record(
            "Refund a day's orders",
            job -> {
              for (int order = 1; order <= 25_000; order++) {
                ReceiptingToolWrapper.of(job)
                    .call(Tool.of("refund"), Map.of("order", order), () -> "paid");
              }
            });
    beforeEachPage(WATCH_FIRST_ROWS);
    open(
        Files.readString(
            Files.writeString(Path.of("target", "long-report.html"), report(journal))));
    trustTheSigner();

    assertThat(browser.eval("first")).startsWith("checking").endsWith("true");
    assertThat(verdict()).isEqualTo("verified");
    search("order: 24999");
    assertThat(browser.text(".position")).isEqualTo("49998, 49999");
  }
}
