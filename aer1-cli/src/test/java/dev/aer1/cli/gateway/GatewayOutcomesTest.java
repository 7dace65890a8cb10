package dev.aer1.cli.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.aer1.journal.Declarations;
import dev.aer1.journal.contract.InProcessContract;
import dev.aer1.mcp.wire.McpObserver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

class GatewayOutcomesTest extends InProcessContract {
  private static final String CALL =
      "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/call\",\"params\":{\"name\":\"refund\"}}";
  private static final String CANCEL =
      "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/cancelled\",\"params\":{\"requestId\":1}}";

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final CompletableFuture<Boolean> release = new CompletableFuture<>();
  private volatile Supplier<Object> work;
  private HttpServer server;
  private HttpGateway gateway;
  private URI address;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/mcp", this::serve);
    server.setExecutor(threads);
    server.start();
    gateway =
        new HttpGateway(
            Recording.into(job, McpObserver.of("billing", Declarations.NONE)),
            Upstream.at("http://localhost:" + server.getAddress().getPort() + "/mcp"),
            Duration.ofMinutes(1),
            note -> {});
    address = URI.create("http://localhost:" + gateway.listen(0).getPort() + "/mcp");
  }

  @AfterEach
  void stop() {
    release.complete(true);
    gateway.stop();
    server.stop(0);
    threads.shutdown();
  }

  @Override
  protected void call(Supplier<Object> tool) {
    assertThat(send(tool).join().body()).contains("result");
  }

  @Override
  public void cancel() {
    var unused = holding(release, this::send);
    post(CANCEL).join();
  }

  private CompletableFuture<HttpResponse<String>> send(Supplier<Object> tool) {
    work = tool;
    return post(CALL);
  }

  private CompletableFuture<HttpResponse<String>> post(String message) {
    return client.sendAsync(
        HttpRequest.newBuilder(address)
            .header("Mcp-Session-Id", "s")
            .POST(HttpRequest.BodyPublishers.ofString(message))
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      if (!new String(exchange.getRequestBody().readAllBytes(), UTF_8).equals(CALL)) {
        exchange.sendResponseHeaders(202, -1);
        return;
      }
      boolean failed = catchThrowable(work::get) != null;
      String reply =
          "{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":{\"content\":[],\"isError\":" + failed + "}}";
      exchange.getResponseHeaders().add("Content-Type", "application/json");
      exchange.sendResponseHeaders(200, reply.length());
      exchange.getResponseBody().write(reply.getBytes(UTF_8));
    }
  }
}
