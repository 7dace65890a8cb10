package dev.aer1.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.canonical.JsonReader;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Tool;
import dev.aer1.model.json.JsonObject;
import dev.aer1.testing.PostgresServer;
import dev.aer1.verify.VerifyingKey;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Two real server processes on one PostgreSQL database. */
class FleetIT extends OnADesk {
  private static final int CLIENTS = 32;
  private static final int SHARED_JOBS = 6;

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final List<Process> processes = new ArrayList<>();
  private final List<String> servers = new ArrayList<>();
  private final Map<String, String> acknowledged = new ConcurrentHashMap<>();
  private final AtomicInteger failedOver = new AtomicInteger();
  private PostgresServer postgres;
  private CountDownLatch beforeTheKill;
  private String token;

  @BeforeEach
  void startTheFleet() throws Exception {
    postgres = PostgresServer.start();
    desk.environment.remove("AER1_DIR");
    desk.environment.put("AER1_DATABASE", postgres.newDatabase());
    for (int i = 0; i < 2; i++) {
      ProcessBuilder serve = Jar.command(desk, "serve", "--port", "0", "--rate", "1000000");
      processes.add(
          serve
              .redirectError(
                  ProcessBuilder.Redirect.appendTo(desk.folder.resolve("server.log").toFile()))
              .start());
    }
    token = desk.ok("token", "create", "fleet", "--trust", desk.pub()).strip();
    for (Process process : processes) {
      servers.add(process.inputReader(UTF_8).readLine());
    }
    assertThat(servers)
        .as(log())
        .allMatch(url -> url != null && url.startsWith("http://127.0.0.1:"));
    assertThat(log()).contains("fingerprint " + VerifyingKey.read(Path.of(desk.pub())).id());
  }

  @AfterEach
  void stopTheFleet() throws InterruptedException {
    for (Process process : processes) {
      process.destroyForcibly().waitFor();
    }
    if (postgres != null) {
      postgres.close();
    }
  }

  @Test
  void everyAcknowledgedWriteIsThereOnceThoughAServerIsKilled() throws Exception {
    refusalsHoldOnBothServers();
    writeThroughAKill(960);
  }

  @Test
  @Tag("soak")
  void soItIsWithTenThousandWrites() throws Exception {
    writeThroughAKill(10_000);
  }

  private void refusalsHoldOnBothServers() throws Exception {
    String revoked = desk.ok("token", "create", "gone").strip();
    String another = desk.ok("token", "create", "another").strip();
    String receiptId = receiptIn(send(0, token, "POST", "/mcp", report("private", "k")));
    String link =
        URI.create(json(send(0, token, "POST", "/api/jobs/private/links", "")).string("url").get())
            .getPath();
    for (int server = 0; server < 2; server++) {
      assertThat(send(server, revoked, "GET", "/api/jobs", "").statusCode()).isEqualTo(200);
      assertThat(send(server, "", "GET", link, "").statusCode()).isEqualTo(200);
    }
    desk.ok("token", "revoke", "gone");
    send(1, token, "DELETE", "/api/jobs/private/links", "");
    for (int server = 0; server < 2; server++) {
      assertThat(send(server, "", "POST", "/mcp", report("private", "l")).statusCode())
          .isEqualTo(401);
      assertThat(send(server, revoked, "POST", "/mcp", report("private", "l")).statusCode())
          .isEqualTo(401);
      assertThat(send(server, another, "POST", "/api/jobs/private/close", "").statusCode())
          .isEqualTo(404);
      assertThat(send(server, another, "GET", "/api/jobs/private/download", "").statusCode())
          .isEqualTo(404);
      for (String guess :
          List.of(link, "/api/journal/private", "/run/" + receiptId, "/s/" + receiptId)) {
        assertThat(send(server, "", "GET", guess, "").statusCode()).as(guess).isEqualTo(404);
      }
    }
    send(0, token, "PUT", "/api/jobs/private/public", "");
    assertThat(send(1, "", "GET", "/run/" + receiptId, "").statusCode()).isEqualTo(200);
    assertThat(log()).doesNotContain("aer1t_", "aer1s_", postgres.password());
  }

