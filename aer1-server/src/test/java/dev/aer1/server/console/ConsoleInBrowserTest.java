package dev.aer1.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.aer1.journal.Ending;
import dev.aer1.journal.Job;
import dev.aer1.journal.Keep;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Tool;
import dev.aer1.journal.audit.Audit;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Outcome;
import dev.aer1.server.JournalServer;
import dev.aer1.server.Tokens;
import dev.aer1.server.pages.Browser;
import dev.aer1.verify.Identity;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ConsoleInBrowserTest extends WithAConsole {
  private Browser browser;

  /** The headers of each request that the neighbour got. */
  private final List<String> overheard = new CopyOnWriteArrayList<>();

  @BeforeEach
  void openTab() throws Exception {
    browser = Browser.shared();
    browser.newTab();
  }

  @Test
  void aReaderFindsACallByKeyboardAndReachesItInItsCheckedJob() throws Exception {
    threeRefunds();
    URI home = console().home();
    open(home);
    browser.send("Input.dispatchKeyEvent", "{\"type\":\"keyDown\",\"key\":\"/\",\"text\":\"/\"}");
    browser.send("Input.insertText", "{\"text\":\"provider 4712\"}");
    browser.pressEnter();
    awaitOne(".chips");
    awaitOne("#list .open");

    assertThat(browser.eval("location.href")).isEqualTo(home + "/calls?q=provider+4712");
    assertThat(browser.errors).isEmpty();
    assertThat(browser.requests).allMatch(url -> url.matches("data:.*|\\Q" + home + "\\E.*"));
    assertThat(browser.eval("document.querySelector('.refine select').checkVisibility()"))
        .isEqualTo("true");
    browser.follow(".open");
    awaitOne("details[open]");
    assertThat(browser.text("details[open]")).contains("refund_order", "answered 503");
    assertThat(browser.text(".verdict h2")).startsWith("Intact");
    assertThat(browser.eval("[...document.links].map(link => link.href).join(' ')"))
        .contains(home + "/jobs ", "/ticket-4712/report", "/ticket-4712/calls.csv");
    assertThat(browser.errors).isEmpty();
    browser.type("#fingerprint", SupportDesk.SIGNER.key().publicKey().id());
    open(URI.create(home + "/jobs/ticket-4711"));
    assertThat(browser.text(".verdict")).startsWith("Verified").contains("no entry is missing");
  }

  @Test
  void aCommandThatFailedInATerminalSaysWhyAndItsCloserClaimsNoMoreThanItKnew() throws Exception {
    desk.journal
        .job("shell")
        .observe(Tool.of("git").keep(Keep.ALL), "shell", 1)
        .end(
            Ending.of(Outcome.FAILED)
                .withError("exit code 128")
                .withOutputs(Map.of("stdout", "a\r\nfatal: no\r\n", "stderr_in_stdout", true)));
    desk.close();
    try (SupportDesk later = new SupportDesk(store, Instant.parse("2026-03-03T09:00:00Z"))) {
      later.journal.job("shell").close();
    }
    open(URI.create(console().home() + "/calls"));

    assertThat(browser.text(".why")).isEqualTo("exit code 128: fatal: no");
    browser.follow(".open");
    browser.type("#fingerprint", SupportDesk.SIGNER.key().publicKey().id());
    assertThat(browser.eval("document.querySelector('.why').textContent"))
        .isEqualTo("exit code 128: fatal: no");
    assertThat(browser.text(".verdict")).startsWith("Verified").doesNotContain("no entry is");
  }

  @Test
  void noListLooksVerifiedOrOverflowsAPhoneAndAPrintNamesItsFilters() throws Exception {
    threeRefunds();
    try (Job job = desk.journal.job("long", "W".repeat(5000), Map.of())) {
      ReceiptingToolWrapper.of(job).call(Tool.of("w".repeat(120)), "W".repeat(5000), () -> 7);
    }
    URI home = console().home();
    browser.resize(360, 800, 1);
    for (String view : List.of("/jobs", "/calls?outcome=succeeded")) {
      open(URI.create(home + view));
      assertThat(browser.text("main")).contains("As recorded, not checked");
      assertThat(browser.text("body").toLowerCase(Locale.ROOT)).doesNotContain("verified");
      assertThat(
              browser.eval(
                  "[...document.querySelectorAll('main *')].some(e => getComputedStyle(e).color == 'rgb(19, 115, 63)')"))
          .isEqualTo("false");
      assertThat(browser.eval("document.documentElement.scrollWidth")).isEqualTo("360");
    }
    browser.send("Emulation.setEmulatedMedia", "{\"media\":\"print\"}");

    assertThat(browser.text("body")).contains("Outcome: succeeded").doesNotContain("Download CSV");
  }

  @Test
  void aSumAfterRightToLeftWordsReadsAsItWasRecorded() throws Exception {
    try (Job job = desk.journal.job("rtl", "סכום 10 - 3 = 7", Map.of())) {
      ReceiptingToolWrapper.of(job).call(Tool.of("add"), "שלום 10 - 3 = 7", () -> 7);
    }
    open(URI.create(console().home() + "/calls"));
    String leftToRight =
        """
        [...document.querySelectorAll('td.what small bdo, td.job bdo')].map(({lastChild: sum}) => {
          const lefts = [...sum.data.matchAll(/\\d/g)].map(({index}) => {
            const range = new Range();
            range.setStart(sum, index);
            range.setEnd(sum, index + 1);
            return range.getBoundingClientRect().left;
          });
          return lefts.length == 4 && lefts.every((left, i) => i == 0 || left > lefts[i - 1]);
        })
        """;

    assertThat(browser.eval(leftToRight)).isEqualTo("[true,true]");
  }

  @Test
  void aSlowStoreHoldsUpNoViewAndItsPartsArriveByThemselves() throws Exception {
    threeRefunds();
    CountDownLatch ready = new CountDownLatch(1);
    JournalStore slow =
        (JournalStore)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {JournalStore.class},
                (proxy, method, arguments) -> {
                  if (Thread.currentThread().getName().equals("aer1-console")) {
                    ready.await();
                  }
                  return method.invoke(store, arguments);
                });
    browser.open(console(slow, Audit.trusting(KEY)).home());

    assertThat(browser.text("main")).contains("There is no verdict yet", "Reading the store");
    browser.type("[type=search]", "half a thou");
    ready.countDown();
    Browser.await("all parts", () -> browser.count("[data-pending]") == 0);
    assertThat(browser.text("#verdict h2")).isEqualTo("Audit: intact, but not verified");
    assertThat(browser.eval("document.querySelector('#verdict').dataset.verdict"))
        .isEqualTo("intact");
    assertThat(browser.count(".plot, .open")).isEqualTo(5);
    assertThat(browser.eval("document.activeElement.value")).isEqualTo("half a thou");
    assertThat(browser.errors).isEmpty();
  }

  @Test
  void aServerOnAnotherPortLearnsNoSecretAndItsPageCanReadNothing() throws Exception {
    threeRefunds();
    URI home = console().home();
    URI neighbour = neighbour();
    open(home);
    goTo(neighbour);

    assertThat(overheard.toString()).contains("Host").doesNotContain("aer1s_", "Referer", "Cookie");
    assertThat(browser.eval("document.referrer")).isEmpty();
    for (String mode : List.of("cors", "no-cors")) {
      assertThat(
              browser.eval(
                  "fetch(%s, {mode: %s}).then(() => 'read', () => 'refused')",
                  home + "/calls.csv", mode))
          .isEqualTo("refused");
    }
  }

  @Test
  void anOwnerSignsInReachesTheViewThatWasAskedForAndSignsOut() throws Exception {
    String token = Tokens.in(store).create("acme", KEY);
    JournalServer server =
        JournalServer.builder().store(store).identity(Identity.generate()).port(0).start();
    opened.add(server);
    open(URI.create(server.baseUrl() + "/console/of-a-colleague/calls?q=4711"));
    browser.type("[name=token]", token);
    browser.pressEnter();
    awaitOne(".chips");
    URI view = URI.create(browser.eval("location.href"));

    assertThat(view.toString()).matches(".*/console/[0-9a-f]{40}/calls\\?q=4711");
    assertThat(browser.eval("document.cookie")).isEmpty();
    goTo(neighbour().resolve("/console/"));
    assertThat(overheard.toString()).contains("Host").doesNotContain("aer1_console", "Referer");
    open(view);
    browser.follow(".tabs button");
    open(view);
    assertThat(browser.text("h1")).isEqualTo("Sign in");
  }

  private void open(URI view) throws Exception {
    browser.open(view);
    Browser.await("all parts", () -> browser.count("[data-pending]") == 0);
  }

  private void goTo(URI page) throws Exception {
    browser.eval(
        "document.body.append(Object.assign(document.createElement('a'), {id: 'away', href: %s}))",
        page.toString());
    browser.follow("#away");
  }

  private void awaitOne(String selector) throws Exception {
    Browser.await(selector, () -> browser.count(selector) == 1);
  }

  private URI neighbour() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          overheard.add(exchange.getRequestHeaders().entrySet().toString());
          byte[] page = "<!doctype html><link rel=icon href=data:,>".getBytes(UTF_8);
          exchange.sendResponseHeaders(200, page.length);
          exchange.getResponseBody().write(page);
          exchange.close();
        });
    server.start();
    opened.add(() -> server.stop(0));
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/");
  }
}
