package dev.aer1.server.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.model.Receipt;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Draws the pages into target/screenshots, for whoever changes their design to look at. */
@Tag("soak")
class ScreenshotsTest extends InABrowser {
  @Test
  void everyLookIsDrawnWithoutAnError() throws Exception {
    browser.resize(1120, 1000, 1.5);
    open(report(Jobs.REFUND));
    trustTheSigner();
    browser.eval("document.activeElement.blur()");
    save("timeline.png", "Page.captureScreenshot", "{}");
    browser.click(".call:nth-child(6) summary");
    save("print.pdf", "Page.printToPDF", "{}");

    browser.resize(1120, 940, 1);
    browser.send(
        "Emulation.setEmulatedMedia",
        "{\"features\":[{\"name\":\"prefers-color-scheme\",\"value\":\"dark\"}]}");
    open(report(Jobs.editLine(Jobs.REFUND, 6, line -> line.replace("3.1.0", "3.2.0"))));
    browser.click(".verdict button");
    saveWhole("dark-broken.png");

    browser.send("Emulation.setEmulatedMedia", "{\"features\":[]}");
    Receipt receipt = Receipt.of(Jobs.parse(Jobs.REFUND.lines().toList().get(5)));
    open(Pages.forSite("Acme").receipt(receipt, List.of(Jobs.KEY), List.of(), PagesTest.LINKS));
    saveWhole("receipt.png");

    open(
        Pages.forSite("Acme")
            .timeline(
                Jobs.stored(Jobs.ofLength(205)), List.of(Jobs.KEY), List.of(), 201, PagesTest.LINKS)
            .orElseThrow());
    saveWhole("paged.png");

    open(
        html(
            reportFile(Jobs.editRecord(Jobs.VARIED, 9, line -> line.without("canonical_bytes")))
                .with(
                    JobNotes.NONE.withErasure(
                        9, 9, Instant.now(), "The customer asked to be forgotten"))));
    browser.click(".call:nth-child(6) summary");
    saveWhole("varied.png");
    search("lamp 4711");
    browser.click(".call summary");
    saveWhole("search.png");
    open(report(Jobs.editLines(Jobs.REFUND, lines -> lines.remove(3))));
    saveWhole("missing.png");
    open(report(Jobs.REFUND).substring(0, 70_000));
    Browser.await("the notice", () -> browser.eval("document.getAnimations().length").equals("0"));
    saveWhole("incomplete.png");

    browser.resize(390, 800, 1);
    open(report(Jobs.editLines(Jobs.REFUND, lines -> lines.subList(10, 13).clear())));
    browser.click(".call:nth-child(3) summary");
    saveWhole("phone.png");
  }

  private static void saveWhole(String name) throws Exception {
    String size =
        browser.eval(
            "`\"width\":${innerWidth},\"height\":${document.documentElement.scrollHeight}`");
    save(
        name,
        "Page.captureScreenshot",
        "{\"captureBeyondViewport\":true,\"clip\":{\"x\":0,\"y\":0,\"scale\":1," + size + "}}");
  }

  private static void save(String name, String method, String parameters) throws Exception {
    Browser.await("open calls to be drawn", () -> browser.count("[open] .inside:empty") == 0);
    byte[] bytes =
        Base64.getDecoder().decode(browser.send(method, parameters).string("data").orElseThrow());
    Files.write(Files.createDirectories(Path.of("target", "screenshots")).resolve(name), bytes);
    assertThat(browser.errors).isEmpty();
  }
}
