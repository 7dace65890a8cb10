package dev.aer1.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.aer1.verify.SigningKey;
import dev.aer1.verify.tlog.Checkpoint;
import dev.aer1.verify.tlog.NoteKey;
import dev.aer1.verify.tlog.Policy;
import dev.aer1.verify.tlog.protocol.WitnessRequest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A witness on loopback that answers as a test tells it to, and at first cosigns anything. */
final class ScriptedWitness implements AutoCloseable {
  record Answer(int status, String body) {}

  interface Script {
    Answer answer(WitnessRequest request) throws InterruptedException;
  }

  final SigningKey key = SigningKey.generate();
  final List<WitnessRequest> requests = new CopyOnWriteArrayList<>();
  volatile Script script = request -> cosign(request.checkpoint(), Instant.now());
  volatile Answer latest = new Answer(404, "");

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  ScriptedWitness() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            Answer answer = body.isEmpty() ? latest : answer(WitnessRequest.parse(body));
            exchange.sendResponseHeaders(answer.status, 0);
            exchange.getResponseBody().write(answer.body.getBytes(UTF_8));
          } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
          }
        });
    server.start();
  }

  private Answer answer(WitnessRequest request) throws InterruptedException {
    requests.add(request);
    return script.answer(request);
  }

  Answer cosign(Checkpoint checkpoint, Instant time) {
    return new Answer(200, checkpoint.cosign("scripted", key, time) + "\n");
  }

  /** Shows a checkpoint as the latest that it has cosigned. */
  void show(Checkpoint checkpoint) {
    Checkpoint held = checkpoint.with(List.of(checkpoint.cosign("scripted", key, Instant.now())));
    latest = new Answer(200, held.toString());
  }

  /** Returns its line of a policy, which calls it {@code scripted}. */
  String line() {
    NoteKey vkey = NoteKey.witness("scripted", key.publicKey());
    return "witness scripted " + vkey + " http://127.0.0.1:" + server.getAddress().getPort() + "\n";
  }

  Policy policy() {
    return Policy.parse(line() + "quorum scripted\n");
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }
}
