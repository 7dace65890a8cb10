package dev.aer1.cli.admin;

import dev.aer1.cli.options.AnchoringOptions;
import dev.aer1.cli.options.CallOptions;
import dev.aer1.cli.options.KeyOptions;
import dev.aer1.cli.options.SignerOptions;
import dev.aer1.cli.options.StoreOptions;
import dev.aer1.cli.shell.Action;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.server.JournalServer;
import dev.aer1.server.Tokens;
import java.io.IOException;
import java.net.URI;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "serve",
    header = "Run the journal server.",
    description =
        "Takes logged calls and published jobs, and shows them through share links. Prints its URL once it is ready, and runs until it is stopped.",
    footer =
        """

        Other jobs in the store are not served. On a folder, a token's jobs lie in
        .areas/server-logged-NAME.d and .areas/server-published-NAME.d, where 'aer1
        verify' can read them. After --replace-secret, a retry of an earlier report is
        logged again.""")
public final class ServeCommand implements Action {
  @Mixin StoreOptions store = new StoreOptions();
  @Mixin KeyOptions key = new KeyOptions();
  @Mixin SignerOptions signer = new SignerOptions();
  @Mixin AnchoringOptions anchoring = new AnchoringOptions();

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "The address to listen on. Default: 127.0.0.1.")
  @Nullable String host;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The port, or 0 for any that is free. Default: ${DEFAULT-VALUE}.")
  int port = JournalServer.DEFAULT_PORT;

  @Option(
      names = "--metrics-port",
      paramLabel = "N",
      description = "Serve Prometheus metrics on this other port, to anyone who can reach it.")
  @Nullable Integer metricsPort;

  @Option(
      names = "--metrics-host",
      paramLabel = "ADDRESS",
      description = "The address of --metrics-port. Default: 127.0.0.1, whatever --host is.")
  @Nullable String metricsHost;

  @Option(
      names = "--base-url",
      paramLabel = "URL",
      description = "The URL by which readers reach the server. It is needed beyond loopback.")
  @Nullable URI baseUrl;

  @Option(
      names = "--keep",
      paramLabel = "WHAT",
      description =
          "The content of logged calls to store: all, nothing, or JSON Pointers. Default: nothing.")
  String keep = "nothing";

  @Option(
      names = "--rate",
      paramLabel = "N",
      description = "The writes that a token may make in a minute. Default: 6000.")
  @Nullable Integer rate;

  @Option(
      names = "--max-job-mib",
      paramLabel = "N",
      description = "The size at which a job is full. Default: 1024.")
  @Nullable Integer maxJobMebibytes;

  @Option(
      names = "--replace-secret",
      description = "Start although the store was served with another secret, which is lost.")
  boolean replaceSecret;

  @Override
  public int run(Shell shell) throws IOException, InterruptedException {
    JournalStore jobs = store.open(shell);
    JournalServer.Builder configured = configure(shell);
    KeyOptions.Keys keys = key.readOrCreateDefault(shell);
    JournalServer server = configured.identity(keys.signer(), keys.secret()).store(jobs).start();
    Runtime.getRuntime().addShutdownHook(new Thread(server::close, "aer1-shutdown"));
    shell.note(
        "logged jobs are signed by the key with the fingerprint " + keys.signer().publicKey().id());
    if (Tokens.in(jobs).list().isEmpty()) {
      shell.note("no one can write yet; make a token with 'aer1 token create NAME'");
    }
    server.metricsUrl().ifPresent(url -> shell.note("metrics are at " + url));
    shell.println(server.baseUrl().toString());
    shell.out().flush();
    new CountDownLatch(1).await();
    return 0;
  }

  private JournalServer.Builder configure(Shell shell) throws IOException {
    JournalServer.Builder server =
        JournalServer.builder()
            .port(port)
            .keep(CallOptions.keep(keep))
            .onFailure((what, cause) -> shell.note(what + ": " + Failure.describe(cause)));
    Optional.ofNullable(host).ifPresent(server::host);
    if (metricsPort != null) {
      server.metrics(Objects.requireNonNullElse(metricsHost, "127.0.0.1"), metricsPort);
    } else if (metricsHost != null) {
      throw new Failure("--metrics-host needs --metrics-port");
    }
    Optional.ofNullable(baseUrl).ifPresent(server::baseUrl);
    Optional.ofNullable(rate).ifPresent(server::writesPerMinute);
    Optional.ofNullable(maxJobMebibytes).ifPresent(size -> server.maxJobBytes((long) size << 20));
    anchoring.anchorer(shell).ifPresent(server::anchoring);
    signer.issuer(shell).ifPresent(server::issuer);
    signer.trust(shell).forEach(server::trust);
    return replaceSecret ? server.replaceSecret() : server;
  }
}
