package com.example;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.aer1.canonical.JsonReader;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Speaks OpenAI's chat completions on loopback. It asks for lookup, then refund, then answers. */
final class OpenAiServer implements AutoCloseable {
  static final List<String> TOOLS = List.of("lookup", "refund");

  /** The messages that each response answered, by its id. */
  final Map<String, List<Json>> prompts = new ConcurrentHashMap<>();

  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);

  OpenAiServer() throws IOException {
    server.createContext("/", this::answer);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    JsonObject request = (JsonObject) JsonReader.read(exchange.getRequestBody().readAllBytes());
    List<Json> messages = request.array("messages");
    int round = 0;
    for (Json message : messages) {
      String role = ((JsonObject) message).requiredString("role");
      round = role.equals("user") ? 0 : role.equals("tool") ? round + 1 : round;
    }
    String id = "chatcmpl-" + UUID.randomUUID().toString().replace("-", "");
    prompts.put(id, messages);

    boolean done = round == TOOLS.size();
    String message =
        done
            ? "{'role':'assistant','content':'Done'}"
            : "{'role':'assistant','tool_calls':[{'index':0,'id':'call_%d','type':'function','function':{'name':'%s','arguments':'{\\'order\\':7}'}}]}"
                .formatted(round, TOOLS.get(round));
    String head = "{'id':'" + id + "','created':1,'model':'gpt-test-2027',";
    String finish = "'finish_reason':'" + (done ? "stop" : "tool_calls") + "'";
    String usage =
        "'usage':{'prompt_tokens':%d,'completion_tokens':%d,'total_tokens':%d}"
            .formatted(100 + round, 10 + round, 110 + 2 * round);
    boolean stream = request.get("stream") == JsonLiteral.TRUE;
    String chunk = "data: " + head + "'object':'chat.completion.chunk','choices':[%s]%s}\n\n";
    String body =
        stream
            ? chunk.formatted("{'index':0,'delta':" + message + "}", "")
                + chunk.formatted("{'index':0,'delta':{}," + finish + "}", "")
                + chunk.formatted("", "," + usage)
                + "data: [DONE]\n\n"
            : "%s'object':'chat.completion','choices':[{'index':0,'message':%s,%s}],%s}"
                .formatted(head, message, finish, usage);
    try (exchange) {
      exchange
          .getResponseHeaders()
          .set("Content-Type", stream ? "text/event-stream" : "application/json");
      exchange.sendResponseHeaders(200, 0);
      exchange.getResponseBody().write(body.replace('\'', '"').getBytes(UTF_8));
    }
  }
}
