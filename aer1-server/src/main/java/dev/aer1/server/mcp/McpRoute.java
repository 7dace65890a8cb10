package dev.aer1.server.mcp;

import dev.aer1.canonical.JsonReader;
import dev.aer1.model.FormatException;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonObject;
import dev.aer1.server.Token;
import dev.aer1.server.http.ApiException.Code;
import dev.aer1.server.http.Exchange;
import dev.aer1.server.http.Router;
import dev.aer1.server.mcp.McpMessage.Reply;
import dev.aer1.server.routes.TokenAccess;
import dev.aer1.server.routes.Urls;
import dev.aer1.server.state.Jobs;
import dev.aer1.server.write.Logging;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** MCP over Streamable HTTP, with plain JSON answers and no session. */
public final class McpRoute {
  private static final int BODY_BYTES = 4 << 20;
  private static final int MOST_IN_A_BATCH = 100;

  private final McpTools tools;
  private final String origin;
  private final TokenAccess access;
  private final BiConsumer<String, Throwable> failures;

  public McpRoute(
      Jobs jobs,
      Logging logging,
      Urls urls,
      TokenAccess access,
      BiConsumer<String, Throwable> failures) {
    this.tools = new McpTools(jobs, logging, urls, failures);
    this.origin = urls.origin();
    this.access = access;
    this.failures = failures;
  }

  public void addTo(Router router) {
    // MCP clients take any status but 200 for a broken transport, and some end their session.
    add(router, "/mcp", 200);
    add(router, "/api/mcp", Code.IDEMPOTENCY_CONFLICT.status);
  }

  private void add(Router router, String path, int conflictStatus) {
    Router.Action authorized =
        access.write(
            BODY_BYTES,
            (exchange, token, body) -> {
              Reply reply = answer(exchange, token, body);
              if (reply.json() == null) {
                exchange.empty(reply.status());
              } else {
                exchange.json(
                    isConflict(reply.json()) ? conflictStatus : reply.status(), reply.json());
              }
            });
    router.add(
        "POST",
        path,
        exchange -> {
          if (!exchange.header("Origin").orElse(origin).equalsIgnoreCase(origin)) {
            throw Code.ORIGIN_REFUSED.because("pages of another origin may not call this server");
          }
          authorized.answer(exchange);
        });
  }

  private Reply answer(Exchange exchange, Token token, byte[] body) throws IOException {
    Json json;
    try {
      json = read(body);
    } catch (FormatException e) {
      return new McpMessage(exchange, JsonObject.EMPTY)
          .error(400, McpMessage.PARSE_ERROR, "the body cannot be read as JSON: " + e.getMessage());
    }
    McpMessage message = new McpMessage(exchange, json);
    if (!(json instanceof JsonArray batch)) {
      return message.answer(tools, token);
    } else if (!message.version().equals(McpMessage.WITH_BATCHES)) {
      return message.invalid("only revision " + McpMessage.WITH_BATCHES + " has batches");
    } else if (batch.items().isEmpty() || batch.items().size() > MOST_IN_A_BATCH) {
      return message.invalid("a batch has from 1 to " + MOST_IN_A_BATCH + " messages");
    }
    return answerAll(exchange, token, batch.items());
  }

  /** A batch has the limits of a record too, which the first reading has then checked. */
  private static Json read(byte[] body) {
    try {
      return JsonReader.record(body);
    } catch (FormatException e) {
      if (e.rule().equals("limit")) {
        throw e;
      }
      return JsonReader.read(body);
    }
  }

  private Reply answerAll(Exchange exchange, Token token, List<Json> batch) {
    if (batch.size() > 1) {
      access.countWrites(exchange, token, batch.size() - 1);
    }
    List<Json> replies = new ArrayList<>();
    boolean hasRequest = false;
    for (Json item : batch) {
      McpMessage message = new McpMessage(exchange, item);
      hasRequest |= message.isRequest();
      Json reply = answerInBatch(message, token).json();
      if (reply != null) {
        replies.add(reply);
      }
    }
    return replies.isEmpty()
        ? Reply.ACCEPTED
        : new Reply(hasRequest ? 200 : 400, new JsonArray(replies));
  }

  /** One message's failure must not cost the client the receipts of those before it. */
  private Reply answerInBatch(McpMessage message, Token token) {
    try {
      return message.isHandshake()
          ? message.invalid("initialize cannot be part of a batch")
          : message.answer(tools, token);
    } catch (IOException | RuntimeException e) {
      failures.accept("a message of an MCP batch failed", e);
      return message.error(200, McpMessage.INTERNAL_ERROR, Router.refusalFor(e).message());
    }
  }

  private static boolean isConflict(Json reply) {
    return reply instanceof JsonObject single
        && single
            .object("result")
            .object("structuredContent")
            .object("error")
            .string("code")
            .filter(Code.IDEMPOTENCY_CONFLICT.word()::equals)
            .isPresent();
  }
}
