package dev.aer1.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonReader;
import dev.aer1.model.json.JsonArray;
import dev.aer1.model.json.JsonLiteral;
import dev.aer1.model.json.JsonObject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What each revision of MCP demands of a server. JSON is written with apostrophes for quotes. */
class McpRevisionsTest extends OnAServer {
  private static final String VERSION = "MCP-Protocol-Version";
  private static final String META =
      ",'_meta':{'io.modelcontextprotocol/protocolVersion':'2026-07-28','io.modelcontextprotocol/clientCapabilities':{}}";
  private static final String PING = "{'jsonrpc':'2.0','id':'p','method':'ping'}";
  private static final String NOTIFICATION =
      "{'jsonrpc':'2.0','method':'notifications/initialized'}";

  private static String report(int id, String job, int inputs, String meta) {
    return ("{'jsonrpc':'2.0','id':%d,'method':'tools/call','params':{'name':'journal_log','arguments':"
            + "{'job_id':'%s','tool_name':'t','executor_identity':'a','idempotency_key':'k','inputs':%d}%s}}")
        .formatted(id, job, inputs, meta);
  }

  private static Visitor.Answer post(Visitor caller, String body, String... headers) {
    return caller.send("POST", "/mcp", body.replace('\'', '"'), headers);
  }

  private Visitor.Answer stateless(String body, String method, String name) {
    List<String> headers = new ArrayList<>(List.of(VERSION, "2026-07-28"));
    if (method != null) {
      headers.addAll(List.of("Mcp-Method", method));
    }
    if (name != null) {
      headers.addAll(List.of("Mcp-Name", name));
    }
    return post(acme, body, headers.toArray(String[]::new));
  }

  private static String batch(String... messages) {
    return "[" + String.join(",", messages) + "]";
  }

  private static String fault(Visitor.Answer answer) {
    return answer.status() + " " + answer.json().object("error").integer("code").orElse(0);
  }

  /** Returns each reply's error code, or 0 for a result. */
  private static List<Long> codes(Visitor.Answer answer) {
    return ((JsonArray) JsonReader.read(answer.body()))
        .items().stream()
            .map(reply -> ((JsonObject) reply).object("error").integer("code").orElse(0))
            .toList();
  }

  @Test
  void aReusedKeyIsAToolErrorInA200ExceptOnTheHostedServicesPath() {
    post(acme, report(1, "j", 1, "")).receipt();
    Visitor.Answer conflict = post(acme, report(2, "j", 2, ""));
    assertThat(conflict.status()).isEqualTo(200);
    assertThat(conflict.json().object("result").get("isError")).isEqualTo(JsonLiteral.TRUE);
    Visitor.Answer hosted = acme.send("POST", "/api/mcp", report(2, "j", 2, "").replace('\'', '"'));
    assertThat(hosted.status()).isEqualTo(409);
    assertThat(hosted.body()).isEqualTo(conflict.body()).contains("idempotency_conflict");
  }

  @Test
  void aStatelessRequestNeedsItsHeadersAndItsMetadata() {
    String call = report(1, "j", 1, META);
    for (Visitor.Answer answer :
        List.of(
            stateless(call, null, "journal_log"),
            stateless(call, "tools/call", null),
            stateless(call, "tools/list", "journal_log"),
            stateless(call, "tools/call", "workflow_close"),
            stateless(call, "tools/call", "=?base64?!?="),
            stateless(call.replace("2026-07-28", "2025-11-25"), "tools/call", "journal_log"),
            post(acme, call, "Mcp-Method", "tools/call", "Mcp-Name", "journal_log"))) {
      assertThat(fault(answer)).isEqualTo("400 -32020");
    }
    for (String lacking : List.of(report(1, "j", 1, ""), call.replace("clientCapabilities", "x"))) {
      assertThat(fault(stateless(lacking, "tools/call", "journal_log"))).isEqualTo("400 -32602");
    }
    assertThat(acme.get("/api/jobs/j").status()).isEqualTo(404);
    JsonObject result =
        stateless(call, "tools/call", "=?base64?am91cm5hbF9sb2c=?=").json().object("result");
    assertThat(result.string("resultType")).contains("complete");
    assertThat(result.object("_meta").has("dev.zambo/receipt")).isTrue();
    assertThat(result.object("_meta").has("io.modelcontextprotocol/serverInfo")).isTrue();
  }

