package dev.aer1.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.cli.gateway.Gateway;
import dev.aer1.model.Receipt;
import dev.aer1.verify.Identity;
import dev.aer1.verify.IssuerSecret;
import dev.aer1.verify.read.Disclosure;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.zip.GZIPOutputStream;
import okhttp3.Headers;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The packaged gateway before a server that does as each test says. */
class HttpGatewayIT extends BeforeAServlet {
  private static final String CALL =
      "{\"id\":1,\"method\":\"tools/call\",\"params\":{\"name\":\"t\"}}";
  private static final String REPLY = "{\"id\":1,\"result\":{\"content\":[]}}";
  private static final String SESSION = "Mcp-Session-Id";

  private interface Answer {
    void give(HttpServletResponse response) throws Exception;
  }

  private final OkHttpClient client =
      new OkHttpClient.Builder()
          .readTimeout(PATIENCE)
          // Or this client would repeat a request itself.
          .addNetworkInterceptor(
              chain ->
                  chain.proceed(chain.request()).newBuilder().removeHeader("Retry-After").build())
          .build();
  private final BlockingQueue<Answer> answers = new LinkedBlockingQueue<>();
  private final List<String> heard = new CopyOnWriteArrayList<>();
  private String url;

  @BeforeEach
  void start() throws Exception {
    url =
        gatewayBefore(
            new HttpServlet() {
              @Override
              protected void service(HttpServletRequest in, HttpServletResponse out)
                  throws IOException {
                String body = new String(in.getInputStream().readAllBytes(), UTF_8);
                heard.add(in.getQueryString() + " " + in.getHeader("Authorization") + " " + body);
                try {
                  answers.remove().give(out);
                } catch (Exception e) {
                  throw new IOException(e);
                }
              }
            });
  }

  private Response post(String... headers) throws IOException {
    return send(request(headers).post(RequestBody.create(CALL.getBytes(UTF_8))));
  }

  private Request.Builder request(String... headers) {
    return new Request.Builder().url(url).headers(Headers.of(headers));
  }

  private Response send(Request.Builder request) throws IOException {
    return client.newCall(request.build()).execute();
  }

  private int status(String... headers) throws IOException {
    try (Response response = post(headers)) {
      return response.code();
    }
  }

  private static void stream(HttpServletResponse response, String text) throws IOException {
    response.setContentType("text/event-stream");
    response.getOutputStream().write(text.getBytes(UTF_8));
    response.flushBuffer();
  }

