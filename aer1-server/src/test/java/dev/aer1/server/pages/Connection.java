package dev.aer1.server.pages;

import dev.aer1.canonical.JsonForm;
import dev.aer1.canonical.JsonReader;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Commands and events as JSON over a WebSocket, as Chromium's and Firefox's protocols have them.
 */
final class Connection implements WebSocket.Listener {
  private final Map<Long, CompletableFuture<JsonObject>> answers = new ConcurrentHashMap<>();
  private final StringBuilder text = new StringBuilder();
  private final Consumer<JsonObject> events;
  private final WebSocket socket;
  private long lastId;

  Connection(URI address, Consumer<JsonObject> events) throws Exception {
    this.events = events;
    socket = HttpClient.newHttpClient().newWebSocketBuilder().buildAsync(address, this).get();
  }

  /** Puts each text, quoted, in the place of a {@code %s}. */
  static String quoting(String format, String... texts) {
    return String.format(
        format,
        List.of(texts).stream()
            .map(text -> JsonForm.SECTION_7_1.text(new JsonString(text)))
            .toArray());
  }

  static void kill(Process browser) {
    List<ProcessHandle> all = new ArrayList<>(browser.descendants().toList());
    all.add(0, browser.toHandle());
    all.forEach(ProcessHandle::destroyForcibly);
    browser.onExit().join();
  }

  /** Sends a command, to a session unless that is null, and returns its result. */
  JsonObject send(String session, String method, String parameters) throws Exception {
    JsonObject.Builder message =
        JsonObject.builder()
            .put("id", ++lastId)
            .put("method", method)
            .put("params", JsonReader.read(parameters));
    if (session != null) {
      message.put("sessionId", session);
    }
    CompletableFuture<JsonObject> pending = new CompletableFuture<>();
    answers.put(lastId, pending);
    socket.sendText(JsonForm.LOSSLESS.text(message.build()), true).get();
    JsonObject answer = pending.get(Browser.PATIENCE.toSeconds(), TimeUnit.SECONDS);
    if (answer.has("error")) {
      throw new IOException(method + ": " + JsonForm.pretty(answer));
    }
    return answer.object("result");
  }

  @Override
  public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
    text.append(part);
    if (last) {
      JsonObject message = (JsonObject) JsonReader.read(text.toString());
      text.setLength(0);
      if (message.has("method")) {
        events.accept(message);
      } else {
        answers.remove(message.integer("id").orElseThrow()).complete(message);
      }
    }
    from.request(1);
    return null;
  }
}
