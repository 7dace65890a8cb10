package dev.aer1.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.JsonReader;
import dev.aer1.client.Aer1Client;
import dev.aer1.client.JobState;
import dev.aer1.journal.Job;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Tool;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.server.JournalServer;
import dev.aer1.server.Tokens;
import dev.aer1.verify.Identity;
import dev.aer1.verify.Trust;
import dev.aer1.verify.Verifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** Gives each test a desk, and a real server to which its key may publish. */
@Timeout(120)
abstract class AtAServer extends OnADesk {
  static final Identity SERVER = Identity.generate();

  final JournalStore served = JournalStore.memory();
  JournalServer server;
  String token;
  Aer1Client client;
  JournalStore local;
  Verifier trusting;

  @BeforeEach
  void startServer() throws IOException {
    Trust keys = Trust.read(Path.of(desk.pub()));
    token = Tokens.in(served).create("acme", keys);
    Tokens.in(served).allowUnpublish("acme", true);
    server = serve(0);
    client = client(token);
    local = JournalStore.files(desk.folder.resolve("jobs"));
    trusting = Verifier.trusting(keys);
    desk.environment.put("AER1_SERVER", server.baseUrl().toString());
    desk.environment.put("AER1_TOKEN", token);
  }

  @AfterEach
  void stopServer() {
    server.close();
  }

  JournalServer serve(int port) throws IOException {
    return JournalServer.builder().store(served).identity(SERVER).port(port).start();
  }

  Aer1Client client(String secret) {
    return Aer1Client.builder(server.baseUrl().toString())
        .token(secret)
        .retries(2, Duration.ofMillis(10))
        .build();
  }

  static void call(Job job, String output) {
    ReceiptingToolWrapper.of(job).call(Tool.of("lookup").readOnly(), 4711, () -> output);
  }

  void awaitEntries(String job, long entries) throws Exception {
    while (client.job(job).state().map(JobState::entries).orElse(0L) != entries) {
      Thread.sleep(20);
    }
  }

  String receiptId(String job, int line) throws IOException {
    return JsonReader.record(
            Files.readAllLines(Path.of(desk.job(job))).get(line - 1).getBytes(UTF_8))
        .string("id")
        .get();
  }
}
