package dev.aer1.cli.options;

import dev.aer1.cli.shell.Shell;
import dev.aer1.journal.Journal;
import dev.aer1.journal.JournalListener;
import dev.aer1.journal.store.JournalStore;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * WRITER: the options of every command that writes a job. The methods use no picocli, so a command
 * that parses its own arguments can fill the fields and share them.
 */
public final class WriterOptions {
  @Mixin public StoreOptions store = new StoreOptions();
  @Mixin public KeyOptions key = new KeyOptions();

  @Option(
      names = "--job",
      paramLabel = "ID",
      description =
          "The job, which starts on first use and stays open until 'close'. Default: $AER1_JOB.")
  public @Nullable String job;

  @Mixin public SignerOptions signer = new SignerOptions();

  public Optional<String> jobId(Shell shell) {
    return shell.setting(job, "AER1_JOB");
  }

  public Journal.Builder journal(Shell shell) throws IOException {
    JournalStore opened = store.open(shell);
    return signing(shell)
        .store(opened)
        .listener(
            new JournalListener() {
              @Override
              public void onLedgerFailure(IOException failure) {
                shell.note("the receipts are written, but " + failure.getMessage());
              }
            });
  }

  /** Returns a builder that lacks only a store. */
  Journal.Builder signing(Shell shell) throws IOException {
    Journal.Builder builder = Journal.builder();
    signer.issuer(shell).ifPresent(builder::issuer);
    signer.trust(shell).forEach(builder::trust);
    KeyOptions.Keys keys = key.readOrCreateDefault(shell);
    return builder.identity(keys.signer(), keys.secret());
  }
}
