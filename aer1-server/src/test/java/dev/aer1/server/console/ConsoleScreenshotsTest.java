package dev.aer1.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.Erasure;
import dev.aer1.journal.Retirement;
import dev.aer1.journal.audit.Audit;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.server.pages.Browser;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Base64;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Draws the console of some thousands of jobs into target/screenshots, to be looked at. */
@Tag("soak")
class ConsoleScreenshotsTest extends WithAConsole {
  private Browser browser;

  @Test
  void everyLookIsDrawnWithoutAnError() throws Exception {
    desk.workUntil(LocalDate.of(2026, 4, 14), 80);
    Erasure.because("The customer asked for it").job("ticket-5120").run(desk.journal);
    Retirement.because("Recorded twice by mistake").job("ticket-4002").run(desk.journal);
    Audit audit = Audit.trusting(KEY).withCheckpoint(desk.journal.ledger().checkpoint());
    String home = console(store, audit).home().toString();
    browser = Browser.shared();
    browser.newTab();
    browser.resize(1180, 900, 1);
    draw("overview", home);
    draw("search", home + "/calls?q=4711");
    draw("calls", home + "/calls?tool=refund_order&from=2026-04-03&to=2026-04-03");
    draw("audit", home + "/audit");
    draw("empty", console(JournalStore.memory(), Audit.keyless()).home().toString());
    browser.resize(390, 800, 1);
    draw("phone-overview", home);
    draw("phone-unknown", home + "/calls?outcome=unknown");
    draw("phone-audit", home + "/audit");
    browser.resize(1180, 900, 1);
    browser.send(
        "Emulation.setEmulatedMedia",
        "{\"features\":[{\"name\":\"prefers-color-scheme\",\"value\":\"dark\"}]}");
    draw("dark-overview", home);
    save("print.pdf", "Page.printToPDF", "{}");
    draw("dark-jobs", home + "/jobs");
  }

  private void draw(String name, String url) throws Exception {
    browser.open(URI.create(url));
    Browser.await("all parts", () -> browser.count("[data-pending]") == 0);
    String size =
        browser.eval(
            "`\"width\":${innerWidth},\"height\":${Math.min(1700, document.body.scrollHeight)}`");
    save(
        name + ".png",
        "Page.captureScreenshot",
        "{\"captureBeyondViewport\":true,\"clip\":{\"x\":0,\"y\":0,\"scale\":1," + size + "}}");
  }

  private void save(String name, String method, String parameters) throws Exception {
    byte[] bytes =
        Base64.getDecoder().decode(browser.send(method, parameters).string("data").orElseThrow());
    Path folder = Files.createDirectories(Path.of("target", "screenshots"));
    Files.write(folder.resolve("console-" + name), bytes);
    assertThat(browser.errors).isEmpty();
  }
}
