package dev.aer1.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aer1.verify.read.Call;
import dev.aer1.verify.read.Calls;
import jakarta.servlet.http.HttpServlet;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.eclipse.jetty.ee11.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** Runs a servlet on loopback, and the packaged gateway before it. */
@Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class BeforeAServlet extends OnADesk {
  static final Duration PATIENCE = Duration.ofMinutes(2);

  final Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
  private Process gateway;

  void serve(HttpServlet servlet) throws Exception {
    ServletContextHandler context = new ServletContextHandler();
    context.addServlet(servlet, "/*").setAsyncSupported(true);
    server.setHandler(context);
    server.start();
  }

  /** Returns the gateway's URL. */
  String gatewayBefore(HttpServlet servlet, String... options) throws Exception {
    serve(servlet);
    ProcessBuilder builder =
        Jar.withJvmOption(
            "-Dfile.encoding=ISO-8859-1", desk, "gateway", "--port", "0", "--keep", "all");
    builder.command().addAll(List.of("--url", server.getURI() + "mcp?k=private"));
    builder.command().addAll(List.of(options));
    gateway = builder.redirectError(desk.folder.resolve("err").toFile()).start();
    return gateway.inputReader(UTF_8).readLine();
  }

  @AfterEach
  void stop() throws Exception {
    if (gateway != null) {
      gateway.destroyForcibly().waitFor();
    }
    server.stop();
  }

  List<String> outcomes(String job) throws IOException {
    return desk.calls(job).stream().map(call -> call.outcome().orElseThrow().word()).toList();
  }

  /** Stops the gateway, which must have closed and named each job, and told nothing private. */
  List<List<String>> outcomesByJob() throws Exception {
    gateway.toHandle().destroy();
    gateway.waitFor();
    String notes = Files.readString(desk.folder.resolve("err"));
    List<List<String>> outcomes = new ArrayList<>();
    for (String job : desk.journal().store().jobIds()) {
      assertThat(notes).contains(job).doesNotContain("=private", "Bearer");
      desk.ok("verify", "--trust", desk.pub(), desk.job(job));
      try (Stream<Call> calls = Calls.read(Path.of(desk.job(job)))) {
        calls.forEach(call -> assertThat(call.payload().toString()).doesNotContain("private"));
      }
      outcomes.add(outcomes(job));
    }
    return outcomes;
  }
}
