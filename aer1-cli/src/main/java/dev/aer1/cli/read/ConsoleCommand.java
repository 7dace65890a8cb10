package dev.aer1.cli.read;

import dev.aer1.cli.options.AuditOptions;
import dev.aer1.cli.options.KeyOptions;
import dev.aer1.cli.options.StoreOptions;
import dev.aer1.cli.shell.Action;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import dev.aer1.journal.store.FileStore;
import dev.aer1.model.display.CallSummary;
import dev.aer1.server.ConsoleServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "console",
    header = "Search, read and audit a whole store in the browser.",
    description =
        "Prints a URL on this machine, and runs until it is stopped. It changes no record. The URL holds a secret, and whoever has it can read every job. Jobs' pages embed the public keys from --trust and --key; the audit trusts only --trust.")
public final class ConsoleCommand implements Action {
  @Mixin StoreOptions store = new StoreOptions();
  @Mixin AuditOptions audit = new AuditOptions();
  @Mixin KeyOptions key = new KeyOptions();

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The port on 127.0.0.1. Default: any that is free.")
  int port;

  @Override
  public int run(Shell shell) throws IOException {
    ConsoleServer.Builder builder =
        ConsoleServer.builder(store.open(shell))
            .audit(audit.audit(shell))
            .describedAs(store.place(shell), storeOptions(shell))
            .keyFile(key.publicKeyFile(shell))
            .port(port)
            .onFailure((what, cause) -> shell.note(what + ": " + Failure.describe(cause)));
    audit.trust().ifPresent(builder::keys);
    key.publicKey(shell); // A damaged one is told now, and not by each view.
    try (ConsoleServer console = builder.start()) {
      shell.note("open this address in a browser, and keep it to yourself. Ctrl-C stops.");
      shell.println(console.url().toString());
      shell.out().flush();
      new CountDownLatch(1).await();
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
    return 0;
  }

  /** A database's URL may need a password, which no page is to show. */
  private String storeOptions(Shell shell) {
    return store.open(shell) instanceof FileStore
        ? "--dir " + CallSummary.quoted(Path.of(store.place(shell)).toAbsolutePath().toString())
        : "--database URL";
  }
}
