package dev.aer1.server.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.aer1.model.Anchor;
import dev.aer1.model.Receipt;
import dev.aer1.verify.line.Hashes;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ServedInBrowserTest extends InABrowser {
  private static final String LONG_JOB = Jobs.ofLength(450);
  private static final Pages PAGES = Pages.forSite("Acme");

  private HttpServer server;
  private UnaryOperator<String> rewrite = html -> html;
  private List<Anchor> anchors = List.of();

  @AfterEach
  void stopServing() {
    if (server != null) {
      server.stop(0);
    }
  }

  private void openServed(String journal) throws Exception {
    server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
    server.createContext(
        "/job",
        exchange -> {
          String query = exchange.getRequestURI().getQuery();
          long from = query == null ? 1 : Long.parseLong(query.substring("from=".length()));
          byte[] html =
              rewrite
                  .apply(
                      PAGES
                          .timeline(
                              Jobs.stored(journal),
                              List.of(Jobs.KEY),
                              anchors,
                              from,
                              PagesTest.LINKS)
                          .orElseThrow())
                  .getBytes(UTF_8);
          exchange.getResponseHeaders().add("Content-Type", "text/html");
          exchange
              .getResponseHeaders()
              .add("Content-Security-Policy", Pages.contentSecurityPolicy());
          exchange.sendResponseHeaders(200, html.length);
          exchange.getResponseBody().write(html);
          exchange.close();
        });
    offerDownload(journal);
    server.start();
    browser.open(URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/job"));
  }

  private void offerDownload(String journal) {
    server.createContext(
        PagesTest.LINKS.download().getPath(),
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write(journal.getBytes(UTF_8));
          exchange.close();
        });
  }

  @Test
  void aJobThatFitsOnePageCanBeVerified() throws Exception {
    openServed(Jobs.REFUND);
    trustTheSigner();

    assertThat(verdict()).isEqualTo("verified");
    assertThat(browser.errors).isEmpty();
  }

  @Test
  void aPageOfALongerJobSaysWhatItDidNotCover() throws Exception {
    openServed(LONG_JOB);
    assertThat(browser.text(".verdict"))
        .contains("Partly checked", "only entries 1 to 200", "has 450");

    browser.follow("a[rel=next]");
    browser.follow("a[rel=next]");
    trustTheSigner();

    assertThat(browser.text("h1")).isEqualTo("Reconcile the ledger");
    assertThat(browser.text(".verdict"))
        .contains(
            "Partly checked",
            "only entry 1 and entries 401 to 450",
            "you trust signed these entries");
    assertThat(browser.text(".facts")).contains("The server's word");
    assertThat(browser.count("a[rel=next]")).isZero();
  }

  @Test
  void theReaderCanHaveTheWholeOfAPagedJobChecked() throws Exception {
    openServed(LONG_JOB);
    trustTheSigner();

    browser.click(".verdict button");

    Browser.await("the whole job", () -> !List.of("partial", "checking").contains(verdict()));
    assertThat(verdict()).isEqualTo("verified");
    assertThat(browser.text(".checks")).contains("450 of 450 hold");
  }

  @Test
  void aJobThatCannotBeLoadedStaysPartlyCheckedUntilItIsTriedAgain() throws Exception {
    openServed(LONG_JOB);
    server.removeContext(PagesTest.LINKS.download().getPath());

    browser.click(".verdict button");

    Browser.await("the refusal", () -> browser.text(".verdict").contains("could not be loaded"));
    assertThat(verdict()).isEqualTo("partial");

    offerDownload(LONG_JOB);
    browser.eval("document.querySelector('.verdict button').focus()");
    browser.pressEnter();
    awaitText(".verdict h2:focus", "Intact");
  }

  @Test
  void aJobThatIsTooLongToLoadIsStillSearchedWhole() throws Exception {
    rewrite = html -> html.replace("\"fits\":true", "\"fits\":false");
    openServed(LONG_JOB);

    search("row-444");

    awaitText(".found", "1 of 448 calls matches");
    assertThat(browser.text(".position")).isEqualTo("444");
    assertThat(browser.text(".found")).contains("the verdict above does not cover them");
    assertThat(browser.errors).isEmpty();
  }

  @Test
  void aSearchThatCannotReachTheRestSaysThatItCoversOnlyThisPage() throws Exception {
    openServed(LONG_JOB);
    server.removeContext(PagesTest.LINKS.download().getPath());

    search("row-444");

    awaitText(".found", "could not be searched");
    assertThat(browser.text("main"))
        .contains("0 of 199 calls on this page")
        .doesNotContain("No call matches");
  }

  @Test
  void aBreakOnAnotherPageIsTheServersWordUntilTheBrowserSeesIt() throws Exception {
    openServed(Jobs.editLines(LONG_JOB, lines -> lines.remove(300)));
    assertThat(browser.text(".verdict h2")).isEqualTo("Broken at entry 301, says the server");

    browser.follow(".verdict a");

    assertThat(browser.text(".verdict h2")).isEqualTo("Entry 301 is missing");
  }

  @Test
  void aBreakInALargeJobIsLeftToTheBrowserAndNoOtherPageCallsTheJobSound() throws Exception {
    String padded = Jobs.editLine(LONG_JOB, 449, line -> line + " ".repeat(4 << 20));
    openServed(Jobs.editLines(padded, lines -> lines.remove(200)));
    trustTheSigner();
    assertThat(verdict()).isEqualTo("partial");

    browser.follow("a[rel=next]");

    assertThat(browser.text(".verdict h2")).isEqualTo("Entry 201 is missing");
  }

  @Test
  void aReceiptIsCheckedAloneAndSaysSo() throws Exception {
    String line = Jobs.REFUND.lines().toList().get(5);
    open(
        PAGES.receipt(Receipt.of(Jobs.parse(line)), List.of(Jobs.KEY), List.of(), PagesTest.LINKS));
    trustTheSigner();

    assertThat(browser.text(".verdict"))
        .contains("Verified", "entry 6 of a job", "rest of the job is not checked");
    assertThat(browser.text("main"))
        .contains(
            "send_payment",
            "3.1.0",
            "local",
            "Declared side effects",
            "Caller",
            "Anchor",
            "What is this?");

    open(
        PAGES.receipt(
            Receipt.of(Jobs.parse(line.replace("3.1.0", "3.2.0"))),
            List.of(Jobs.KEY),
            List.of(),
            PagesTest.LINKS));
    assertThat(browser.text(".verdict h2")).isEqualTo("Broken");
  }

  @Test
  void aPageOfALongerJobComparesOnlyTheAnchorsOfItsOwnEntries() throws Exception {
    anchors = List.of(anchorAt(5, 5), anchorAt(450, 450));
    openServed(LONG_JOB);
    assertThat(verdict()).isNotEqualTo("failed");
    assertThat(browser.text("dl.card.facts"))
        .contains("names the same digest", "on another page", "Download all anchors");

    anchors = List.of(anchorAt(5, 5), anchorAt(450, 449));
    browser.open(URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/job?from=401"));
    assertThat(browser.text(".verdict")).contains("Does not match its anchor");
    assertThat(browser.errors).isEmpty();
  }

  private static Anchor anchorAt(int entries, int lineOfDigest) {
    Receipt line = Receipt.of(Jobs.parse(LONG_JOB.lines().toList().get(lineOfDigest - 1)));
    return new Anchor(
        new Anchor.Prefix(entries, Hashes.entryDigest(line)), new Anchor.Timestamp("", "AAAA"));
  }
}
