package dev.aer1.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.model.Outcome;
import dev.aer1.testing.Programs;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The packaged command and a mock of a proxy, which alone knows the reserved name mcp.invalid. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HttpProxyIT extends OnADesk {
  private static final String CALL =
      "{\"id\":1,\"method\":\"tools/call\",\"params\":{\"name\":\"t\"}}";
  private static final String REPLY = "{\"id\":1,\"result\":{\"content\":[]}}";

  private ServerSocket proxy;
  private Process aer1;

  @BeforeEach
  void listen() throws IOException {
    proxy = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());
  }

  @AfterEach
  void stop() throws Exception {
    proxy.close();
    if (aer1 != null) {
      aer1.destroyForcibly().waitFor();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "http_proxy,  http,  POST http://mcp.invalid/mcp, 200, SUCCEEDED",
    "HTTPS_PROXY, https, CONNECT mcp.invalid:443,     403, FAILED"
  })
  void theGatewayReachesItsServerThroughTheProxyAndSignsInToThat(
      String variable, String scheme, String request, int status, Outcome outcome)
      throws Exception {
    start(variable, "gateway", "--job=a", "--port=0", "--url=" + scheme + "://mcp.invalid/mcp");
    var answer =
        HttpClient.newHttpClient()
            .sendAsync(
                HttpRequest.newBuilder(URI.create(aer1.inputReader(UTF_8).readLine()))
                    .POST(HttpRequest.BodyPublishers.ofString(CALL))
                    .build(),
                HttpResponse.BodyHandlers.ofString());

    assertThat(answerOnce(status))
        .contains(request + " HTTP/1.1", "Proxy-Authorization: Basic YW5uOnBAc3M=");
    assertThat(answer.get().statusCode()).isEqualTo(status == 200 ? 200 : 502);
    assertThat(desk.calls("a").get(0).outcome()).contains(outcome);
  }

  @Test
  void otherCommandsUseTheProxyToo() throws Exception {
    desk.sampleJob();
    start("https_proxy", "anchor", "--job=sample", "--tsa=https://mcp.invalid/tsa");

    assertThat(answerOnce(403)).contains("CONNECT mcp.invalid:443 HTTP/1.1");
  }

  @Test
  void aVariableThatNamesNoHttpProxyIsRefusedAndNotQuoted() throws Exception {
    ProcessBuilder gateway = withoutProxies("gateway", "--port=0", "--url=https://mcp.invalid/");
    gateway.environment().put("https_proxy", "socks5://ann:private@127.0.0.1:1");

    assertThat(Desk.refusal(Programs.run(gateway), 125))
        .contains("https_proxy")
        .doesNotContain("private");
  }

  private ProcessBuilder withoutProxies(String... arguments) {
    ProcessBuilder builder = Jar.command(desk, arguments);
    builder.environment().keySet().removeIf(name -> name.matches("(?i).*_proxy"));
    return builder;
  }

  private void start(String variable, String... arguments) throws IOException {
    ProcessBuilder builder = withoutProxies(arguments);
    builder.environment().put(variable, "http://ann:p%40ss@127.0.0.1:" + proxy.getLocalPort());
    aer1 = builder.start();
  }

  /** Returns the head of the request that the proxy got. */
  private List<String> answerOnce(int status) throws IOException {
    try (Socket socket = proxy.accept()) {
      BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
      List<String> head = in.lines().takeWhile(line -> !line.isEmpty()).toList();
      if (head.get(0).startsWith("POST")) {
        assertThat(in.skip(CALL.length())).isEqualTo(CALL.length());
      }
      String answer = "HTTP/1.0 %d X\r\nContent-Length: %d\r\n\r\n%s";
      socket
          .getOutputStream()
          .write(answer.formatted(status, REPLY.length(), REPLY).getBytes(UTF_8));
      return head;
    }
  }
}
