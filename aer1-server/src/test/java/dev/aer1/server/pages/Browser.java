package dev.aer1.server.pages;

import dev.aer1.canonical.JsonForm;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import dev.aer1.testing.Programs;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;

/** One tab of a real headless Chromium, driven over the DevTools protocol. */
public final class Browser {
  static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("aer1.patience", 180));

  private static Browser shared;

  /** The addresses that the present page asked for, its own included. */
  public final List<String> requests = new CopyOnWriteArrayList<>();

  /** The present page's uncaught errors and breaches of its policy. */
  public final List<String> errors = new CopyOnWriteArrayList<>();

  private final Process process;
  private Connection connection;
  private String session;
  private volatile boolean loaded;

  private Browser(Process process) {
    this.process = process;
  }

  /** Returns the one Chromium of this JVM, which ends with it. */
  public static synchronized Browser shared() throws Exception {
    if (shared == null) {
      // Under target, because Chromium's last processes may still write while a folder is removed.
      shared = start(Files.createTempDirectory(Path.of("target").toAbsolutePath(), "chromium"));
      Runtime.getRuntime().addShutdownHook(new Thread(shared::stop));
    }
    return shared;
  }

  private static Browser start(Path profile) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                Programs.require("chromium"),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--no-proxy-server",
                "--disable-back-forward-cache",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--hide-scrollbars",
                "--remote-debugging-port=0",
                "--user-data-dir=" + profile,
                "about:blank"));
    if (System.getProperty("user.name").equals("root")) {
      command.add(1, "--no-sandbox");
    }
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("HOME", profile.toString());
    Browser browser = new Browser(builder.redirectOutput(profile.resolve("log").toFile()).start());
    try {
      browser.connect(profile.resolve("DevToolsActivePort"));
    } catch (Exception | AssertionError e) {
      browser.stop();
      throw e;
    }
    return browser;
  }

  private void connect(Path portFile) throws Exception {
    await(
        "Chromium to listen",
        () -> Files.exists(portFile) && Files.readAllLines(portFile).size() == 2);
    URI address = URI.create("ws://127.0.0.1:" + String.join("", Files.readAllLines(portFile)));
    connection = new Connection(address, this::receive);
  }

  /** Replaces the tab, and with it whatever was emulated. */
  public void newTab() throws Exception {
    if (session != null) {
      send("Page.close", "{}");
      session = null;
    }
    String target =
        send("Target.createTarget", "{\"url\":\"about:blank\"}").string("targetId").orElseThrow();
    session =
        send("Target.attachToTarget", "{\"flatten\":true,\"targetId\":%s}", target)
            .string("sessionId")
            .orElseThrow();
    for (String domain : List.of("Page", "Network", "Runtime", "Log")) {
      send(domain + ".enable", "{}");
    }
    resize(1200, 900, 1);
  }

  public void resize(int width, int height, double scale) throws Exception {
    send(
        "Emulation.setDeviceMetricsOverride",
        "{\"mobile\":false,\"width\":"
            + width
            + ",\"height\":"
            + height
            + ",\"deviceScaleFactor\":"
            + scale
            + "}");
  }

  /** Returns once the page has loaded and reached a verdict. */
  public void open(URI page) throws Exception {
    navigate(() -> send("Page.navigate", "{\"url\":%s}", page.toString()));
  }

  public void follow(String link) throws Exception {
    navigate(() -> eval("document.querySelector(%s).click()", link));
  }

  public void reload() throws Exception {
    navigate(() -> send("Page.reload", "{}"));
  }

  /** Runs a script that leaves the page, and waits for the next. */
  public void leaveBy(String script) throws Exception {
    navigate(() -> eval(script));
  }

  private void navigate(Callable<?> action) throws Exception {
    requests.clear();
    errors.clear();
    loaded = false;
    action.call();
    await("the page to load", () -> loaded);
    await("a verdict", () -> count("[data-verdict=checking]") == 0);
  }

  /** Evaluates a script, in which each {@code %s} stands for one of the texts, quoted. */
  public String eval(String script, String... texts) throws Exception {
    JsonObject answer =
        send(
            "Runtime.evaluate",
            "{\"awaitPromise\":true,\"returnByValue\":true,\"expression\":%s}",
            Connection.quoting(script, texts));
    if (answer.has("exceptionDetails")) {
      throw new AssertionError(JsonForm.pretty(answer));
    }
    Json value = answer.object("result").get("value");
    return value instanceof JsonString text
        ? text.value()
        : value == null ? "" : JsonForm.LOSSLESS.text(value);
  }

  /** Returns what a reader sees of all the matching elements. */
  public String text(String selector) throws Exception {
    return eval("[...document.querySelectorAll(%s)].map(e => e.innerText).join('\\n')", selector);
  }

  public int count(String selector) throws Exception {
    return Integer.parseInt(eval("document.querySelectorAll(%s).length", selector));
  }

  public void click(String selector) throws Exception {
    eval("document.querySelector(%s).click()", selector);
  }

  /** Replaces the text of a field, as a paste does. */
  public void type(String selector, String text) throws Exception {
    eval("{ const field = document.querySelector(%s); field.focus(); field.select(); }", selector);
    send("Input.insertText", "{\"text\":%s}", text);
  }

  public void pressEnter() throws Exception {
    send(
        "Input.dispatchKeyEvent",
        "{\"type\":\"keyDown\",\"key\":\"Enter\",\"text\":\"\\r\",\"windowsVirtualKeyCode\":13}");
  }

  /** Opens every call, and waits until each is drawn. */
  public void expandAll() throws Exception {
    eval("document.querySelectorAll('details').forEach(call => call.open = true)");
    await("the calls to open", () -> count(".inside:empty") == 0);
  }

  public JsonObject send(String method, String parameters, String... texts) throws Exception {
    return connection.send(session, method, Connection.quoting(parameters, texts));
  }

  public static void await(String what, Callable<Boolean> condition) throws Exception {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!condition.call()) {
      if (Instant.now().isAfter(deadline)) {
        throw new AssertionError("gave up waiting for " + what);
      }
      Thread.sleep(10);
    }
  }

  private void stop() {
    Connection.kill(process);
  }

  private void receive(JsonObject message) {
    JsonObject event = message.object("params");
    switch (message.string("method").orElse("")) {
      case "Page.loadEventFired" -> loaded = true;
      case "Network.requestWillBeSent" ->
          requests.add(event.object("request").string("url").orElseThrow());
      case "Runtime.exceptionThrown", "Runtime.consoleAPICalled" ->
          errors.add(JsonForm.pretty(event));
      case "Log.entryAdded" -> errors.add(event.object("entry").string("text").orElseThrow());
      default -> {}
    }
  }
}
