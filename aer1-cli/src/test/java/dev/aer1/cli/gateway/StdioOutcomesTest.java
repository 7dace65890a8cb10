package dev.aer1.cli.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.aer1.cli.process.Signals;
import dev.aer1.cli.process.Spawner;
import dev.aer1.journal.Declarations;
import dev.aer1.journal.contract.InProcessContract;
import dev.aer1.mcp.wire.McpObserver;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/**
 * The server is {@code cat}: a call that comes back has reached it, and any reply sent is its own.
 */
@DisabledOnOs(OS.WINDOWS)
class StdioOutcomesTest extends InProcessContract {
  private static final String CALL =
      "{\"id\":1,\"method\":\"tools/call\",\"params\":{\"name\":\"refund\"}}";
  private static final String CANCEL =
      "{\"method\":\"notifications/cancelled\",\"params\":{\"requestId\":1}}";

  private PrintStream toGateway;
  private BufferedReader fromGateway;
  private FutureTask<Integer> running;

  @BeforeEach
  void start() throws IOException {
    Pipe requests = Pipe.open();
    Pipe replies = Pipe.open();
    toGateway = new PrintStream(Channels.newOutputStream(requests.sink()), true, UTF_8);
    fromGateway = new BufferedReader(Channels.newReader(replies.source(), UTF_8));
    StdioGateway gateway =
        new StdioGateway(
            Recording.into(job, McpObserver.of("billing", Declarations.NONE)),
            new Signals(),
            Channels.newInputStream(requests.source()),
            Channels.newOutputStream(replies.sink()),
            note -> {});
    running = new FutureTask<>(() -> gateway.run(new Spawner(false, note -> {}), List.of("cat")));
    new Thread(running).start();
  }

  @AfterEach
  void hangUp() throws Exception {
    toGateway.close();
    assertThat(running.get()).isZero();
    fromGateway.close();
  }

  @Override
  protected void call(Supplier<Object> tool) throws IOException {
    pass(CALL);
    boolean failed = catchThrowable(tool::get) != null;
    pass("{\"id\":1,\"result\":{\"content\":[],\"isError\":" + failed + "}}");
  }

  @Override
  public void cancel() throws IOException {
    pass(CALL);
    pass(CANCEL);
  }

  private void pass(String line) throws IOException {
    toGateway.println(line);
    assertThat(fromGateway.readLine()).isEqualTo(line);
  }
}
