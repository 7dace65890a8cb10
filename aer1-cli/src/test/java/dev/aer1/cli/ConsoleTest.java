package dev.aer1.cli;

import static dev.aer1.cli.Desk.refusal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.cli.shell.Shell;
import dev.aer1.cli.shell.Terminal;
import dev.aer1.testing.PostgresServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class ConsoleTest extends OnADesk {
  private final List<Thread> consoles = new ArrayList<>();

  @AfterEach
  void stopConsoles() throws InterruptedException {
    for (Thread console : consoles) {
      console.interrupt();
      console.join();
    }
  }

  @Test
  void itShowsAReadOnlyCopyAuditsItAsTheAuditDoesAndWritesNothing() throws Exception {
    desk.sampleJob();
    String kept = desk.write("kept", desk.ok("checkpoint"));
    Path jobs = Path.of(desk.path("jobs"));
    try (Stream<Path> files = Files.walk(jobs)) {
      files.forEach(file -> file.toFile().setWritable(false));
    }
    Map<Path, Long> before = sizes(jobs);
    try {
      String home = start("--trust", desk.pub(), "--checkpoint", kept);

      assertThat(home).matches("http://127.0.0.1:[0-9]+/aer1s_[0-9a-f]{40}");
      assertThat(whole(home)).contains("Audit:</span> verified", "Refund order 4711");
      assertThat(whole(home + "/calls?q=paid")).contains("<mark>").doesNotContain("No call");
      assertThat(whole(start("--checkpoint", kept))).contains("Audit:</span> intact");
      assertThat(sizes(jobs)).isEqualTo(before);
    } finally {
      before.keySet().forEach(file -> file.toFile().setWritable(true));
    }
  }

  @Test
  void theCommandsThatAnEmptyStoreShowsRecordAJobInIt() throws Exception {
    String home = start("--dir", desk.path("my jobs"));

    assertThat(whole(home)).contains("--dir &#39;" + desk.path("my jobs") + "&#39; --job first");
    desk.ok("exec", "--dir", desk.path("my jobs"), "--job", "first", "--", "echo", "hello");
    assertThat(whole(home)).contains("Job first", "1 succeeded", "Nothing is broken in 1 job");
  }

  @Test
  void itShowsADatabaseAndNeverItsPassword() throws Exception {
    try (PostgresServer server = PostgresServer.start()) {
      String url = server.newDatabase();
      String home = start("--database", url, "--trust", desk.pub());
      assertThat(whole(home)).contains("--database URL").doesNotContain(server.password());
      desk.sampleJob();
      desk.ok("copy", desk.path("jobs"), url);

      assertThat(whole(home)).contains("Refund order 4711", "1 failed", "Audit:</span> intact");
      assertThat(whole(home + "/calls?q=paid")).contains("<mark>").doesNotContain("No call");
      assertThat(whole(home + "/jobs/sample/calls.csv")).hasLineCount(5);
    }
  }

  @Test
  void aMistakeIsToldBeforeAnythingIsServed() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThat(refusal(desk.run("console", "--port", "" + taken.getLocalPort()), 2))
          .contains("cannot listen");
    }
    assertThat(refusal(desk.run("console", "--trust", desk.path("absent")), 2)).contains("absent");
    assertThat(refusal(desk.run("console", "--dir", desk.pub()), 2)).contains("acme.pub");
  }

  private String start(String... options) throws InterruptedException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Shell shell =
        new Shell(InputStream.nullInputStream(), out, err, desk.environment, () -> Terminal.NONE);
    String[] arguments =
        Stream.concat(Stream.of("console"), Stream.of(options)).toArray(String[]::new);
    Thread console = new Thread(() -> Main.run(shell, arguments));
    consoles.add(console);
    console.start();
    while (!out.toString(UTF_8).endsWith("\n")) {
      assertThat(console.isAlive()).as(err.toString(UTF_8)).isTrue();
      Thread.sleep(10);
    }
    return out.toString(UTF_8).strip();
  }

  /** Returns a view once no part of it is still being worked out. */
  private static String whole(String url) throws IOException, InterruptedException {
    while (true) {
      try (InputStream in = URI.create(url).toURL().openStream()) {
        String view = new String(in.readAllBytes(), UTF_8).replaceFirst("(?s).*<body", "");
        if (!view.contains("data-pending")) {
          return view;
        }
      }
      Thread.sleep(20);
    }
  }

  private static Map<Path, Long> sizes(Path folder) throws IOException {
    Map<Path, Long> sizes = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      files.forEach(file -> sizes.put(file, file.toFile().length()));
    }
    return sizes;
  }
}
