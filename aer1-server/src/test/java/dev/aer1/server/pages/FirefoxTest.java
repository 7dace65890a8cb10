package dev.aer1.server.pages;

import static dev.aer1.server.pages.Jobs.REFUND;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonForm;
import dev.aer1.model.json.JsonObject;
import dev.aer1.testing.Programs;
import dev.aer1.verify.Report;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Firefox, driven over WebDriver BiDi, gives the verdicts that the Java verifier gives. */
@Tag("soak")
class FirefoxTest {
  /** No name resolves, and nothing runs in the background. */
  private static final String PREFERENCES =
      """
      user_pref("network.dns.disabled", true);
      user_pref("network.trr.mode", 5);
      user_pref("network.proxy.type", 0);
      user_pref("network.captive-portal-service.enabled", false);
      user_pref("network.connectivity-service.enabled", false);
      user_pref("browser.safebrowsing.update.enabled", false);
      user_pref("browser.region.update.enabled", false);
      user_pref("datareporting.policy.dataSubmissionEnabled", false);
      user_pref("datareporting.healthreport.uploadEnabled", false);
      user_pref("services.settings.server", "data:,#remote-settings-dummy/v1");
      user_pref("app.shield.optoutstudies.enabled", false);
      user_pref("nimbus.rollouts.enabled", false);
      user_pref("app.normandy.enabled", false);
      user_pref("dom.push.connection.enabled", false);
      user_pref("extensions.update.enabled", false);
      user_pref("media.gmp-manager.updateEnabled", false);
      """;

  private static final String JUDGE =
      """
      (async () => {
        while (!document.querySelector("#fingerprint") || document.querySelector("[data-verdict=checking]")) {
          await new Promise((resume) => setTimeout(resume, 10));
        }
        const field = document.querySelector("#fingerprint");
        field.value = %s;
        field.dispatchEvent(new Event("input"));
        const { verdict, entry } = document.querySelector(".indicator").dataset;
        return verdict + entry;
      })()
      """;

  private static Process firefox;
  private static Connection connection;
  private static String tab;

  @TempDir Path folder;

  @BeforeAll
  static void startFirefox() throws Exception {
    String program = Programs.require("firefox-esr");
    Path profile = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "firefox");
    Files.writeString(profile.resolve("user.js"), PREFERENCES);
    ProcessBuilder builder =
        new ProcessBuilder(
            program,
            "--headless",
            "--no-remote",
            "--profile",
            profile.toString(),
            "--remote-debugging-port=0",
            "about:blank");
    builder.environment().put("HOME", profile.toString());
    builder.environment().put("MOZ_REMOTE_SETTINGS_DEVTOOLS", "1"); // Lets that server be replaced.
    firefox =
        builder.redirectErrorStream(true).redirectOutput(profile.resolve("log").toFile()).start();
    Path server = profile.resolve("WebDriverBiDiServer.json");
    Browser.await(
        "Firefox to listen", () -> Files.exists(server) && Files.readString(server).contains("}"));
    long port = Jobs.parse(Files.readString(server)).integer("ws_port").orElseThrow();
    connection = new Connection(URI.create("ws://127.0.0.1:" + port + "/session"), event -> {});
    send("session.new", "{\"capabilities\":{}}");
    tab = send("browsingContext.create", "{\"type\":\"tab\"}").requiredText("context");
  }

  @AfterAll
  static void stopFirefox() {
    if (firefox != null) {
      Connection.kill(firefox);
    }
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("dev.aer1.server.pages.AgreementTest#journals")
  void firefoxJudgesAsTheVerifierDoes(String rule, String journal) throws Exception {
    Report report = Verifier.trusting(Jobs.KEY, Jobs.SECOND_KEY).verify(journal.getBytes(UTF_8));
    String entry =
        report.verdict() == Verdict.FAILED ? Long.toString(report.reasons().get(0).seq()) : "";

    assertThat(judged(InABrowser.report(journal)))
        .as(rule)
        .isEqualTo(report.verdict().word() + entry);
  }

  @Test
  void firefoxReadsACompressedJournal() throws Exception {
    String padded = Jobs.editLine(REFUND, 5, line -> line + " ".repeat(6 << 20));

    assertThat(judged(InABrowser.report(padded))).isEqualTo("verified");
  }

  @Test
  void firefoxSaysThatACutOffFileIsIncomplete() throws Exception {
    String html = InABrowser.report(REFUND);
    for (int end : new int[] {70_000, html.length() - 8_000}) {
      open(html.substring(0, end));

      Browser.await(
          "the notice",
          () -> eval("document.body.innerText").startsWith("This file is incomplete"));
    }
  }

  private String judged(String html) throws Exception {
    open(html);
    return eval(Connection.quoting(JUDGE, Jobs.KEY.id() + " " + Jobs.SECOND_KEY.id()));
  }

  private void open(String html) throws Exception {
    URI page = Files.writeString(Files.createTempFile(folder, "page", ".html"), html).toUri();
    send(
        "browsingContext.navigate",
        "{\"context\":%s,\"url\":%s,\"wait\":\"complete\"}",
        tab,
        page.toString());
  }

  private static String eval(String script) throws Exception {
    JsonObject answer =
        send(
            "script.evaluate",
            "{\"target\":{\"context\":%s},\"awaitPromise\":true,\"expression\":%s}",
            tab,
            script);
    return answer.object("result").string("value").orElseGet(() -> JsonForm.pretty(answer));
  }

  private static JsonObject send(String method, String parameters, String... texts)
      throws Exception {
    return connection.send(null, method, Connection.quoting(parameters, texts));
  }
}