  /**
   * Three clients in four log to jobs that they share. The rest publish their own, line by line.
   */
  private void writeThroughAKill(int writes) throws Exception {
    beforeTheKill = new CountDownLatch(writes / 3);
    ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
    List<Future<?>> clients = new ArrayList<>();
    for (int i = 0; i < CLIENTS; i++) {
      int client = i;
      int share = writes / CLIENTS + (client < writes % CLIENTS ? 1 : 0);
      clients.add(
          threads.submit(client < CLIENTS / 4 ? publisher(client, share) : logger(client, share)));
    }
    threads.shutdown();
    while (beforeTheKill.getCount() > 0 && !threads.isTerminated()) {
      Thread.sleep(5);
    }
    processes.get(0).destroyForcibly().waitFor();
    for (Future<?> client : clients) {
      client.get();
    }

    assertThat(acknowledged).hasSize(writes);
    assertThat(failedOver).hasPositiveValue();
    List<String> stored = new ArrayList<>();
    for (String job : new HashSet<>(acknowledged.values())) {
      stored.addAll(verifiedWrites(job));
    }
    assertThat(stored).hasSize(writes);
    assertThat(new HashSet<>(stored)).isEqualTo(acknowledged.keySet());

    processes.get(1).destroy();
    processes.get(1).waitFor();
    assertThat(log()).doesNotContain("failed", "Exception", "cut off");
  }

  private Callable<Void> logger(int client, int writes) {
    return () -> {
      for (int i = 0; i < writes; i++) {
        String job = "logged-" + ((client + i) % SHARED_JOBS);
        acknowledge(receiptIn(write(client, "/mcp", report(job, client + "-" + i))), job);
      }
      return null;
    };
  }

  private Callable<Void> publisher(int client, int writes) throws IOException {
    String id = "published-" + client;
    try (Journal journal = desk.journal();
        Job job = journal.job(id)) {
      for (int i = 2; i < writes; i++) {
        ReceiptingToolWrapper.of(job).call(Tool.of("lookup").readOnly(), i, () -> "paid");
      }
    }
    List<String> lines = Files.readAllLines(Path.of(desk.job(id)));
    return () -> {
      for (String line : lines) {
        write(client, "/api/jobs/" + id + "/lines", line);
        acknowledge(((JsonObject) JsonReader.read(line)).string("id").get(), id);
      }
      return null;
    };
  }

  /**
   * Like any client, it cannot know whether a write that got no answer was kept, and repeats it.
   */
  private HttpResponse<String> write(int client, String path, String body) throws Exception {
    HttpResponse<String> response;
    try {
      response = send(processes.get(0).isAlive() ? client % 2 : 1, token, "POST", path, body);
    } catch (IOException unanswered) {
      failedOver.incrementAndGet();
      response = send(1, token, "POST", path, body);
    }
    assertThat(response.statusCode()).as(response.body() + log()).isEqualTo(200);
    return response;
  }

  private void acknowledge(String receiptId, String job) {
    assertThat(acknowledged.put(receiptId, job)).isNull();
    beforeTheKill.countDown();
  }

  /** Returns the ids of all lines but those with which the server opened and closed its own job. */
  private List<String> verifiedWrites(String job) throws Exception {
    boolean logged = job.startsWith("logged");
    if (logged) {
      send(1, token, "POST", "/api/jobs/" + job + "/close", "");
    }
    String journal = send(1, token, "GET", "/api/jobs/" + job + "/download", "").body();
    desk.ok("verify", "--trust", desk.pub(), desk.write(job + ".copy", journal));
    List<String> ids =
        journal
            .lines()
            .map(line -> ((JsonObject) JsonReader.read(line)).string("id").get())
            .toList();
    return logged ? ids.subList(1, ids.size() - 1) : ids;
  }

  private HttpResponse<String> send(
      int server, String bearer, String method, String path, String body)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(servers.get(server) + path))
            .method(method, HttpRequest.BodyPublishers.ofString(body));
    if (!bearer.isEmpty()) {
      request.header("Authorization", "Bearer " + bearer);
    }
    return http.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  private String log() throws IOException {
    return Files.readString(desk.folder.resolve("server.log"));
  }

  private static String report(String job, String key) {
    return """
        {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "journal_log", "arguments":
          {"job_id": "%s", "tool_name": "refund", "executor_identity": "agent", "idempotency_key": "%s"}}}"""
        .formatted(job, key);
  }

  private static JsonObject json(HttpResponse<String> response) {
    return (JsonObject) JsonReader.read(response.body());
  }

  private static String receiptIn(HttpResponse<String> response) {
    return json(response)
        .object("result")
        .object("structuredContent")
        .string("receipt_id")
        .orElseThrow(() -> new AssertionError(response.body()));
  }
}