  @Test
  void theStatelessRevisionHasNoPingAndNoHandshake() {
    for (String method : List.of("ping", "initialize")) {
      String request =
          "{'jsonrpc':'2.0','id':1,'method':'" + method + "','params':{" + META.substring(1) + "}}";
      assertThat(fault(stateless(request, method, null))).isEqualTo("404 -32601");
    }
  }

  @Test
  void aBatchIsAnsweredMessageByMessageUnderTheOneRevisionThatHasBatches() {
    String batch =
        batch(
            report(1, "j", 1, ""),
            NOTIFICATION,
            "7",
            "{'jsonrpc':'2.0','id':2,'method':'initialize'}",
            report(3, "j", 2, ""),
            PING);
    for (String version : List.of("2024-11-05", "2025-06-18", "2025-11-25", "2026-07-28")) {
      assertThat(fault(post(acme, batch, VERSION, version))).isEqualTo("400 -32600");
    }
    assertThat(acme.get("/api/jobs/j").status()).isEqualTo(404);
    Visitor.Answer answer = post(acme, batch, VERSION, "2025-03-26");
    assertThat(answer.status()).isEqualTo(200);
    assertThat(codes(answer)).containsExactly(0L, -32600L, -32600L, 0L, 0L);
    assertThat(answer.body()).contains("idempotency_conflict", "\"id\":\"p\"");
    assertThat(post(acme, batch).body()).isEqualTo(answer.body());
    assertThat(post(acme, batch(NOTIFICATION, NOTIFICATION)).status()).isEqualTo(202);
  }

  @Test
  void aBatchIsBoundedAndCountsAgainstTheRateMessageByMessage() throws IOException {
    assertThat(fault(post(acme, "[]"))).isEqualTo("400 -32600");
    assertThat(fault(post(acme, Collections.nCopies(101, PING).toString())))
        .isEqualTo("400 -32600");
    Visitor limited = acmeAtAnother(builder -> builder.writesPerMinute(2));
    assertThat(post(limited, batch(report(1, "j", 1, ""), PING, PING, PING)).error())
        .isEqualTo("429 rate_limited");
    assertThat(acme.get("/api/jobs/j").status()).isEqualTo(404);
  }

  @Test
  void aStoreThatFailsInMidBatchDoesNotHideTheReceiptsBefore() throws IOException {
    acme.log("first");
    WatchedStore watched = new WatchedStore(store);
    Visitor caller = acmeAtAnother(builder -> builder.store(watched.store));
    watched.hook.set(
        area -> {
          if (area.startsWith("server-jobs")) {
            throw new IOException("the disk is full");
          }
        });
    Visitor.Answer answer = post(caller, batch(report(1, "first", 1, ""), report(2, "new", 1, "")));
    assertThat(codes(answer)).containsExactly(0L, -32603L);
    assertThat(failures.remove(0)).contains("the disk is full");
  }

  @Test
  void onlyWhatIsNotJsonIsAParseError() {
    assertThat(fault(post(acme, "[{"))).isEqualTo("400 -32700");
    for (String body :
        List.of(
            "7",
            "{}",
            PING.replace("2.0", "1.0"),
            PING.replace("'p'", "null"),
            "{'jsonrpc':'2.0','id':1,'result':{}}")) {
      assertThat(fault(post(acme, body))).as(body).isEqualTo("400 -32600");
    }
    assertThat(post(acme, "7").json().get("id")).isEqualTo(JsonLiteral.NULL);
    assertThat(post(acme, "7", VERSION, "2025-11-25").json().has("id")).isFalse();
    assertThat(fault(post(acme, NOTIFICATION, VERSION, "2099-01-01"))).isEqualTo("400 -32022");
  }
}
