package dev.aer1.server.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a fresh tab of Chromium. */
abstract class InABrowser {
  static Browser browser;

  @TempDir Path folder;

  @BeforeAll
  static void startBrowser() throws Exception {
    browser = Browser.shared();
  }

  @BeforeEach
  void openTab() throws Exception {
    browser.newTab();
  }

  static String report(String journal) throws IOException {
    return html(reportFile(journal));
  }

  static ReportFile reportFile(String journal) throws IOException {
    ByteArrayInputStream in = new ByteArrayInputStream(journal.getBytes(UTF_8));
    return ReportFile.of(in, List.of(Jobs.KEY, Jobs.SECOND_KEY));
  }

  static String html(ReportFile report) {
    return new String(report.toHtml(), UTF_8);
  }

  static void search(String words) throws Exception {
    browser.type(".filters input", words);
  }

  static void awaitText(String selector, String text) throws Exception {
    Browser.await(text, () -> browser.text(selector).contains(text));
  }

  void open(String html) throws Exception {
    browser.open(Files.writeString(Files.createTempFile(folder, "page", ".html"), html).toUri());
  }

  static void trustTheSigner() throws Exception {
    browser.type("#fingerprint", Jobs.KEY.id());
  }

  static void beforeEachPage(String script) throws Exception {
    browser.send("Page.addScriptToEvaluateOnNewDocument", "{\"source\":%s}", script);
  }

  static String verdict() throws Exception {
    return browser.eval("document.querySelector('.indicator').dataset.verdict");
  }
}
