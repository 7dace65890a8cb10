package dev.aer1.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.client.internal.ServerSentEvents;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.io.IOException;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Calls a server's tools with JSON-RPC over Streamable HTTP. Thread-safe. */
final class McpCalls {
  /** The argument that carries the hosted service's secret. */
  static final String KEY = "_zambo_key";

  private static final String SESSION = "Mcp-Session-Id";
  private static final String EVENTS = "text/event-stream";

  private final Transport transport;
  private final @Nullable String key;
  private final AtomicLong ids = new AtomicLong();
  private final AtomicReference<@Nullable String> session = new AtomicReference<>();

  McpCalls(Transport transport, @Nullable String key) {
    this.transport = transport;
    this.key = key;
  }

  ToolAnswer call(String tool, JsonObject arguments, Transport.Kind kind) throws IOException {
    if (arguments.has(KEY)) {
      throw new IllegalArgumentException(
          "give " + KEY + " to the builder's zamboKey, which keeps it out of messages");
    }
    long id = ids.incrementAndGet();
    JsonObject params =
        JsonObject.builder()
            .put("name", tool)
            .put("arguments", key == null ? arguments : arguments.with(KEY, new JsonString(key)))
            .build();
    JsonObject message =
        JsonObject.builder()
            .put("jsonrpc", "2.0")
            .put("id", id)
            .put("method", "tools/call")
            .put("params", params)
            .build();
    Request.Builder request =
        transport
            .authorized(transport.url("mcp"))
            .header("Accept", "application/json, " + EVENTS)
            .post(Transport.body(message));
    String known = session.get();
    if (known != null) {
      try {
        return transport.send(
            request.header(SESSION, known).build(), kind, answer -> read(answer, id));
      } catch (ClientException e) {
        // By MCP, a 404 says that the session has ended and the request was not taken.
        if (e.status != 404 || e.answer != null) {
          throw e;
        }
        session.compareAndSet(known, null);
      }
    }
    return transport.send(request.removeHeader(SESSION).build(), kind, answer -> read(answer, id));
  }

  private ToolAnswer read(Answer answer, long id) throws IOException {
    Response response = answer.response();
    String given = response.header(SESSION);
    if (given != null && given.matches("[!-~]{1,1024}")) {
      session.set(given);
    }
    // A refusal may come as a result under a 4xx status, so the body is read first.
    JsonObject reply = reply(answer, id);
    if (isFor(reply, id) && reply.get("result") instanceof JsonObject result) {
      ToolAnswer tool = new ToolAnswer(result, transport);
      if (response.isSuccessful() && result.get("isError") != JsonLiteral.TRUE) {
        return tool;
      }
      ClientException refusal = answer.refusal(result.object("structuredContent"));
      refusal.answer = tool;
      // A tool that fails without a refusal's code may have done half of its work.
      refusal.uncertain |= refusal.code == null;
      throw refusal;
    } else if (!response.isSuccessful() || reply.has("error")) {
      throw answer.refusal(reply);
    }
    throw answer.bad("no JSON-RPC reply to the call");
  }

  private static JsonObject reply(Answer answer, long id) throws IOException {
    Response response = answer.response();
    MediaType type = response.body().contentType();
    if (type == null || !EVENTS.equals(type.type() + "/" + type.subtype())) {
      return Answer.object(answer.bytes(Answer.JSON_BYTES)).orElse(JsonObject.EMPTY);
    }
    // Passes over notifications, and stops at the reply: a server may leave the stream open.
    ServerSentEvents events = new ServerSentEvents(answer.stream(Answer.JSON_BYTES));
    for (String data; (data = events.next()) != null; ) {
      JsonObject message = Answer.object(data.getBytes(UTF_8)).orElse(JsonObject.EMPTY);
      if (isFor(message, id) || (message.get("id") == JsonLiteral.NULL && message.has("error"))) {
        return message;
      }
    }
    return JsonObject.EMPTY;
  }

  /** A request of the server's may have the same id, but has a method. */
  private static boolean isFor(JsonObject message, long id) {
    return message.integer("id").equals(OptionalLong.of(id)) && !message.has("method");
  }
}
