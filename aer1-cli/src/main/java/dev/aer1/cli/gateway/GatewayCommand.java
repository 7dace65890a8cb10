package dev.aer1.cli.gateway;

import static java.util.Objects.requireNonNull;

import dev.aer1.cli.options.AnchoringOptions;
import dev.aer1.cli.options.CallOptions;
import dev.aer1.cli.options.GoalOptions;
import dev.aer1.cli.options.PolicyOptions;
import dev.aer1.cli.options.StopAtCommand;
import dev.aer1.cli.options.WriterOptions;
import dev.aer1.cli.process.Signals;
import dev.aer1.cli.process.Spawner;
import dev.aer1.cli.shell.Action;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import dev.aer1.cli.write.ChildProcess;
import dev.aer1.cli.write.ExecCommand;
import dev.aer1.journal.Declarations;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.JournalListener;
import dev.aer1.journal.RecordingException;
import dev.aer1.mcp.wire.McpObserver;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "gateway",
    header = "Stand before an MCP server and record its calls, as OBSERVED VIA GATEWAY.",
    description =
        "Runs a stdio server and passes on its exit code, or with --url listens on loopback and"
            + " prints the URL for clients. Without --job, each session is a job of its own.",
    exitCodeOnInvalidInput = ExecCommand.OWN_FAILURE,
    showEndOfOptionsDelimiterInUsageHelp = true,
    modelTransformer = StopAtCommand.class,
    footer =
        """

        Outcomes of calls that get no reply:
          - The server exits, its answer breaks off, or the gateway is stopped:
            unknown.
          - The server is unreachable, or answers HTTP 4xx other than 408: failed.
          - Any other HTTP answer: unknown, unless the client can resume the stream.
          - The client drops a stream: cancelled in revision 2026-07-28. In older ones
            the gateway reads on for the real outcome, and gives up as unknown after
            30 minutes.
          - A cancellation over HTTP without a session is not tied to a call, so the
            server's answer decides.

        An HTTP session's job also closes after 30 minutes without a request. A reply
        in another encoding than gzip is passed on unread, as unknown. Commitments
        cover decoded bytes, and for an event its data lines joined by LF. A POST is
        never repeated. At exit the gateway waits up to 12 seconds for anchors.

        The gateway's own HTTP answers:
          - 403: Host or Origin is not localhost, 127.0.0.1 or [::1].
          - 400, 415: a call could pass unseen: a body on another method than POST, a
            compressed body, or a charset other than UTF-8.
          - 413: the body is past the frame limit.
          - 502: the server does not answer, or it redirects, which would lead the
            client past the gateway.

        Its own exit codes: 125 for a fault, 126 if the server cannot be run, 127 if
        it is not found, and 128 + N if signal N stops the gateway.""")
public final class GatewayCommand implements Action {
  private static final int DEFAULT_PORT = 8422;

  @Mixin WriterOptions writer = new WriterOptions();
  @Mixin GoalOptions goal = new GoalOptions();
  @Mixin AnchoringOptions anchoring = new AnchoringOptions();
  @Mixin PolicyOptions policy = new PolicyOptions();

  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "The Streamable HTTP endpoint of a server, in place of a command.")
  @Nullable String url;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The port for --url, or 0 for any that is free. Default: " + DEFAULT_PORT + ".")
  @Nullable Integer port;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The server's name in receipts. Default: the program's or the host's.")
  @Nullable String name;

  @Option(
      names = "--keep",
      paramLabel = "WHAT",
      description =
          "The content to store: all, nothing, or JSON Pointers such as /inputs/params/arguments."
              + " Default: nothing.")
  String keep = "nothing";

  @Parameters(paramLabel = "COMMAND", description = "The server's program and its arguments.")
  List<String> command = new ArrayList<>();

  private volatile @Nullable Journal opened;

  @Override
  public int run(Shell shell) throws IOException, InterruptedException {
    if (command.isEmpty() == (url == null) || (url == null && command.get(0).contains("://"))) {
      throw new Failure("give either a command after --, or a URL after --url");
    }
    return url == null ? aroundCommand(shell) : beforeUrl(shell, Upstream.at(url));
  }

  private int aroundCommand(Shell shell) throws IOException, InterruptedException {
    if (port != null) {
      throw new Failure("--port goes with --url");
    }
    Spawner spawner = new Spawner(shell.isSystem(), shell::note);
    Recording recording = recording(shell, new File(command.get(0)).getName());
    Signals signals = new Signals();
    StdioGateway gateway =
        new StdioGateway(recording, signals, shell.in(), shell.unbufferedOut(), shell::note);
    stopAtExit(gateway);
    if (shell.isSystem()) {
      signals.handle(gateway::onSignal);
    }
    try (signals) {
      return gateway.run(spawner, command);
    } catch (IOException e) {
      ChildProcess.StartFailure failure = ChildProcess.StartFailure.of(command.get(0), e);
      shell.note(failure.message());
      return failure.exitCode();
    }
  }

  private int beforeUrl(Shell shell, Upstream upstream) throws IOException, InterruptedException {
    if (port != null && (port < 0 || port > 65_535)) {
      throw new Failure("--port is not between 0 and 65535");
    }
    HttpGateway gateway = new HttpGateway(recording(shell, upstream.host()), upstream, shell::note);
    stopAtExit(gateway);
    shell.println(gateway.listen(port == null ? DEFAULT_PORT : port).toString());
    shell.out().flush();
    new CountDownLatch(1).await();
    return 0;
  }

  private Recording recording(Shell shell, String defaultName) throws IOException {
    String server = name == null ? defaultName : name;
    if (server.isBlank()) {
      throw new Failure("the server's name is empty; see --name");
    }
    McpObserver observer =
        McpObserver.of(server, Declarations.NONE.othersKeep(CallOptions.keep(keep)));
    Notes notes = new Notes(shell, writer.store.place(shell));
    Journal.Builder builder = writer.journal(shell).listener(notes);
    anchoring.anchorer(shell).ifPresent(builder::anchoring);
    policy.witnesses(shell).ifPresent(builder::witnesses);
    Journal journal = builder.build();
    opened = journal;
    String text = goal.text.isEmpty() ? "Calls to the MCP server " + server : goal.text;
    Optional<String> id = writer.jobId(shell);
    return id.isPresent()
        ? Recording.into(journal.job(id.get(), text, goal.labels), observer)
        : Recording.intoOwnJobs(() -> notes.started(journal.start(text, goal.labels)), observer);
  }

  /** It runs at any exit. Closing the journal waits for the last anchors, so that comes last. */
  private void stopAtExit(Gateway gateway) {
    Runnable stop =
        () -> {
          gateway.stop();
          try {
            requireNonNull(opened).close();
          } catch (RecordingException ignored) {
            // The journal's listeners were told.
          }
        };
    Runtime.getRuntime().addShutdownHook(new Thread(stop, "aer1-stop"));
  }

  /** Tells the user where receipts go, and when they do not get there. */
  private record Notes(Shell shell, String place) implements JournalListener {
    Job started(Job job) {
      shell.note("recording as job " + job.id() + " in " + place);
      return job;
    }

    @Override
    public void onWriteFailure(String jobId, RecordingException failure) {
      shell.note(Failure.describe(failure));
    }
  }
}
