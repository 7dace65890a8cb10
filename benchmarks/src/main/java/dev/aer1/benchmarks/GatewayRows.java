package dev.aer1.benchmarks;

import static dev.aer1.benchmarks.Tenfold.LINEAR;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.benchmarks.harness.Contender;
import dev.aer1.benchmarks.harness.Program;
import dev.aer1.benchmarks.harness.Row;
import dev.aer1.benchmarks.harness.Target;
import dev.aer1.benchmarks.harness.Timing;
import dev.aer1.benchmarks.harness.Unavailable;
import dev.aer1.benchmarks.plain.Plain;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;

/** Tool calls through {@code aer1 gateway}, one at a time. */
final class GatewayRows {
  private static final Path RAM_DISK = Path.of("/dev/shm");
  private static final int CALLS_IN_A_TURN = 100;
  private static final int WARM_TURNS = 50;

  private GatewayRows() {}

  /** Sends a request and returns the reply. */
  private interface Connection {
    String ask(String request) throws IOException;
  }

  /** Connects to a new server, through a gateway that writes in a folder, or else directly. */
  private interface Transport {
    Connection open(Bench bench, @Nullable Path jobs) throws IOException;
  }

  static List<Row> rows() {
    return List.of(
        adding(
            "stdio",
            "A 1 KB call through the gateway, stdio, no fsync",
            GatewayRows::stdio,
            WARM_TURNS,
            11),
        adding("http", "The same over HTTP", GatewayRows::http, WARM_TURNS, 11),
        adding(
            "stdio-cold",
            "A new gateway's first 300 calls, stdio, no fsync",
            GatewayRows::stdio,
            0,
            3),
        Row.timed(
            "gateway/stdio-disk",
            "A 1 KB call through the gateway, stdio, with its two fsyncs",
            Bench.measuring(GatewayRows::onDisk)),
        large("stdio-large", "A call through the gateway, stdio, on disk", GatewayRows::stdio),
        large("http-large", "A call through the gateway, HTTP, on disk", GatewayRows::http));
  }

  private static Row adding(
      String name, String work, Transport transport, int warmTurns, int turns) {
    return new Row(
        "gateway/" + name,
        work,
        "the call made directly",
        Target.adds(Duration.ofNanos(500_000)),
        Bench.measuring(
            bench -> {
              Contender through =
                  calling(transport.open(bench, inMemory(bench)), 1, CALLS_IN_A_TURN);
              Contender direct = calling(transport.open(bench, null), 1, CALLS_IN_A_TURN);
              bench.lab.rounds(warmTurns, through, direct);
              return bench.lab.rounds(turns, through, direct);
            }));
  }

  private static Timing onDisk(Bench bench) throws Exception {
    Contender through = calling(stdio(bench, bench.lab.scratch()), 1, CALLS_IN_A_TURN);
    bench.lab.rounds(WARM_TURNS, through);
    return bench.lab.rounds(11, through);
  }

  private static Row large(String name, String work, Transport transport) {
    return Tenfold.row(
        "gateway/" + name,
        work,
        100,
        "KB",
        LINEAR,
        (bench, size) -> {
          Connection connection = transport.open(bench, bench.lab.scratch());
          calling(connection, 1, 2000).turn(); // Warms the gateway up.
          return calling(connection, size, 5);
        });
  }

  /** A turn gives the median of its calls. A call's size is its request's and reply's together. */
  private static Contender calling(Connection connection, int kilobytes, int calls) {
    List<String> arguments =
        Shape.documents(5, kilobytes << 9, Shape.values()).stream().map(Plain::text).toList();
    AtomicLong ids = new AtomicLong();
    return () -> {
      List<Double> times = new ArrayList<>();
      for (int i = 0; i < calls; i++) {
        String request =
            EchoServer.request(ids.incrementAndGet(), arguments.get(i % arguments.size()));
        long start = System.nanoTime();
        String reply = connection.ask(request);
        times.add((double) (System.nanoTime() - start));
        if (!reply.contains("structuredContent")) {
          throw new IOException("the call was refused: " + reply);
        }
      }
      return Timing.median(times);
    };
  }

  private static Connection stdio(Bench bench, @Nullable Path jobs) {
    Program program = jobs == null ? Program.of() : gateway(bench, jobs).with("--");
    Process process = bench.start(program.with(bench.java(EchoServer.class)));
    BufferedReader replies = process.inputReader(UTF_8);
    return request -> {
      process.getOutputStream().write((request + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
      return String.valueOf(replies.readLine());
    };
  }

  private static Connection http(Bench bench, @Nullable Path jobs) throws IOException {
    String direct = url(bench, Program.of(bench.java(EchoServer.class)).with("http"));
    String url =
        jobs == null ? direct : url(bench, gateway(bench, jobs).with("--port=0", "--url", direct));
    return request -> new String(Web.post(url, request), UTF_8);
  }

  private static String url(Bench bench, Program server) throws IOException {
    return bench.start(server).inputReader(UTF_8).readLine();
  }

  private static Program gateway(Bench bench, Path jobs) {
    return bench.lab.aer1("gateway", "--job=calls").with(bench.issuer.writerOptions(jobs));
  }

  /** Returns a folder in which an fsync costs nothing. */
  private static Path inMemory(Bench bench) throws IOException {
    if (!Files.isDirectory(RAM_DISK)) {
      throw new Unavailable("needs " + RAM_DISK);
    }
    Path folder = Files.createTempDirectory(RAM_DISK, "aer1-");
    bench.closing(() -> FileSystemUtils.deleteRecursively(folder));
    return folder;
  }
}
