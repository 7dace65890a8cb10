package dev.aer1.cli.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.Declarations;
import dev.aer1.journal.Journal;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.mcp.wire.McpObserver;
import dev.aer1.verify.IssuerSecret;
import dev.aer1.verify.SigningKey;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The gateway between two bare sockets, for what an HTTP library would hide or not do. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HttpGatewayTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final String CALL =
      "{\"id\":1,\"method\":\"tools/call\",\"params\":{\"name\":\"t\"}}";
  private static final String REPLY = "{\"id\":1,\"result\":{\"content\":[]}}";
  private static final String BODY = "Content-Length: " + REPLY.length() + "\r\n\r\n" + REPLY;

  private final Journal journal =
      Journal.builder()
          .store(JournalStore.memory())
          .identity(SigningKey.generate(), IssuerSecret.generate())
          .build();
  private ServerSocket server;
  private HttpGateway gateway;
  private int port;
  private String heard;

  @BeforeEach
  void start() throws IOException {
    server = new ServerSocket(0, 8, LOOPBACK);
    Recording recording =
        Recording.intoOwnJobs(
            () -> journal.start("test"), McpObserver.of("server", Declarations.NONE));
    Upstream upstream = Upstream.at("http://localhost:" + server.getLocalPort() + "/mcp");
    gateway = new HttpGateway(recording, upstream, Duration.ofMillis(200), note -> {});
    port = gateway.listen(0).getPort();
  }

  @AfterEach
  void stop() throws IOException {
    gateway.stop();
    server.close();
  }

  @Test
  void losesNoCallToAServerThatHangsUpAfterEachAnswer() throws IOException {
    for (int i = 0; i < 3; i++) {
      assertThat(exchange("POST", "", "HTTP/1.0 200 OK\r\n" + BODY)).endsWith(REPLY);
    }
  }

  @Test
  void relaysTheBytesOfAHeaderOutsideAscii() throws IOException {
    String header = "X-Name: é語\r\n";
    assertThat(exchange("POST", header, "HTTP/1.0 200 OK\r\n" + header + BODY)).contains(header);
    assertThat(heard).contains(header);
  }

  @Test
  void a404EndsASessionUnlessItAnswersAGet() throws IOException {
    String session = "Mcp-Session-Id: s\r\n";
    String found = "HTTP/1.0 200 OK\r\n" + BODY;
    String notFound = "HTTP/1.0 404 Not Found\r\n\r\n";
    exchange("POST", session, found);
    exchange("GET", session, notFound);
    exchange("POST", session, notFound);
    assertThat(journal.store().jobIds()).hasSize(1);
    exchange("POST", session, found);
    assertThat(journal.store().jobIds()).hasSize(2);
  }

  @Test
  void inTheEndDropsASilentStreamThatItsClientHasLeft() throws IOException {
    Socket client = send("POST", "");
    try (Socket silent =
        receive("POST", "HTTP/1.0 200 OK\r\nContent-Type: text/event-stream\r\n\r\n")) {
      client.close();
      assertThat(silent.getInputStream().read()).isEqualTo(-1);
    }
  }

  /** Returns all that the gateway tells the client of the server's answer. */
  private String exchange(String method, String headers, String answer) throws IOException {
    try (Socket client = send(method, headers)) {
      receive(method, answer).close();
      return new String(client.getInputStream().readAllBytes(), UTF_8);
    }
  }

  private Socket send(String method, String headers) throws IOException {
    String body = method.equals("POST") ? CALL : "";
    String request =
        "%s /mcp HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n%sContent-Length: %d\r\n\r\n%s"
            .formatted(method, headers, body.length(), body);
    Socket client = new Socket(LOOPBACK, port);
    client.getOutputStream().write(request.getBytes(UTF_8));
    return client;
  }

  private Socket receive(String method, String answer) throws IOException {
    Socket socket = server.accept();
    ByteArrayOutputStream request = new ByteArrayOutputStream();
    do {
      int next = socket.getInputStream().read();
      assertThat(next).isNotNegative();
      request.write(next);
      heard = request.toString(UTF_8);
    } while (!heard.endsWith(method.equals("POST") ? CALL : "\r\n\r\n"));
    socket.getOutputStream().write(answer.getBytes(UTF_8));
    return socket;
  }
}