  /** Posts on a bare socket, and returns it once the answer has begun. */
  private Socket begin(String headers, int length) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), URI.create(url).getPort());
    String head =
        "POST /mcp HTTP/1.1\r\nHost: localhost\r\n" + headers + "Content-Length: " + length;
    socket.getOutputStream().write((head + "\r\n\r\n" + CALL).getBytes(UTF_8));
    assertThat(socket.getInputStream().readNBytes(9)).asString(UTF_8).isEqualTo("HTTP/1.1 ");
    return socket;
  }

  @Test
  void relaysEventsAsTheyComeAndCommitsToAllOfTheirData() throws Exception {
    String first = "\ufeff: hello\r\nid: 0\r\ndata:\r\n\r\nevent: other\ndata: " + REPLY + "\n\n";
    String second =
        "retry: 5\rdata: {\"id\":1,\r\n: aside\r\ndata:\"result\":{\"content\":[\"語\u2028\"]}}\r\r";
    CountDownLatch got = new CountDownLatch(1);
    answers.add(
        response -> {
          stream(response, first);
          got.await();
          for (byte b : second.getBytes(UTF_8)) {
            response.getOutputStream().write(b);
            response.flushBuffer();
          }
        });
    try (Response response = post("Authorization", "Bearer private", SESSION, "private")) {
      assertThat(response.body().source().readUtf8(first.getBytes(UTF_8).length)).isEqualTo(first);
      got.countDown();
      assertThat(response.body().source().readUtf8()).isEqualTo(second);
    }

    assertThat(heard).containsExactly("k=private Bearer private " + CALL);
    assertThat(outcomesByJob()).containsExactly(List.of("succeeded"));
    Receipt result = desk.calls(desk.journal().store().jobIds().get(0)).get(0).receipt();
    IssuerSecret secret = Identity.read(desk.folder.resolve("acme.key")).secret();
    byte[] data = "{\"id\":1,\n\"result\":{\"content\":[\"語\u2028\"]}}".getBytes(UTF_8);
    assertThat(Disclosure.of(secret, result, "/outputs").matches(result, data)).isTrue();
  }

  @Test
  void keepsOutOtherSitesAndBodiesThatCouldHideACall() throws Exception {
    assertThat(status("Origin", "https://localhost.example.com")).isEqualTo(403);
    assertThat(status("Origin", "null")).isEqualTo(403);
    assertThat(status("Host", "example.com")).isEqualTo(403);
    assertThat(status("Content-Encoding", "gzip")).isEqualTo(415);
    assertThat(status("Content-Type", "application/json; charset=utf-7")).isEqualTo(415);
    try (Response response = send(request().delete(RequestBody.create(CALL.getBytes(UTF_8))));
        Socket tooLarge = begin("", Gateway.FRAME_BYTES + 1)) {
      assertThat(response.code()).isEqualTo(400);
      assertThat(tooLarge.getInputStream().readNBytes(3)).asString(UTF_8).isEqualTo("413");
    }
    assertThat(heard).isEmpty();

    answers.add(response -> stream(response, "data: " + REPLY + "\n\n"));
    assertThat(
            status(
                "Origin",
                "http://localhost:6274",
                "Content-Type",
                "application/json; charset=UTF-8"))
        .isEqualTo(200);
  }

  @Test
  void neverRepeatsOrRedirectsACallAndReadsACompressedReply() throws Exception {
    answers.add(response -> response.sendRedirect("/elsewhere", 307));
    assertThat(status(SESSION, "s")).isEqualTo(502);
    answers.add(
        response -> {
          response.setStatus(503);
          response.setHeader("Retry-After", "0");
        });
    assertThat(status(SESSION, "s")).isEqualTo(503);
    answers.add(response -> response.setStatus(401));
    assertThat(status(SESSION, "s")).isEqualTo(401);
    answers.add(
        response -> {
          response.setHeader("Content-Encoding", "gzip");
          try (OutputStream out = new GZIPOutputStream(response.getOutputStream())) {
            out.write(REPLY.getBytes(UTF_8));
          }
        });
    try (Response response = post(SESSION, "s")) {
      assertThat(response.body().string()).isEqualTo(REPLY);
    }
    server.stop();
    assertThat(status(SESSION, "s")).isEqualTo(502);

    assertThat(heard).hasSize(4);
    assertThat(outcomesByJob().get(0))
        .hasSize(5)
        .startsWith("unknown", "unknown", "failed", "succeeded");
  }

  @Test
  void aDroppedStreamCancelsOnlyInTheNewestRevisionAndASignalNever() throws Exception {
    CountDownLatch dropped = new CountDownLatch(2);
    Answer untilDropped =
        response -> {
          try {
            while (true) {
              stream(response, "id: 1\n\n");
              Thread.sleep(50);
            }
          } finally {
            dropped.countDown();
          }
        };
    String newest = "MCP-Protocol-Version: 2026-07-28\r\n";
    answers.addAll(List.of(untilDropped, untilDropped));
    begin(newest, CALL.length()).close();
    try (Socket old = begin(SESSION + ": s\r\n", CALL.length())) {
      // By the second event the gateway has read the first.
      assertThat(old.getInputStream().readNBytes(300)).asString(UTF_8).contains("id: 1");
    }
    answers.add(response -> stream(response, ("data: " + REPLY + "\n\n").repeat(2)));
    try (Response resumed = send(request(SESSION, "s", "Last-Event-ID", "1"))) {
      assertThat(resumed.body().string()).contains(REPLY);
    }
    dropped.await();

    answers.add(untilDropped);
    Socket open = begin(newest, CALL.length());
    assertThat(outcomesByJob())
        .containsExactlyInAnyOrder(List.of("cancelled"), List.of("succeeded"), List.of("unknown"));
    open.close();
  }
}
