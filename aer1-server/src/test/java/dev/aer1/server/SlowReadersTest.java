package dev.aer1.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.journal.Job;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Tool;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.server.http.HttpListener;
import dev.aer1.verify.Verdict;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(180)
class SlowReadersTest extends OnAServer {
  private final List<Socket> sockets = new ArrayList<>();

  @AfterEach
  void hangUp() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  /** Publishes a job that is larger than the buffers of a connection. */
  private void publishALargeJob() throws IOException {
    JournalStore memory = JournalStore.memory();
    try (Job job = journal(memory, ACME, "acme").job("large")) {
      for (int i = 0; i < 10; i++) {
        ReceiptingToolWrapper.of(job)
            .call(Tool.of("read").readOnly(), i, () -> "a b ".repeat(150_000));
      }
    }
    acme.publish("large", lines(memory, "large"));
    acme.makePublic("large");
  }

  /** Starts requests, and reads no more of each answer than its status. */
  private void stall(int count, String path) throws IOException {
    for (int i = 0; i < count; i++) {
      Socket socket = new Socket();
      sockets.add(socket);
      socket.setReceiveBufferSize(1024);
      socket.setSoTimeout(60_000);
      socket.connect(new InetSocketAddress(server.baseUrl().getHost(), server.port()));
      socket.getOutputStream().write(("GET " + path + " HTTP/1.0\r\n\r\n").getBytes(UTF_8));
      assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8)).endsWith(" 200");
    }
  }

  private void assertOthersAreServed() {
    assertThat(reader.get("/health").text("status")).isEqualTo("ok");
    acme.log("j").receipt();
    assertThat(reader.get(acme.share("j")).status()).isEqualTo(200);
    assertThat(verdict(ACME, reader.get("/api/journal/large"))).isEqualTo(Verdict.VERIFIED);
  }

  @Test
  void moreStalledDownloadsThanThreadsHoldUpNoOne() throws IOException {
    publishALargeJob();
    stall(HttpListener.THREADS + 10, "/journal/large/download");
    assertOthersAreServed();
  }

  @Test
  void oneTokensStalledUploadsLeaveThreadsForEveryoneElse() throws IOException {
    String start =
        "POST /mcp HTTP/1.0\r\nAuthorization: Bearer %s\r\nContent-Length: 60001\r\n\r\n%s"
            .formatted(rival.token(), " ".repeat(60_000));
    for (int i = 0; i < HttpListener.THREADS + 10; i++) {
      sockets.add(new Socket(server.baseUrl().getHost(), server.port()));
      sockets.get(i).getOutputStream().write(start.getBytes(UTF_8));
    }
    assertThat(reader.get("/health").text("status")).isEqualTo("ok");
    acme.log("j").receipt();
    List<String> statuses = new ArrayList<>();
    for (Socket socket : sockets) {
      socket.getOutputStream().write('7');
      statuses.add(new String(socket.getInputStream().readNBytes(12), UTF_8).substring(9));
    }
    assertThat(statuses).containsOnly("400", "503");
    rival.log("j").receipt();
  }

  @Test
  @Tag("soak")
  void stalledPagesAreCutOffOldestFirstWhenTheirMemoryRunsShort() throws IOException {
    publishALargeJob();
    stall(30, "/journal/large");
    String end = "</html>";
    assertThat(rest(sockets.get(29)).contains(end)).isTrue();
    assertThat(rest(sockets.get(0)).contains(end)).isFalse();
    assertOthersAreServed();
  }

  private static String rest(Socket socket) throws IOException {
    return new String(socket.getInputStream().readAllBytes(), UTF_8);
  }

  @Test
  void aServerWhoseFolderIsGoneIsNotHealthy() throws IOException {
    Files.move(folder.resolve(".areas"), folder.resolve("moved"));
    assertThat(reader.get("/health").error()).isEqualTo("503 unavailable");
    assertThat(failures.remove(0)).contains("lost the server's state");
  }
}
