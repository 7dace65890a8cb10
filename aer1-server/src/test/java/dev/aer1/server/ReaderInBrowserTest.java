package dev.aer1.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.Job;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Tool;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.server.pages.Browser;
import dev.aer1.verify.Trust;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a person who was sent a link meets, on the real server. */
class ReaderInBrowserTest extends OnAServer {
  private static final String FINGERPRINT = ACME.key().publicKey().id();

  private Browser browser;

  @BeforeEach
  void openTab() throws Exception {
    browser = Browser.shared();
    browser.newTab();
  }

  @AfterEach
  void stopFollowing() throws Exception {
    if (browser != null) {
      browser.newTab();
    }
  }

  private String openShared(List<String> lines) throws Exception {
    acme.publish("j", lines);
    String link = acme.share("j");
    browser.open(URI.create(link));
    return link;
  }

  private String pageAt(String path) throws Exception {
    browser.open(URI.create(server.baseUrl() + path));
    assertThat(browser.errors).allMatch(error -> error.contains("responded with a status"));
    return browser.text("body");
  }

  private void await(String selector, String text) throws Exception {
    Browser.await(text, () -> browser.text(selector).contains(text));
  }

  @Test
  void whatIsUnknownPrivateOrRevokedGetsOneAndTheSamePage() throws Exception {
    String link = URI.create(openShared(signed(ACME, "j", 1))).getPath();
    acme.send("DELETE", "/api/jobs/j/links", "");

    assertThat(pageAt(link))
        .startsWith("This link does not lead to a record")
        .isEqualTo(pageAt(link + "x"))
        .isEqualTo(pageAt("/by/acme/journal/j"))
        .isEqualTo(pageAt("/run/2e9ebf1f-5743-48de-a34b-5b3584c4c102"))
        .isEqualTo(pageAt("/no/such/page"));
    assertThat(pageAt("/")).contains("open the link that its owner sent you");
    assertThat(pageAt("/api/jobs")).startsWith("This address is not open to you");
    assertThat(reader.get(link).error()).as("a program still gets JSON").isEqualTo("404 not_found");
  }

  @Test
  void aStoreThatIsDownGetsAPageThatSaysToWait() throws Exception {
    String link = URI.create(openShared(signed(ACME, "j", 1))).getPath();
    WatchedStore watched = new WatchedStore(store);
    server = start(builder -> builder.store(watched.store).onFailure((what, cause) -> {}));
    watched.down.set(true);

    assertThat(pageAt(link)).startsWith("The server cannot answer just now");
  }

  @Test
  void aRevokedSignerIsTheServersWordOnAJobAndOnAReceipt() throws Exception {
    String link = openShared(signed(ACME, "j", 1));
    tokens.trust("acme", Trust.of(RIVAL.key().publicKey()).revoking(ACME.key().publicKey()));

    for (String page : List.of(link, link + "/entries/2")) {
      browser.open(URI.create(page));
      browser.type("#fingerprint", FINGERPRINT);

      assertThat(browser.text(".verdict h2"))
          .isEqualTo("The signer's key is revoked, says the server");
      assertThat(browser.text(".verdict")).doesNotContain("found no fault");
    }
  }

  @Test
  void theFingerprintAndTheSearchLastAndEveryCallHasALink() throws Exception {
    String link = openShared(signed(ACME, "j", 448));
    browser.type("#fingerprint", FINGERPRINT);
    assertThat(browser.count("nav a[href]")).as("Later and Last, above and below").isEqualTo(4);

    browser.follow("a[rel=last]");
    assertThat(browser.text("nav span")).startsWith("Entries 251 to 450");
    assertThat(browser.text(".answer")).contains("matches");

    browser.type(".filters input", "paid 7");
    await(".found", "1 of 448 calls matches");
    browser.reload();
    await(".found", "1 of 448 calls matches");
    browser.open(URI.create(server.baseUrl() + "/"));
    browser.leaveBy("setTimeout(() => history.back())");
    await(".found", "1 of 448 calls matches");
    assertThat(browser.text(".verdict h2")).isEqualTo("Verified");

    browser.expandAll();
    assertThat(browser.eval("document.querySelector('.link a').href")).isEqualTo(link + "#entry=9");
    browser.newTab();
    browser.open(URI.create(link + "#entry=333"));
    await("[open] summary", "lookup-331");
    assertThat(browser.text(".answer")).as("another tab brings no trust").doesNotContain("matches");
  }

  @Test
  void thePageFollowsAnOpenJobToItsEnd() throws Exception {
    JournalStore memory = JournalStore.memory();
    try (Job job = journal(memory, ACME, "acme").job("j")) {
      ReceiptingToolWrapper.of(job).call(Tool.of("refund"), 4711, () -> "paid");
    }
    List<String> lines = lines(memory, "j");
    openShared(lines.subList(0, 2));
    browser.type("#fingerprint", FINGERPRINT);
    browser.expandAll();
    assertThat(browser.text(".verdict h2")).isEqualTo("This job has no end yet");
    assertThat(browser.text(".outcome")).isEqualTo("No result yet");

    acme.publish("j", lines.subList(2, 4));

    await(".verdict h2", "Verified");
    assertThat(browser.text("[open]")).contains("Succeeded", "paid");
    assertThat(browser.eval("document.activeElement.id")).isEqualTo("fingerprint");
    assertThat(browser.errors).isEmpty();
  }
}
